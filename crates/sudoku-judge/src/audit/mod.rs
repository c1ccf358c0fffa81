//! Checks on anyone's dataset. `docs/audit.md` says what each means.
//!
//! ```text
//! records ─► examine ─┬─► tally: wrong rows and histograms ─────────────────┬─► report
//!         (all cores) └─► 24 bytes a row ─► sort ─► repeats, leaks ─────────┘
//! ```

#![expect(missing_docs, reason = "docs/audit.md defines the report's fields")]

mod classes;
mod examine;
mod families;
mod finding;
mod groups;
mod leaks;
mod report;
mod settings;
mod uniformity;

use std::collections::HashMap;
use std::{iter, mem};

use anyhow::{Result, bail, ensure};
use rayon::slice::ParallelSliceMut;
use sudoku_read::inputs::{Input, Whole};
use sudoku_read::{ReadError, Record};
use sudoku_sizes::{Engine, Feature};
use sudoku_support::pipeline::Pipeline;

pub use classes::Duplicates;
pub use examine::WrongRows;
use examine::{Job, Tally, Traces};
use families::Families;
pub use families::KEPT;
pub use finding::{Example, Finding, FindingWithBaseline};
use leaks::{SortedFile, SortedFiles};
pub use report::{FileReport, GAVE_UP, Leak, MISMATCHED, RatingCount, Report};
pub use settings::{Rule, Settings};
pub use uniformity::{PlaceTest, Uniformity};

/// Enough to keep the solver's lanes full.
const JOB_ROWS: usize = 1024;
const RATED_JOB_ROWS: usize = 64;

/// Audits the inputs, and takes each only when the one before has ended.
///
/// `progress` is told of each further number of rows, on the calling thread. Its error ends the run.
pub fn audit(
    inputs: impl IntoIterator<
        Item = Result<Input<impl Iterator<Item = Result<Record, ReadError>> + Send>>,
    >,
    settings: &Settings,
    mut progress: impl FnMut(u64) -> Result<()>,
) -> Result<Report> {
    let rules = settings.rules();
    let job_rows = match settings.ratings {
        true => rules.require(Feature::Ratings).map(|()| RATED_JOB_ROWS)?,
        false => JOB_ROWS.min(rules.batch_boards()),
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(settings.threads)
        .build()?;
    let (mut files, mut sorted, mut wholes) = (Vec::new(), SortedFiles::default(), HashMap::new());
    for input in inputs {
        let mut input = input?;
        let (name, records, mut last_group) = (&input.name, &mut input.records, None);
        let next_job =
            || Job::read(name, records.take(job_rows), &mut last_group, settings).transpose();
        let (mut total, mut traces) = (Tally::default(), Traces::default());
        Pipeline::new(settings.threads).lookahead(8).run_with(
            iter::from_fn(next_job),
            Engine::default,
            |engine, job, found: &mut (Tally, Traces)| {
                *found = job.examine(engine, settings)?;
                Ok(())
            },
            |(tally, more)| {
                progress(tally.rows)?;
                total.add(mem::take(tally));
                traces.append(more);
                Ok(())
            },
        )?;
        // With no row to judge, the file is more likely of another kind than a faulty dataset.
        if let (Some(first), []) = (
            total.wrong.unreadable_rows.first.first(),
            &traces.by_class[..],
        ) {
            bail!("{name}, {first}");
        }
        // A failed export shouldn't pass, but a small split may leave a shard without rows.
        let promised = input.part_of.as_ref().and_then(|part| part.rows);
        ensure!(total.rows > 0 || promised.is_some(), "{name} has no rows");
        for prints in [&mut traces.by_class, &mut traces.by_solution] {
            prints.shrink_to_fit();
            pool.install(|| prints.par_sort_unstable());
        }
        let (classes, duplicates) = classes::within(&traces.by_class, &rules);
        let (place, whole) = (files.len(), input.part_of.map(|part| part.whole));
        let side = match &whole {
            Some(Whole::Side(name)) => Some(name.clone()),
            _ => None,
        };
        files.push(FileReport::new(
            input.name, side, total, classes, duplicates, promised, &rules,
        ));
        let whole = whole.map_or(place, |whole| *wholes.entry(whole).or_insert(place));
        let file = |prints| SortedFile { prints, whole };
        sorted.by_class.push(file(traces.by_class));
        sorted.by_solution.push(file(traces.by_solution));
        sorted
            .families
            .push(Families::new(input.run, traces.members));
    }
    Ok(Report::new(files, leaks::between(&sorted), settings))
}
