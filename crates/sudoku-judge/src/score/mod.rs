//! Judges a model's answers by the rules. `docs/scoring.md` says what each figure means.
//!
//! ```text
//! records ─► rows ─┬─► join ─► samples ─► verdicts ─► doubts, counts and draws ─► report
//!     predictions ─┘                      (all cores)
//! ```

mod ballots;
mod dataset;
mod doubts;
mod draws;
mod gather;
mod join;
mod notation;
mod paired;
#[expect(missing_docs, reason = "docs/scoring.md defines the report's fields")]
mod report;
mod reward;
mod row;
mod settings;
mod sketch;
mod verdict;

use std::iter;

use anyhow::{Context, Result};
use sudoku_dataset::{Column, Kind};
use sudoku_read::FieldValue;
use sudoku_sizes::Engine;
use sudoku_support::pipeline::Pipeline;

use crate::keys;
pub use ballots::{Sampled, parse_k};
pub use dataset::{AnswersIn, Dataset, Records};
pub use doubts::Doubts;
pub use join::{Join, Surplus};
pub use notation::Notation;
pub use paired::Lead;
use report::Tally;
pub use report::{Against, Breakdown, Counts, Group, MAX_GROUPS, Report, Score};
pub use reward::{Reward, Rewarder};
pub use row::{Row, Rows};
pub use settings::Settings;
pub use verdict::{Judge, Verdict};

/// Enough to keep the solver's lanes full, and to show a file's notation.
pub const JOB_ROWS: usize = 1024;
/// A job of long replies ends early.
const JOB_BYTES: usize = 4 << 20;

/// Scores the rows, and keeps a few hashes of each to tell which are one draw.
///
/// `each` is given the rows and a verdict for each of their samples, some at a time and in order,
/// on the calling thread. Its error ends the run.
pub fn score(
    rows: &mut dyn Rows,
    settings: &Settings,
    mut each: impl FnMut(&[Row], &[Verdict]) -> Result<()>,
) -> Result<Report> {
    let size = settings.size;
    let split = |rows: &mut [Row]| {
        rows.iter_mut().try_for_each(|row| {
            row.rename_thoughts(settings.reasoning_tag.as_deref());
            row.split_samples(size)
        })
    };
    let mut jobs = iter::from_fn(|| next_job(rows).transpose()).fuse();
    let mut first = jobs.next().context("there are no rows to score")??;
    split(&mut first)?;
    let judge = Judge::new(&first, size, settings.notation);
    let by = settings.by.as_deref();
    let ours = by.filter(|_| first[0].label.is_none()).map(our_column);
    let ours = ours.transpose()?;

    let (mut tally, mut doubts) = (Tally::new(settings), Doubts::default());
    Pipeline::new(settings.threads).lookahead(4).run_with(
        iter::once(Ok(first)).chain(jobs),
        Engine::default,
        |engine, mut rows, done: &mut (Vec<Row>, Vec<Verdict>, Vec<u64>)| {
            if rows[0].number > 1 {
                split(&mut rows)?;
            }
            if let Some(column) = ours {
                row::label(&mut rows, size, column, engine)?;
            }
            let mut boards = Vec::new();
            let verdicts = judge.verdicts_showing(&rows, engine, |board| {
                boards.extend((!settings.k.is_empty()).then(|| keys::hash(board)));
            });
            *done = (rows, verdicts, boards);
            Ok(())
        },
        |(rows, verdicts, boards)| {
            if rows[0].number == 1 {
                doubts = Doubts::of(rows, verdicts, &judge)?;
            }
            doubts.see(rows);
            tally.add(rows, verdicts, boards)?;
            each(rows, verdicts)
        },
    )?;
    let report = tally.report(judge.notation, ours.map(Column::name).or(by))?;
    doubts.settle(report.total.counts)?;
    Ok(report)
}

fn our_column(name: &str) -> Result<Column> {
    let ours = Kind::Puzzles.columns();
    let found = ours.iter().find(|it| it.name().eq_ignore_ascii_case(name));
    found.copied().with_context(|| {
        let ours = Column::names(ours);
        format!("the dataset has no column {name:?}, nor is it one of ours: {ours}")
    })
}

fn next_job(rows: &mut dyn Rows) -> Result<Option<Vec<Row>>> {
    let (mut job, mut bytes) = (Vec::with_capacity(JOB_ROWS), 0);
    while job.len() < JOB_ROWS && bytes < JOB_BYTES && rows.add_next(&mut job)? {
        for answer in &job[job.len() - 1].answers {
            if let FieldValue::Text(text) = answer {
                bytes += text.len();
            }
        }
    }
    Ok(Some(job).filter(|job| !job.is_empty()))
}
