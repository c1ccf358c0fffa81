//! Judges a model's answers by the rules. `docs/scoring.md` says what each figure means.
//!
//! ```text
//! rows ────────┬─► join ─► samples ─► notation ─► verdicts ─► counts and draws ─► doubts ─► report
//! predictions ─┘                      (a file's)  (all cores)
//! ```

mod doubts;
mod draws;
mod gather;
mod join;
mod notation;
mod pairing;
#[expect(missing_docs, reason = "docs/scoring.md defines the report's fields")]
mod report;
mod row;
mod sketch;
mod verdict;

use std::iter;

use anyhow::{Result, ensure};
use sudoku_dataset::Column;
use sudoku_read::FieldValue;
use sudoku_sizes::{Boards, Engine, Size};
use sudoku_support::pipeline::Pipeline;

pub use doubts::Doubts;
use draws::Ties;
pub use join::{Join, Surplus};
pub use notation::Notation;
use report::Tally;
pub use report::{Breakdown, Counts, Group, MAX_GROUPS, Report, Score};
pub use row::Row;
pub use verdict::{Verdict, verdicts};

/// Enough to keep the solver's lanes full, and to show a file's notation.
const JOB_ROWS: usize = 1024;
/// A job of long replies ends early.
const JOB_BYTES: usize = 4 << 20;

/// What to break a score down by.
#[derive(Clone, Debug)]
pub enum By {
    /// The rows' own labels, under this name.
    Label(String),
    /// One of our columns, worked out from each puzzle.
    Column(Column),
}

/// How to score. The default is 9×9 on one thread.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The size of the boards.
    pub size: Size,
    /// If absent, the first rows decide it.
    pub notation: Option<Notation>,
    /// The breakdown, if one is wanted.
    pub by: Option<By>,
    /// The number of workers, on which the report doesn't depend.
    pub threads: usize,
}

/// Scores the rows, and keeps a few hashes of each to tell which are one draw.
///
/// `each` is given the rows and a verdict for each of their samples, some at a time and in order,
/// on the calling thread. Its error ends the run.
pub fn score(
    mut rows: impl Iterator<Item = Result<Row>> + Send,
    settings: &Settings,
    mut each: impl FnMut(&[Row], &[Verdict]) -> Result<()>,
) -> Result<Report> {
    let Settings { size, ref by, .. } = *settings;
    let mut sample = next_job(&mut rows)?;
    ensure!(!sample.is_empty(), "there are no rows to score");
    sample
        .iter_mut()
        .try_for_each(|row| row.split_samples(size))?;
    let notation = (settings.notation).unwrap_or_else(|| Notation::of(&sample, size));
    let doubts = Doubts::of(&sample, notation, size)?;

    let jobs = iter::once(Ok(sample))
        .chain(iter::repeat_with(|| next_job(&mut rows)))
        .take_while(|job| !job.as_ref().is_ok_and(Vec::is_empty))
        .scan(0, |next, job| {
            let first = *next;
            *next += job.as_ref().map_or(0, Vec::len) as u64;
            Some(job.map(|rows| (first, rows)))
        });
    let mut tally = Tally::default();
    Pipeline::new(settings.threads).lookahead(4).run_with(
        jobs,
        Engine::default,
        |engine, (first, mut rows), done: &mut (Vec<Row>, Vec<Verdict>, Vec<Ties>)| {
            let puzzles = row::puzzles(&rows, first, size)?;
            if let Some(By::Column(column)) = by {
                row::label(&mut rows, first, &puzzles, *column, engine)?;
            }
            if first > 0 {
                rows.iter_mut()
                    .try_for_each(|row| row.split_samples(size))?;
            }
            rows.iter().for_each(|row| doubts.see(&row.puzzle));
            let verdicts = judge(&rows, notation, size, engine);
            let ties = rows
                .iter()
                .zip(puzzles.boards())
                .map(|(row, puzzle)| Ties::of(row, puzzle))
                .collect();
            *done = (rows, verdicts, ties);
            Ok(())
        },
        |(rows, verdicts, ties)| {
            let mut left = verdicts.iter();
            for (row, ties) in rows.iter().zip(ties.drain(..)) {
                for &verdict in left.by_ref().take(1 + row.further.len()) {
                    tally.add(verdict, ties, by.as_ref().map(|_| row.label.as_str()))?;
                }
            }
            each(rows, verdicts)
        },
    )?;
    let report = tally.report(notation, by.as_ref().map(By::name));
    doubts.settle(report.total.counts)?;
    Ok(report)
}

/// The verdict of each sample of rows whose puzzles are boards of this size.
pub fn judge(rows: &[Row], notation: Notation, size: Size, engine: &mut Engine) -> Vec<Verdict> {
    let samples = || {
        rows.iter()
            .flat_map(|row| row.answers().map(move |answer| (row, answer)))
    };
    let mut puzzles = Boards::with_capacity(size, rows.len());
    samples().for_each(|(row, _)| puzzles.push(&row.puzzle));
    let answers = samples().map(|(row, answer)| {
        (
            notation.cells(&row.puzzle, answer, size),
            row.solution.as_deref(),
        )
    });
    verdicts(&puzzles, answers, engine)
}

impl By {
    /// The column's name.
    pub fn name(&self) -> &str {
        match self {
            Self::Label(name) => name,
            Self::Column(column) => column.name(),
        }
    }
}

fn next_job(rows: &mut impl Iterator<Item = Result<Row>>) -> Result<Vec<Row>> {
    let (mut job, mut bytes) = (Vec::with_capacity(JOB_ROWS), 0);
    while job.len() < JOB_ROWS
        && bytes < JOB_BYTES
        && let Some(row) = rows.next().transpose()?
    {
        for answer in row.answers() {
            if let FieldValue::Text(text) = answer {
                bytes += text.len();
            }
        }
        job.push(row);
    }
    Ok(job)
}
