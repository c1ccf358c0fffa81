//! Checks on anyone's dataset. `docs/audit.md` says what each means.
//!
//! ```text
//! records ─► examine ─► tally ─┬─► wrong rows and histograms ──────────────┬─► report
//!          (all cores)         └─► 24 bytes a row ─► sort ─► repeats, leaks ┘
//! ```

#![expect(missing_docs, reason = "docs/audit.md defines the report's fields")]

mod classes;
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
use sudoku_read::{ReadError, Record};
use sudoku_sizes::{Engine, Feature, Rules};
use sudoku_support::pipeline::Pipeline;

use examine::Examined;
pub use examine::Settings;
pub use finding::{Example, Fault, Finding, FindingWithBaseline};
pub use leaks::Leak;
pub use report::{FileReport, RatingCount, Report, Rule};
use tally::Tally;
pub use uniformity::{PlaceTest, Uniformity};

/// Enough to keep the solver's lanes full.
const JOB_ROWS: usize = 1024;
const RATED_JOB_ROWS: usize = 64;

/// Audits the inputs, and takes each only when the one before has ended.
///
/// `progress` is told of each further number of rows, on the calling thread. Its error ends the run.
pub fn audit<Records: Iterator<Item = Result<Record, ReadError>> + Send>(
    inputs: impl IntoIterator<Item = Result<Input<Records>>>,
    settings: &Settings,
    mut progress: impl FnMut(u64) -> Result<()>,
) -> Result<Report> {
    let rules = Rules::new(settings.size);
    let job_rows = match settings.ratings {
        true => rules.require(Feature::Ratings).map(|()| RATED_JOB_ROWS)?,
        false => JOB_ROWS.min(rules.batch_boards()),
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads);
    let pool = pool.build()?;
    let (mut files, mut traces, mut wholes) = (Vec::new(), Vec::new(), HashMap::new());
    for input in inputs {
        let (mut input, place) = (input?, files.len());
        let mut tally = Tally::new(&input.name, input.part_of.as_ref());
        let jobs = iter::from_fn(|| {
            let mut job = Vec::with_capacity(job_rows);
            job.extend(input.records.next());
            let own = job
                .first()
                .and_then(|first| first.as_ref().ok()?.rules.as_ref());
            let rows = job_rows.min(own.map_or(job_rows, Rules::batch_boards));
            job.extend(input.records.by_ref().take(job.len() * (rows - 1)));
            (!job.is_empty()).then_some(Ok(job))
        });
        Pipeline::new(settings.threads).lookahead(8).run_with(
            jobs,
            Engine::default,
            |engine, job, found: &mut Examined| {
                Examined::of(&job, &input.name, engine, settings).map(|new| *found = new)
            },
            |found| progress(found.records).map(|()| tally.add(found)),
        )?;
        let (file, mut own) = pool.install(|| tally.finish(&rules))?;
        let whole = input.part_of.map(|part| part.whole);
        own.whole = whole.map_or(place, |whole| *wholes.entry(whole).or_insert(place));
        own.families.run = input.run;
        files.push(file);
        traces.push(own);
    }
    Ok(Report::new(files, leaks::between(&traces), settings))
}
