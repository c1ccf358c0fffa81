//! Checks on anyone's dataset. `docs/audit.md` says what each means.
//!
//! ```text
//! records ─► examine ─► tally ───► wrong rows and histograms ──────────────┬─► report
//!          (all cores) ───────────► 24 bytes a row ─► sort ─► repeats, leaks ┘
//! ```

#![expect(missing_docs, reason = "docs/audit.md defines the report's fields")]

mod classes;
mod draws;
mod examine;
mod families;
mod finding;
mod leaks;
mod report;
mod tally;
mod uniformity;

use std::collections::HashMap;
use std::iter;

use anyhow::Result;
use sudoku_read::inputs::Input;
use sudoku_read::parcel::{Parcel, Parcels};
use sudoku_read::{ReadError, Record};
use sudoku_sizes::{Engine, Feature, Rules};
use sudoku_support::pipeline::Pipeline;

pub use examine::Settings;
use examine::{Examined, Prints};
pub use finding::{Example, Fault, Finding, FindingWithBaseline};
pub use leaks::Leak;
use leaks::Traces;
pub use report::{FileReport, RatingCount, Report, Rule};
use tally::Tally;
pub use uniformity::{PlaceTest, Uniformity};

/// Enough to keep the solver's lanes full.
const JOB_ROWS: usize = 1024;
const RATED_JOB_ROWS: usize = 64;

/// Audits the inputs, and takes each only when the one before has ended.
///
/// `progress` is told of each further number of rows, on the calling thread. Its error ends the run.
pub fn audit<Records: Parcels<Record>>(
    inputs: impl IntoIterator<Item = Result<Input<Records>>>,
    settings: &Settings,
    mut progress: impl FnMut(u64) -> Result<()>,
) -> Result<Report> {
    let rules = Rules::new(settings.size);
    let job_rows = match settings.ratings {
        true => rules.require(Feature::Ratings).map(|()| RATED_JOB_ROWS)?,
        false => JOB_ROWS.min(rules.batch_boards()),
    };
    let (mut files, mut traces, mut wholes) = (Vec::new(), Vec::new(), HashMap::new());
    let mut inputs = inputs.into_iter().peekable();
    while let Some(input) = inputs.next() {
        let (mut input, place) = (input?, files.len());
        let mut tally = Tally::new(&input.name, input.part_of.as_ref());
        let prints = Prints::default();
        input.records.read_ahead(settings.threads, None);
        Pipeline::new(settings.threads).lookahead(8).run_reading(
            iter::from_fn(|| next_job(&mut input.records, job_rows).map(Ok)),
            Engine::default,
            |engine, (records, errors), found: &mut Examined| {
                *found = Examined::of(&records.into_vec(), errors, &input.name, engine, settings)?;
                found.hand_in(&prints);
                Ok(())
            },
            |found| progress(found.records).map(|()| tally.add(found)),
        )?;
        let (file, families, sorted) = tally.finish(&prints, &rules, settings.threads)?;
        let is_compared = place > 0 || inputs.peek().is_some();
        let join = |shards| match is_compared {
            true => classes::joined(shards),
            false => Vec::new(),
        };
        let mut own = Traces {
            prints: sorted.map(join),
            families,
            whole: 0,
        };
        let whole = input.part_of.map(|part| part.whole);
        own.whole = whole.map_or(place, |whole| *wholes.entry(whole).or_insert(place));
        own.families.run = input.run;
        files.push(file);
        traces.push(own);
    }
    Ok(Report::new(files, leaks::between(&traces), settings))
}

/// The next records, and the errors among them.
fn next_job(
    all: &mut impl Parcels<Record>,
    job_rows: usize,
) -> Option<(Parcel<Record>, Vec<ReadError>)> {
    let rows_with = |first: Option<&Record>| {
        let rules = first.and_then(|first| first.rules.as_ref());
        rules.map_or(job_rows, |rules| rules.batch_boards().min(job_rows))
    };
    if let Some(parcel) = all.parcel() {
        return Some((parcel.take(rows_with(parcel.items().front())), Vec::new()));
    }
    let first = all.next()?;
    let rows = rows_with(first.as_ref().ok());
    let (mut records, mut errors) = (Vec::with_capacity(rows), Vec::new());
    iter::once(first)
        .chain(all.take(rows - 1))
        .for_each(|item| match item {
            Ok(record) => records.push(record),
            Err(error) => errors.push(error),
        });
    Some((records.into(), errors))
}
