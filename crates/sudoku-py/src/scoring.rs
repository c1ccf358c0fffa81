//! A model's answers, judged in all or row by row.

use std::ops::Range;

use anyhow::bail;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_dataset::Kind;
use sudoku_judge::score::{By, Notation, Row, Settings, Verdict};
use sudoku_read::{Cells, FieldValue};
use sudoku_sizes::{Engine, Size};

use crate::boards::{Boards, Fields};
use crate::failure::append;
use crate::records::Names;
use crate::work::{Pace, Task, Threads, watched};

const JUDGING: Pace = Pace {
    job: 1024,
    worth_a_thread: 256,
    brief: 256,
};

/// Equally many puzzles, answers and, if any, stored solutions; and whether numbers are tokens.
type Answered = (Boards, Fields, Fields, Option<bool>);

fn notation(tokens: bool) -> Notation {
    match tokens {
        true => Notation::Tokens,
        false => Notation::Digits,
    }
}

fn stored(solutions: &[FieldValue], row: usize, size: Size) -> Option<Cells> {
    solutions.get(row)?.board(size).ok()
}

/// The text of `score --json`. `by` names the `labels` or, without those, a column of ours.
#[pyfunction]
pub fn score(
    py: Python<'_>,
    answered: Answered,
    names: Names,
    by: Option<String>,
    labels: Option<Vec<String>>,
    threads: Threads,
) -> PyResult<String> {
    let (puzzles, Fields(answers), Fields(solutions), tokens) = answered;
    let size = puzzles.size;
    watched(py, move |stop| {
        let by = by.map(|name| match labels {
            Some(_) => Ok(By::Label(name)),
            None => match Kind::Puzzles.parse_columns(&name)?[..] {
                [column] => Ok(By::Column(column)),
                _ => bail!("a score is broken down by one column, not by {name}"),
            },
        });
        let settings = Settings {
            notation: tokens.map(notation),
            by: by.transpose()?,
            threads: threads.get(),
            size,
        };
        let mut labels = labels.into_iter().flatten();
        let mut names = names.map(Vec::into_iter);
        let rows = puzzles.rows(0..puzzles.len()).zip(answers).enumerate();
        let rows = rows.map(|(row, (puzzle, answer))| {
            stop.check()?;
            let [id, group, family] = names.each_mut().map(Iterator::next);
            Ok(Row {
                id,
                group,
                family,
                solution: stored(&solutions, row, size),
                label: labels.next().unwrap_or_default(),
                ..Row::new(Cells::from_cells(puzzle), answer)
            })
        });
        let report = sudoku_judge::score::score(rows, &settings, |_, _| stop.check())?;
        Ok(serde_json::to_string(&report)?)
    })
}

/// Each row's verdict, by the names of its fields.
#[pyfunction]
pub fn verdicts<'py>(
    py: Python<'py>,
    answered: Answered,
    threads: Threads,
) -> PyResult<Bound<'py, PyDict>> {
    let (puzzles, Fields(answers), Fields(solutions), tokens) = answered;
    let size = puzzles.size;
    let sample = puzzles.rows(0..puzzles.len()).zip(&answers);
    let notation = tokens.map_or_else(|| Notation::of(sample, size), notation);
    let rows = puzzles.len().min(answers.len());
    let task = Task {
        rows,
        pace: JUDGING.for_size(size),
        threads,
    };
    let mut all = Vec::new();
    task.run(
        py,
        move |job: Range<usize>, found: &mut Vec<Verdict>, _| {
            let given = |row: usize| {
                (
                    notation.cells(
                        puzzles.rows(row..row + 1).next().unwrap_or_default(),
                        &answers[row],
                        size,
                    ),
                    stored(&solutions, row, size),
                )
            };
            let (batch, engine) = (puzzles.batch(job.clone()), &mut Engine::default());
            *found = sudoku_judge::score::verdicts(&batch, job.map(given), engine);
            Ok(())
        },
        |found| append(&mut all, found),
    )?;
    let columns = PyDict::new(py);
    macro_rules! set {
        ($type:ty: $($field:ident),*) => {$(
            let values = all.iter().map(|verdict| <$type>::from(verdict.$field));
            columns.set_item(stringify!($field), PyArray1::from_iter(py, values))?;
        )*};
    }
    set!(bool: solved, malformed, changed_clues, broken_rules);
    set!(i64: blanks, right_blanks);
    Ok(columns)
}
