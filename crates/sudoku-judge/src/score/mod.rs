//! Judges a model's answers by the rules. `docs/scoring.md` says what each figure means.
//!
//! ```text
//! rows ────────┬─► join ─► notation ─► verdicts ─► counts and draws, in all and by label ─► report
//! predictions ─┘           (a file's)  (all cores)
//! ```

mod draws;
mod join;
mod notation;
#[expect(missing_docs, reason = "docs/scoring.md defines the report's fields")]
mod report;
mod row;
mod sketch;
mod verdict;

use std::iter;

use anyhow::{Result, ensure};
use sudoku_dataset::Column;
use sudoku_read::FieldValue;
use sudoku_sizes::{Engine, Size};
use sudoku_support::pipeline::Pipeline;

use draws::Ties;
pub use join::Join;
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
/// `each` is given the rows and their verdicts, some at a time and in order, on the calling thread.
/// Its error ends the run.
pub fn score(
    mut rows: impl Iterator<Item = Result<Row>> + Send,
    settings: &Settings,
    mut each: impl FnMut(&[Row], &[Verdict]) -> Result<()>,
) -> Result<Report> {
    let Settings { size, ref by, .. } = *settings;
    let sample = next_job(&mut rows)?;
    ensure!(!sample.is_empty(), "there are no rows to score");
    let answers = sample.iter().map(|row| (&row.puzzle[..], &row.answer));
    let notation = (settings.notation).unwrap_or_else(|| Notation::of(answers, size));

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
            let answers = rows.iter().map(|row| {
                let answer = notation.cells(&row.puzzle, &row.answer, size);
                (answer, row.solution.as_deref())
            });
            let verdicts = verdicts(&puzzles, answers, engine);
            let ties = rows
                .iter()
                .zip(puzzles.boards())
                .map(|(row, puzzle)| Ties::of(row, puzzle))
                .collect();
            *done = (rows, verdicts, ties);
            Ok(())
        },
        |(rows, verdicts, ties)| {
            for ((row, &verdict), ties) in rows.iter().zip(&*verdicts).zip(ties.drain(..)) {
                tally.add(verdict, ties, by.as_ref().map(|_| row.label.as_str()))?;
            }
            each(rows, verdicts)
        },
    )?;
    Ok(tally.report(notation == Notation::Tokens, by.as_ref().map(By::name)))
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
        if let FieldValue::Text(text) = &row.answer {
            bytes += text.len();
        }
        job.push(row);
    }
    Ok(job)
}
