//! One run, from its arguments to its summary.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, chain};
use sudoku_dataset::options::Selection;
use sudoku_dataset::{Dataset, Kind};
use sudoku_judge::classes::Ambiguous;
use sudoku_judge::{exclude, source};
use sudoku_program::args::draw_seed;
use sudoku_program::output::{Inputs, Output};
use sudoku_program::progress::Progress;
use sudoku_program::report::{self, Answer};
use sudoku_read::checksum::{Checksum, Digest};
use sudoku_read::inputs::files_behind;
use sudoku_read::manifest::{ExcludedFile, Manifest, Origin};
use sudoku_support::count;

use super::deliver::{Streamed, deliver};
use super::produce::{Production, Task};
use super::{overlap, plan, remade};
use crate::format::Encoder;
use crate::format::card::Card;
use crate::make::{Make, RunArgs};
use crate::released::Released;
use crate::spec::Spec;
use crate::store::{Piece, Place, Reached, Store};

pub(crate) struct Run<'a> {
    spec: Spec,
    /// Set if the dataset is one that an earlier release made or began.
    released: Option<Released>,
    args: RunArgs,
    /// The manifest that is being remade, if any, and where it is.
    remade: Option<(&'a Path, &'a Manifest)>,
    /// One for each selection, and then any card's.
    encoders: Vec<Box<dyn Encoder>>,
    /// One for each selection, once the seed is settled.
    datasets: Vec<Dataset>,
    /// The excluded files and those of the source, once they have been read.
    read: Option<[Vec<ExcludedFile>; 2]>,
}

fn encoders(spec: &Spec, released: Option<&Released>) -> Result<Vec<Box<dyn Encoder>>> {
    let encoder = |selection| match released {
        Some(old) => old.encoder(spec, &selection),
        None => spec.encoder(&selection, spec.table()),
    };
    spec.rows.selections()?.into_iter().map(encoder).collect()
}

/// Runs `grids` or `puzzles`.
pub(crate) fn write(kind: Kind, command: &Make) -> Result<Answer> {
    let (given, output) = (&command.given.0, command.output.as_deref());
    if command.run.resume
        && let Some(origin) = output.and_then(plan::origin_at)
        && let Some((spec, old)) = Released::repeated_by(kind, given, output, &origin)
    {
        return Run::new(spec, Some(old), command.run, None)?.write(output);
    }
    let spec = Spec::read(kind, source::with_its_size(given.clone())?, output)?;
    Run::new(spec, None, command.run, None)?.write(output)
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        spec: Spec,
        released: Option<Released>,
        args: RunArgs,
        remade: Option<(&'a Path, &'a Manifest)>,
    ) -> Result<Self> {
        let encoders = encoders(&spec, released.as_ref())?;
        if let Some((path, manifest)) = remade {
            let path = path.display();
            remade::check_listing(manifest, &spec).context(format!("can't remake {path}"))?;
            ensure!(
                manifest.origin.format_version <= encoders[0].version(),
                "{path} has a format version that needs a newer sudoku-bulk"
            );
        }
        Ok(Self {
            spec,
            released,
            args,
            remade,
            encoders,
            datasets: Vec::new(),
            read: None,
        })
    }

    /// The answer is negative if the bytes aren't those of the manifest that is being remade.
    pub(crate) fn write(mut self, output: Option<&Path>) -> Result<Answer> {
        let place = plan::place(&self.spec, output, self.args.resume)?;
        if self.spec.rows.takes_all() {
            // Only the source tells how many rows the files will have.
            let begun = place
                .as_ref()
                .filter(|_| self.args.resume)
                .and_then(Place::origin);
            self.read = Some(self.read_files(begun.and_then(|origin| origin.seed()))?);
            self.encoders = encoders(&self.spec, None)?;
        }
        let (spec, manifest) = (&self.spec, self.remade.map(|(path, _)| path.to_owned()));
        let pieces = plan::pieces(spec, place.as_ref().and_then(|it| it.output.as_deref()))?;
        if let (Some(place), Some(_)) = (&place, self.remade) {
            let mut names = pieces.iter().flat_map(|piece| &piece.paths);
            remade::refuse_link(names.find_map(|it| place.link_on_the_way(it)).as_deref())?;
        }
        let read = files_behind(&[&spec.rows.exclude[..], &spec.rows.from].concat())?;
        let inputs = Inputs::new(chain!(&read, &spec.form.template_file, &manifest));
        Ok(Answer::fine_if(match place {
            Some(place) => self.fill_files(&place, &pieces, &inputs)?,
            None => self.fill_stream(output, &pieces, &inputs)?,
        }))
    }

    fn fill_stream(mut self, to: Option<&Path>, pieces: &[Piece], inputs: &Inputs) -> Result<bool> {
        self.settle(None)?;
        let mut stream = Streamed {
            output: Output::create(to, false, inputs)?,
            checksum: self.remade.map(|_| Checksum::new(self.spec.form.hash)),
        };
        let task = self.task(pieces, 0, Reached::default());
        let progress = (stream.output).progress("row", Some(task.rows()), self.args.quiet);
        deliver(&self.production(), &[task], &mut stream, &progress)?;
        stream.output.finish_after(progress)?;
        Ok(self.is_as_expected(stream.checksum.iter().map(Checksum::digest)))
    }

    fn fill_files(mut self, place: &Place, pieces: &[Piece], inputs: &Inputs) -> Result<bool> {
        let expected = self.remade.map(|(_, manifest)| manifest);
        let mut store = Store::claim(place, pieces, self.args, inputs, expected)?;
        let resumed = store.origin_to_resume();
        let origin = self.settle(resumed.and_then(Origin::seed))?;
        if expected.is_none() && resumed != Some(&origin) {
            overlap::check(&self.spec, &origin, place)?;
        }
        let task = |(piece, saved)| self.task(pieces, piece, saved);
        let tasks = Vec::from_iter(store.begin(&origin)?.into_iter().map(task));

        let total: u64 = pieces.iter().map(Piece::rows).sum();
        let left = tasks.iter().map(Task::rows_left).sum();
        if left < total && !self.args.quiet {
            let (kept, total) = (count::grouped(total - left), count::of(total, "row"));
            report::note(format!("resuming with {kept} of {total} already written"));
        }
        let progress = Progress::new("row", Some(left), self.args.quiet);
        deliver(&self.production(), &tasks, &mut store, &progress)
            .map_err(|it| store.advise(it))?;
        let manifest = store.manifest(origin);
        let is_as_expected = self.is_as_expected(manifest.files.iter().map(|it| it.digest.clone()));
        // Files that aren't as expected replace nothing.
        if is_as_expected || !store.waits() {
            store.finish(&manifest).map_err(|it| store.advise(it))?;
            progress.summarize("wrote", format_args!("to {place}"));
        } else {
            store.discard().map_err(|it| store.advise(it))?;
            progress.note(format_args!("{place} is left as it was"));
        }
        Ok(is_as_expected)
    }

    fn is_as_expected(&self, made: impl Iterator<Item = Digest>) -> bool {
        (self.remade).is_none_or(|(_, manifest)| remade::matches(manifest, made))
    }

    /// Settles the seed, and reads the excluded files and the source.
    fn read_files(&mut self, resumed_seed: Option<u64>) -> Result<[Vec<ExcludedFile>; 2]> {
        let RunArgs { threads, quiet, .. } = self.args;
        let rows = &mut self.spec.rows;
        let known = rows.has_seed.then_some(rows.recipe.seed).or(resumed_seed);
        let known = known.or((!rows.uses_seed()).then_some(0));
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
        let advance = |progress: &Progress, done| {
            progress.advance(done);
            Ok(())
        };
        let progress = Progress::new("excluded board", None, quiet || rows.exclude.is_empty());
        let (counted, note) = (|done| advance(&progress, done), |text| progress.note(text));
        let excluded = exclude::load(rows, Vec::new(), ambiguous, threads.get(), counted, note)?;
        drop(progress);
        let progress = Progress::new("puzzle", None, quiet || rows.from.is_empty());
        let (counted, note) = (|done| advance(&progress, done), |text| progress.note(text));
        Ok([excluded, source::load(rows, threads.get(), counted, note)?])
    }

    /// Reads what is still to be read, opens the datasets and adds any card.
    fn settle(&mut self, resumed_seed: Option<u64>) -> Result<Origin> {
        let read = self.read.take();
        let [excluded, sources] = read.map_or_else(|| self.read_files(resumed_seed), Ok)?;
        let rows = &self.spec.rows;
        let open = |each: Selection| anyhow::Ok(rows.open(&each)?.wanted_up_to(each.ids.end));
        self.datasets = rows.selections()?.into_iter().map(open).try_collect()?;

        // A remade dataset keeps the recorded names, wherever the files were found.
        let files = match self.remade {
            Some((_, Manifest { origin, .. })) => [&origin.excluded[..], &origin.sources],
            None => [&excluded[..], &sources],
        };
        let (spec, format_version) = (&self.spec, self.encoders[0].version());
        let (origin, table) = match &self.released {
            Some(old) => (old.origin.clone(), old.columns.table(spec)),
            None => (spec.origin(files, format_version), spec.table()),
        };
        if spec.has_card() {
            let (has_parts, is_new) = (spec.form.rows_per_file.is_some(), self.released.is_none());
            let card = Card::new(&spec.rows, &table, &origin, has_parts, is_new)?;
            self.encoders.push(Box::new(card));
        }
        Ok(origin)
    }

    fn task(&self, pieces: &[Piece], piece: usize, saved: Reached) -> Task<'_> {
        let Piece { selection, ids, .. } = &pieces[piece];
        Task {
            piece,
            // A card has no rows, so any dataset will do.
            dataset: self.datasets.get(*selection).unwrap_or(&self.datasets[0]),
            encoder: &*self.encoders[*selection],
            ids: ids.clone(),
            saved,
        }
    }

    fn production(&self) -> Production {
        Production {
            row_bytes: self.spec.table().row_bytes(),
            threads: self.args.threads.get(),
        }
    }
}
