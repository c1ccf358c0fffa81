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
mod job;
mod join;
mod notation;
mod paired;
mod places;
#[expect(missing_docs, reason = "docs/scoring.md defines the report's fields")]
mod report;
mod reward;
mod row;
mod settings;
mod sketch;
mod ties;
mod verdict;

use std::iter;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use sudoku_dataset::{Column, Kind};
use sudoku_sizes::Engine;
use sudoku_support::pipeline::Pipeline;

use crate::keys;
pub use ballots::{Sampled, parse_k};
pub use dataset::{AnswersIn, Dataset, Records};
pub use doubts::Doubts;
use job::Job;
pub use job::{JOB_ROWS, Ready, Rows};
pub use join::{Join, Surplus};
pub use notation::Notation;
pub use paired::Lead;
use report::Tally;
pub use report::{Against, Breakdown, Counts, Group, MAX_GROUPS, Report, Score};
pub use reward::{Reward, Rewarder};
pub use row::Row;
pub use settings::Settings;
use ties::{Sights, Ties};
pub use verdict::{Judge, Verdict};

/// What a worker made of a job.
#[derive(Default)]
struct Judged {
    rows: Vec<Row>,
    sights: Sights,
    verdicts: Vec<Verdict>,
    /// A hash of each sample's cells, if they are to vote.
    boards: Vec<u64>,
}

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
    let mut first = (Job::next(rows, JOB_ROWS)?.context("there are no rows to score")?).into_rows();
    rows.read_ahead(settings.threads, false);
    let mut taken = first.len();
    let jobs = iter::from_fn(|| {
        let waiting = draws::WAITING.checked_sub(taken).filter(|&it| it > 0);
        let job = Job::next(rows, waiting.unwrap_or(JOB_ROWS).min(JOB_ROWS)).transpose()?;
        taken += job.as_ref().map_or(0, Job::len);
        Some(job)
    });
    split(&mut first)?;
    let judge = Judge::new(&first, size, settings.notation);
    let by = settings.by.as_deref();
    let ours = by.filter(|_| first[0].label.is_none()).map(our_column);
    let ours = ours.transpose()?;

    let ties = Ties::new(size);
    let (mut tally, mut doubts) = (Tally::new(settings, &ties), Doubts::default());
    let needs_rows = !settings.drops_rows || by.is_some() || !settings.k.is_empty();
    let may_drop_rows = AtomicBool::new(false);
    Pipeline::new(settings.threads).lookahead(4).run_reading(
        iter::once(Ok(Job::Rows(first))).chain(jobs),
        Engine::default,
        |engine, job, done: &mut Judged| {
            let mut rows = job.into_rows();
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
            let sights = ties.see(&rows)?;
            // They are freed faster while they are in the cache.
            if sights.has_puzzles && may_drop_rows.load(Relaxed) {
                rows = Vec::new();
            }
            *done = Judged {
                rows,
                sights,
                verdicts,
                boards,
            };
            Ok(())
        },
        |Judged {
             rows,
             sights,
             verdicts,
             boards,
         }| {
            if rows.first().is_some_and(|row| row.number == 1) {
                doubts = Doubts::of(rows, verdicts, &judge)?;
                may_drop_rows.store(!needs_rows && !doubts.are_open(), Relaxed);
            }
            doubts.see(rows);
            tally.add(rows, sights, verdicts, boards);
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
