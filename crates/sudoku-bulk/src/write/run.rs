//! One run, from its arguments to its summary.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sudoku_dataset::options::Selection;
use sudoku_dataset::{Dataset, Kind};
use sudoku_judge::classes::Ambiguous;
use sudoku_judge::exclude;
use sudoku_program::args::draw_seed;
use sudoku_program::output::{Inputs, Output, Target};
use sudoku_program::progress::Progress;
use sudoku_program::report::{self, Answer};
use sudoku_read::checksum::{Checksum, Hash};
use sudoku_read::inputs::files_behind;
use sudoku_read::manifest::{ExcludedFile, Manifest, Origin};
use sudoku_support::count;

use super::deliver::{Destination, Streamed, deliver};
use super::plan::{Plan, origin_at};
use super::produce::{Production, Task};
use super::{overlap, remade};
use crate::format::Encoder;
use crate::format::card::Card;
use crate::make::{Make, RunArgs};
use crate::released::Released;
use crate::spec::Spec;
use crate::store::{Flags, Piece, Place, Reached, Store};

struct Run<'a> {
    args: RunArgs,
    spec: Spec,
    /// The files that `--exclude` stands for, once they are read.
    excluded: Vec<ExcludedFile>,
    selections: Vec<Selection>,
    /// One for each selection, and then any card's.
    encoders: Vec<Box<dyn Encoder>>,
    expected: Option<&'a Manifest>,
    /// Set if the dataset is one that an earlier release made or began.
    released: Option<Released>,
    inputs: &'a Inputs,
}

/// Runs `grids` or `puzzles`.
pub(crate) fn write(kind: Kind, command: &Make) -> Result<Answer> {
    let (given, output) = (&command.given.0, command.output.as_deref());
    let resumed = output.filter(|_| command.run.resume).and_then(origin_at);
    let rules = match resumed.and_then(|origin| Released::repeated_by(kind, given, output, &origin))
    {
        Some((spec, old)) => (spec, Some(old)),
        None => (Spec::read(kind, given.clone(), output)?, None),
    };
    write_as(rules, output, command.run, None)
}

/// Writes the dataset, and compares it with the manifest that is being `remade`, if any.
pub(crate) fn write_as(
    (spec, released): (Spec, Option<Released>),
    output: Option<&Path>,
    args: RunArgs,
    remade: Option<(&Path, &Manifest)>,
) -> Result<Answer> {
    let (manifest_path, expected) = remade.unzip();
    let selections = spec.rows.selections()?;
    let encoders = selections.iter().map(|each| match &released {
        Some(old) => old.encoder(&spec, each),
        None => spec.encoder(each, spec.table()),
    });
    let encoders: Vec<_> = encoders.collect::<Result<_>>()?;
    if let Some((path, manifest)) = remade {
        let path = path.display();
        remade::check_listing(manifest, &spec, &selections)
            .with_context(|| format!("can't remake {path}"))?;
        ensure!(
            manifest.origin.format_version <= encoders[0].version(),
            "{path} has a format version that needs a newer sudoku-bulk"
        );
    }
    let plan = Plan::new(&spec, &selections, output, args.resume)?;
    if remade.is_some() {
        remade::check_links(&plan)?;
    }
    let excluded = files_behind(&spec.rows.exclude)?;
    let read = excluded
        .iter()
        .map(AsRef::as_ref)
        .chain(spec.form.template_file.as_deref())
        .chain(manifest_path);
    let inputs = &Inputs::new(read);
    let run = Run {
        args,
        spec,
        excluded: Vec::new(),
        selections,
        encoders,
        expected,
        released,
        inputs,
    };
    let is_as_expected = match plan {
        Plan::Stream(target) => run.fill_stream(target)?,
        Plan::Files(place, pieces) => run.fill_files(&place, &pieces)?,
    };
    Ok(Answer::fine_if(is_as_expected))
}

impl Run<'_> {
    /// Returns whether the bytes are as expected.
    fn fill_stream(mut self, target: Target) -> Result<bool> {
        let datasets = self.open(None)?;
        let output = Output::open(target, false, self.inputs)?;
        let task = Task {
            piece: 0,
            dataset: &datasets[0],
            encoder: &*self.encoders[0],
            ids: self.selections[0].ids.clone(),
            saved: Reached::default(),
        };
        let progress = output.progress("row", Some(task.rows_left()), self.args.quiet);
        let place = format!("to {output}");
        let checksum = self.expected.map(|_| Checksum::new(self.spec.form.hash));
        let mut streamed = Streamed { output, checksum };
        self.make(&[task], &mut streamed, &progress)?;
        streamed.output.finish()?;
        progress.summarize("wrote", place);
        let made = streamed
            .checksum
            .iter()
            .map(|sum| (sum.bytes(), sum.digest()));
        Ok(self
            .expected
            .is_none_or(|listed| remade::matches(listed, made)))
    }

    /// Returns whether the files are as expected.
    fn fill_files(mut self, place: &Place, pieces: &[Piece]) -> Result<bool> {
        let run = self.args;
        let (force, resume) = (run.force, run.resume);
        let mut store = Store::claim(
            place,
            pieces,
            Flags { force, resume },
            self.inputs,
            self.expected,
        )?;
        let resumed = store.origin_to_resume();
        let datasets = self.open(resumed.and_then(Origin::seed))?;
        let origin = self.settle_origin()?;
        if self.expected.is_none() && resumed != Some(&origin) {
            overlap::check(&self.spec, &origin, place)?;
        }
        let task = |(piece, saved): (usize, Reached)| Task {
            piece,
            dataset: &datasets[pieces[piece].selection],
            encoder: &*self.encoders[pieces[piece].encoder],
            ids: pieces[piece].ids.clone(),
            saved,
        };
        let tasks: Vec<_> = store.begin(&origin)?.into_iter().map(task).collect();

        let total: u64 = pieces.iter().map(Piece::rows).sum();
        let left = tasks.iter().map(Task::rows_left).sum();
        if left < total && !run.quiet {
            let (kept, total) = (count::grouped(total - left), count::of(total, "row"));
            report::note(format_args!(
                "resuming with {kept} of {total} already written"
            ));
        }
        let progress = Progress::new("row", Some(left), run.quiet);
        let made = self.make(&tasks, &mut store, &progress);
        let finished = made.and_then(|()| self.finish(&mut store, origin));
        let is_as_expected = finished.map_err(|error| store.advise(error))?;
        match is_as_expected || !store.would_replace() {
            true => progress.summarize("wrote", format_args!("to {place}")),
            false => progress.note(format_args!("{place} is left as it was")),
        }
        Ok(is_as_expected)
    }

    /// Files that aren't as expected replace nothing.
    fn finish(&self, store: &mut Store<'_>, origin: Origin) -> Result<bool> {
        let manifest = store.manifest(origin)?;
        let made = manifest
            .files
            .iter()
            .map(|file| (file.bytes, file.digest.clone()));
        let is_as_expected = self
            .expected
            .is_none_or(|listed| remade::matches(listed, made));
        match is_as_expected || !store.would_replace() {
            true => store.finish(&manifest)?,
            false => store.discard()?,
        }
        Ok(is_as_expected)
    }

    /// Also adds any card, which quotes the origin.
    fn settle_origin(&mut self) -> Result<Origin> {
        let origin = match &self.released {
            Some(old) => old.origin.clone(),
            None => Origin {
                format_version: self.encoders[0].version(),
                ..self.spec.origin(&self.excluded)
            },
        };
        if self.spec.has_card() {
            // The card is one of the files, which are the same under any hash.
            let quoted = origin.arguments_without(&["--hash"]);
            let (table, fingerprint) = match &self.released {
                Some(old) => (old.table(&self.spec), None),
                None => {
                    let mut sum = Checksum::new(Hash::Sha256);
                    sum.add(&serde_json::to_vec(&(&quoted, &origin.excluded))?);
                    (self.spec.table(), Some(sum.digest().hex))
                }
            };
            // A shard may have no rows of a small split, and the library refuses an empty one.
            let with_rows = self.selections.iter().filter(|each| !each.ids.is_empty());
            let splits = Vec::from_iter(with_rows.map(Selection::name));
            let (recipe, parts) = (&self.spec.rows.recipe, self.spec.form.rows_per_file);
            let card = Card::new(
                recipe,
                &table,
                &splits,
                parts.is_some(),
                &quoted,
                fingerprint,
            )?;
            self.encoders.push(Box::new(card));
        }
        Ok(origin)
    }

    /// Settles the seed, and opens the dataset of each selection.
    fn open(&mut self, resumed_seed: Option<u64>) -> Result<Vec<Dataset>> {
        let RunArgs { threads, quiet, .. } = self.args;
        let rows = &mut self.spec.rows;
        let known = rows.has_seed.then_some(rows.recipe.seed).or(resumed_seed);
        let seed = known.map_or_else(draw_seed, Ok)?;
        if rows.shard.is_some() && known.is_none() {
            report::note(format_args!(
                "warning: give the other shards --seed {seed}, or they won't be parts of one dataset"
            ));
        }
        rows.recipe.seed = seed;
        let ambiguous = match self.released {
            Some(_) => Ambiguous::Nothing,
            None => Ambiguous::AllSolutions,
        };
        let progress = Progress::new("excluded board", None, quiet || rows.exclude.is_empty());
        let advance = |done| {
            progress.advance(done);
            Ok(())
        };
        let note = |text| progress.note(text);
        let files = exclude::load(rows, Vec::new(), ambiguous, threads.get(), advance, note)?;
        drop(progress);
        // A remade dataset keeps the recorded names, wherever the files were found.
        self.excluded = (self.expected).map_or(files, |manifest| manifest.origin.excluded.clone());
        let open = |each: &Selection| Ok(rows.open(each)?.wanted_up_to(each.ids.end));
        self.selections.iter().map(open).collect()
    }

    fn make(&self, tasks: &[Task<'_>], to: &mut dyn Destination, done: &Progress) -> Result<()> {
        let production = Production {
            row_bytes: self.spec.table().row_bytes(),
            threads: self.args.threads.get(),
        };
        deliver(&production, tasks, to, done)
    }
}
