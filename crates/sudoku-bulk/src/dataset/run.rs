//! One run, from a checked request to its summary.

use std::io;

use anyhow::Result;
use sudoku_core::Stream;
use sudoku_program::output::{Output, Target};
use sudoku_program::progress::Progress;
use sudoku_program::report::{self, Answer};
use sudoku_support::count;

use super::Source;
use super::augmented::Augmented;
use super::deliver::{Destination, Streamed, deliver};
use super::plan::Plan;
use super::produce::{Production, Task};
use super::request::Request;
use super::split::InSplit;
use crate::manifest::Checksum;
use crate::store::{Flags, Piece, Place, Store};

type NewSource<'f, 's> = &'f dyn Fn(Stream) -> Result<Box<dyn Source + 's>>;

pub(super) fn run(request: &Request<'_>, new_source: NewSource<'_, '_>) -> Result<Answer> {
    match Plan::new(request)? {
        Plan::Stream(target) => to_stream(request, new_source, target),
        Plan::Files(place, pieces) => to_files(request, new_source, &place, &pieces),
    }
}

fn to_stream(
    request: &Request<'_>,
    new_source: NewSource<'_, '_>,
    target: Target,
) -> Result<Answer> {
    let args = request.args;
    let sources = sources(request, new_source, seed(request)?)?;
    let output = Output::open(target, false)?;
    let ids = request.sets[0].ids.clone();
    let task = Task {
        piece: 0,
        source: &*sources[0],
        ids,
        saved_rows: 0,
    };
    let total = Some(task.rows_left());
    let progress = match output.is_stdout() {
        true => Progress::beside_stdout("row", total, args.run.quiet),
        false => Progress::new("row", total, args.run.quiet),
    };
    let place = format!("to {output}");
    let checksum = args.expected.as_ref().map(|_| Checksum::default());
    let mut streamed = Streamed { output, checksum };
    make(request, &[task], &mut streamed, &progress)?;
    streamed.output.finish()?;
    progress.summarize("wrote", place);
    let made = streamed.checksum.map(|checksum| checksum.sha256());
    Ok(compare(request, made.as_slice()))
}

fn to_files(
    request: &Request<'_>,
    new_source: NewSource<'_, '_>,
    place: &Place,
    pieces: &[Piece],
) -> Result<Answer> {
    let args = request.args;
    let flags = Flags {
        force: args.run.force,
        resume: args.run.resume,
    };
    let mut store = Store::claim(place, pieces, flags)?;
    let known_seed = args.seed.given().or(store.seed_to_resume());
    let seed = known_seed.map_or_else(|| seed(request), Ok)?;
    let sources = sources(request, new_source, seed)?;
    let recipe = request.recipe(seed);
    let task = |(piece, saved_rows): (usize, u64)| {
        let Piece { set, ids, .. } = &pieces[piece];
        Task {
            piece,
            source: &*sources[*set],
            ids: ids.clone(),
            saved_rows,
        }
    };
    let tasks: Vec<_> = store.begin(&recipe)?.into_iter().map(task).collect();

    let total: u64 = pieces.iter().map(Piece::rows).sum();
    let left = tasks.iter().map(Task::rows_left).sum();
    if left < total && !args.run.quiet {
        let (kept, total) = (count::grouped(total - left), count::of(total, "row"));
        report::note(format_args!(
            "resuming with {kept} of {total} already written"
        ));
    }
    let progress = Progress::new("row", Some(left), args.run.quiet);
    let made = make(request, &tasks, &mut store, &progress);
    let manifest = match made.and_then(|()| store.finish(recipe, args.expected.as_ref())) {
        Ok(manifest) => manifest,
        Err(error)
            if store.has_saved_rows() && error.chain().any(|cause| cause.is::<io::Error>()) =>
        {
            return Err(error.context("the run stopped, and --resume can continue it"));
        }
        Err(error) => return Err(error),
    };
    progress.summarize("wrote", format_args!("to {place}"));
    let made: Vec<_> = manifest.files.into_iter().map(|file| file.sha256).collect();
    Ok(compare(request, &made))
}

fn seed(request: &Request<'_>) -> Result<u64> {
    let args = request.args;
    let seed = args.seed.or_draw()?;
    if args.shard.is_some() && args.seed.given().is_none() {
        report::note(format_args!(
            "warning: give the other shards --seed {seed}, or they won't be parts of one dataset"
        ));
    }
    Ok(seed)
}

fn sources<'s>(
    request: &Request<'_>,
    new_source: NewSource<'_, 's>,
    seed: u64,
) -> Result<Vec<Box<dyn Source + 's>>> {
    let mut sources = Vec::new();
    for set in &request.sets {
        let whole = Stream::new(request.args.method, seed);
        let stream = set.split.map_or(Ok(whole), |split| split.confine(whole))?;
        let mut source = new_source(stream)?;
        if let Some(split) = set.split {
            source = Box::new(InSplit::new(source, split));
        }
        if request.args.augment > 0 {
            source = Box::new(Augmented {
                source,
                size: request.args.augment + 1,
                seed: stream.seed(),
            });
        }
        sources.push(source);
    }
    Ok(sources)
}

fn make(
    request: &Request<'_>,
    tasks: &[Task<'_>],
    destination: &mut dyn Destination,
    progress: &Progress,
) -> Result<()> {
    let production = Production {
        encoder: &*request.encoder,
        row_bytes: request.row_bytes,
        augment: request.args.augment,
        threads: request.args.run.threads.get(),
    };
    deliver(&production, tasks, destination, progress)
}

/// Holds the hashes of the files that were `made` against the manifest that is being remade.
fn compare(request: &Request<'_>, made: &[String]) -> Answer {
    let Some(expected) = &request.args.expected else {
        return Answer::Fine;
    };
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
