//! One run, from its arguments to its summary.

use std::io;
use std::path::Path;

use anyhow::Result;
use sudoku_dataset::Dataset;
use sudoku_program::output::{Inputs, Output, Target};
use sudoku_program::progress::Progress;
use sudoku_program::report::{self, Answer};
use sudoku_support::count;

use super::deliver::{Destination, Streamed, deliver};
use super::overlap;
use super::plan::Plan;
use super::produce::{Production, Task};
use crate::arguments::{self, DatasetArgs, Make, RunArgs};
use crate::exclude;
use crate::format::Encoder;
use crate::format::card::{self, Card};
use crate::inputs::files_behind;
use crate::manifest::{Checksum, Manifest};
use crate::spec::{Layout, Selection, Spec};
use crate::store::{Flags, Piece, Place, Store};

struct Run<'a> {
    args: &'a DatasetArgs,
    spec: Spec,
    selections: Vec<Selection>,
    /// One for each selection.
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
    let encoders = encoders.collect::<Result<_>>()?;
    let plan = Plan::new(&spec, &selections, args.output.as_deref(), args.run.resume)?;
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
    let hashes = match plan {
        Plan::Stream(target) => run.fill_stream(target)?,
        Plan::Files(place, pieces) => run.fill_files(&place, &pieces)?,
    };
    Ok(expected.map_or(Answer::Fine, |expected| compare(expected, &hashes)))
}

impl Run<'_> {
    /// Returns the stream's hash, if there is one to compare it with.
    fn fill_stream(mut self, target: Target) -> Result<Vec<String>> {
        let datasets = self.open(None)?;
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
        let checksum = self.expected.map(|_| Checksum::default());
        let mut streamed = Streamed { output, checksum };
        self.make(&[task], &mut streamed, &progress)?;
        streamed.output.finish()?;
        progress.summarize("wrote", place);
        Ok(streamed.checksum.iter().map(Checksum::sha256).collect())
    }

    /// Returns the files' hashes.
    fn fill_files(mut self, place: &Place, pieces: &[Piece]) -> Result<Vec<String>> {
        let run = self.args.run;
        let (force, resume) = (run.force, run.resume);
        let mut store = Store::claim(
            place,
            pieces,
            Flags { force, resume },
            self.inputs,
            self.expected,
        )?;
        let datasets = self.open(store.seed_to_resume())?;
        let origin = arguments::origin(&self.spec);
        let files = if self.spec.rows_per_file.is_some() {
            "-*.parquet"
        } else {
            ".parquet"
        };
        let names = self.selections.iter().map(Selection::name);
        let splits = Vec::from_iter(names.map(|name| (name, format!("{name}{files}"))));
        let card = Card::new(&self.spec.recipe, &splits, &origin.arguments)?;
        let task = |(piece, saved_rows): (usize, u64)| Task {
            piece,
            dataset: &datasets[pieces[piece].selection],
            encoder: match self.spec.layout == Some(Layout::Hf)
                && pieces[piece].paths == [card::NAME]
            {
                true => &card,
                false => &*self.encoders[pieces[piece].selection],
            },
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
        let finished = made.and_then(|()| store.finish(origin, self.expected));
        let manifest = finished.map_err(|error| {
            match store.has_saved_rows() && error.chain().any(|cause| cause.is::<io::Error>()) {
                true => error.context("the run stopped, and --resume can continue it"),
                false => error,
            }
        })?;
        progress.summarize("wrote", format_args!("to {place}"));
        Ok(manifest.files.into_iter().map(|file| file.sha256).collect())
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
        let (exclusion, files) = exclude::load(&self.args.exclude, threads.get(), quiet)?;
        self.spec.recipe.exclude = exclusion;
        // A remade dataset keeps the recorded names, wherever the files were found.
        self.spec.excluded = self
            .expected
            .map_or(files, |manifest| manifest.origin.excluded.clone());
        let open = |selection: &Selection| Ok(self.spec.recipe.open(selection.split.as_deref())?);
        self.selections.iter().map(open).collect()
    }

    fn make(&self, tasks: &[Task<'_>], to: &mut dyn Destination, done: &Progress) -> Result<()> {
        let production = Production {
            row_bytes: self.spec.table().row_bytes(),
            threads: self.args.run.threads.get(),
        };
        deliver(&production, tasks, to, done)
    }
}

/// Holds the hashes of the files that were `made` against the manifest that is being remade.
fn compare(expected: &Manifest, made: &[String]) -> Answer {
    let differing = expected.files_unlike(made);
    if made.len() > expected.files.len() {
        report::note("more files came out than the manifest lists");
    }
    for path in &differing {
        report::note(format_args!(
            "{path:?} did not come out as the manifest says"
        ));
    }
    Answer::fine_if(differing.is_empty() && made.len() == expected.files.len())
}
