//! One run, from its arguments to its summary.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sudoku_dataset::Dataset;
use sudoku_program::output::{Inputs, Output, Target};
use sudoku_program::progress::Progress;
use sudoku_program::report::{self, Answer};
use sudoku_support::count;

use super::deliver::{Destination, Streamed, deliver};
use super::plan::Plan;
use super::produce::{Production, Task};
use super::{overlap, remade};
use crate::arguments::{self, DatasetArgs, Make, RunArgs};
use crate::checksum::{Checksum, Hash};
use crate::exclude;
use crate::format::Encoder;
use crate::format::card::Card;
use crate::inputs::files_behind;
use crate::manifest::{Manifest, Origin};
use crate::spec::{Selection, Spec};
use crate::store::{Flags, Piece, Place, Store};

struct Run<'a> {
    args: &'a DatasetArgs,
    spec: Spec,
    selections: Vec<Selection>,
    /// One for each selection, and then any card's.
    encoders: Vec<Box<dyn Encoder>>,
    expected: Option<&'a Manifest>,
    inputs: &'a Inputs,
}

/// Writes the dataset, and compares it with the manifest that is being `remade`, if any.
pub(crate) fn write(command: &Make, remade: Option<(&Path, &Manifest)>) -> Result<Answer> {
    let (manifest_path, expected) = remade.unzip();
    let (args, spec) = (command.dataset(), command.spec()?);
    let selections = spec.selections()?;
    let encoders = selections.iter().map(|each| spec.encoder(each));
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
    let plan = Plan::new(&spec, &selections, args.output.as_deref(), args.run.resume)?;
    if remade.is_some() {
        remade::check_links(&plan)?;
    }
    let excluded = files_behind(&args.exclude)?;
    let read = excluded
        .iter()
        .map(AsRef::as_ref)
        .chain(command.template_file())
        .chain(manifest_path);
    let run = Run {
        args,
        spec,
        selections,
        encoders,
        expected,
        inputs: &Inputs::new(read),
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
        self.settle_form(None)?;
        let output = Output::open(target, false, self.inputs)?;
        let task = Task {
            piece: 0,
            dataset: &datasets[0],
            encoder: &*self.encoders[0],
            ids: self.selections[0].ids.clone(),
            saved_rows: 0,
        };
        let progress = output.progress("row", Some(task.rows_left()), self.args.run.quiet);
        let place = format!("to {output}");
        let checksum = self.expected.map(|_| Checksum::new(self.spec.hash));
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
        let run = self.args.run;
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
        let origin = self.settle_form(resumed)?;
        let task = |(piece, saved_rows): (usize, u64)| Task {
            piece,
            dataset: &datasets[pieces[piece].selection],
            encoder: &*self.encoders[pieces[piece].encoder],
            ids: pieces[piece].ids.clone(),
            saved_rows,
        };
        let tasks: Vec<_> = store.begin(&origin)?.into_iter().map(task).collect();

        if self.expected.is_none() {
            overlap::warn(&self.spec, place);
        }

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

    /// Settles what needs the whole origin: a dataset that is remade or `resumed` keeps the form that
    /// its release gave it, and a card quotes the arguments.
    fn settle_form(&mut self, resumed: Option<&Origin>) -> Result<Origin> {
        let mut origin = arguments::origin(&self.spec);
        let resumed = resumed.filter(|earlier| earlier.arguments == origin.arguments);
        if let Some(earlier) = self.expected.map(|manifest| &manifest.origin).or(resumed) {
            self.encoders
                .iter_mut()
                .for_each(|encoder| encoder.revert_to(earlier.format_version));
        }
        origin.format_version = self.encoders[0].version();
        if self.spec.has_card() {
            // A shard may have no rows of a small split, and the library refuses an empty one.
            let with_rows = self.selections.iter().filter(|each| !each.ids.is_empty());
            let splits = Vec::from_iter(with_rows.map(Selection::name));
            let has_parts = self.spec.rows_per_file.is_some();
            // The card is one of the files, which are the same under any hash.
            let quoted = arguments::list(&self.spec, Hash::default());
            let card = Card::new(&self.spec.recipe, &splits, has_parts, &quoted)?;
            self.encoders.push(Box::new(card));
        }
        Ok(origin)
    }

    /// Settles the seed, and opens the dataset of each selection.
    fn open(&mut self, resumed_seed: Option<u64>) -> Result<Vec<Dataset>> {
        let known = self.args.seed.given().or(resumed_seed);
        let seed = known.map_or_else(|| self.args.seed.or_draw(), Ok)?;
        if self.spec.shard.is_some() && known.is_none() {
            report::note(format_args!(
                "warning: give the other shards --seed {seed}, or they won't be parts of one dataset"
            ));
        }
        self.spec.recipe.seed = seed;
        let RunArgs { threads, quiet, .. } = self.args.run;
        let (paths, recipe) = (&self.args.exclude, &mut self.spec.recipe);
        let files = exclude::load(recipe, paths, Vec::new(), threads.get(), quiet)?;
        // A remade dataset keeps the recorded names, wherever the files were found.
        self.spec.excluded = self
            .expected
            .map_or(files, |manifest| manifest.origin.excluded.clone());
        self.selections
            .iter()
            .map(|each| Ok(self.spec.open(each)?.wanted_up_to(each.ids.end)))
            .collect()
    }

    fn make(&self, tasks: &[Task<'_>], to: &mut dyn Destination, done: &Progress) -> Result<()> {
        let production = Production {
            row_bytes: self.spec.table().row_bytes(),
            threads: self.args.run.threads.get(),
        };
        deliver(&production, tasks, to, done)
    }
}
