//! A model's answers, judged in all or row by row.

use std::ffi::CString;
use std::ops::Range;
use std::sync::Arc;

use anyhow::bail;
use numpy::PyArray1;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_dataset::Kind;
use sudoku_dataset::options::pick;
use sudoku_judge::score::{By, Counts, Doubts, Notation, Row, Settings, Verdict, judge};
use sudoku_read::{ArrayForm, Cells, FieldValue};
use sudoku_sizes::{Engine, Size};

use crate::boards::{Boards, Fields};
use crate::failure::{append, raise, read_as, room_for};
use crate::records::Names;
use crate::work::{Pace, Task, Threads, watched};

const JUDGING: Pace = Pace {
    job: 1024,
    worth_a_thread: 256,
    brief: 256,
};

/// Equally many puzzles, answers and, if any, stored solutions; the sizes of each answer, if they
/// come as one array; and what their numbers are.
type Answered = (Boards, Fields, Fields, Option<Vec<usize>>, Option<Numbers>);

/// What `numbers=` takes.
pub struct Numbers(Notation);

impl FromPyObject<'_, '_> for Numbers {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let notation = |text: &str| pick(text, Notation::ALL, Notation::name);
        read_as("numbers", &given, notation).map(Self)
    }
}

fn rows_of(
    answered: Answered,
) -> PyResult<(
    impl ExactSizeIterator<Item = Row> + Send,
    Size,
    Option<Notation>,
)> {
    let (puzzles, Fields(answers), Fields(solutions), sizes, numbers) = answered;
    let size = puzzles.size;
    let form = |sizes: Vec<usize>| {
        let first = answers.iter().filter_map(|answer| answer.numbers(size));
        let first = Vec::from_iter(first.take(ArrayForm::SAMPLE).flat_map(|it| it.to_vec()));
        ArrayForm::of(&sizes, &first, size).map_err(|why| {
            PyValueError::new_err(format!("the array can't be read as boards: {why}"))
        })
    };
    let form = sizes.map(form).transpose()?;
    let rows = answers.into_iter().enumerate().map(move |(at, answer)| {
        let answer = match (form, answer) {
            (Some(form), FieldValue::Numbers(cells)) => form.value(&cells),
            (_, answer) => answer,
        };
        let puzzle = puzzles.rows(at..at + 1).next().unwrap_or_default();
        Row {
            solution: solutions.get(at).and_then(|it| it.board(size).ok()),
            ..Row::new(Cells::from_cells(puzzle), answer)
        }
    });
    Ok((rows, size, numbers.map(|numbers| numbers.0)))
}

/// The text of `score --json`, and any warning. `by` names the `labels` or, without those, a column of ours.
#[pyfunction]
pub fn score(
    py: Python<'_>,
    answered: Answered,
    names: Names,
    by: Option<String>,
    labels: Option<Vec<String>>,
    threads: Threads,
) -> PyResult<(String, Option<&'static str>)> {
    let (rows, size, notation) = rows_of(answered)?;
    watched(py, move |stop| {
        let by = by.map(|name| match labels {
            Some(_) => Ok(By::Label(name)),
            None => match Kind::Puzzles.parse_columns(&name)?[..] {
                [column] => Ok(By::Column(column)),
                _ => bail!("a score is broken down by one column, not by {name}"),
            },
        });
        let settings = Settings {
            notation,
            by: by.transpose()?,
            threads: threads.get(),
            size,
        };
        let mut labels = labels.into_iter().flatten();
        let mut names = names.map(Vec::into_iter);
        let rows = rows.map(|row| {
            stop.check()?;
            let [id, group, family] = names.each_mut().map(Iterator::next);
            Ok(Row {
                id,
                group,
                family,
                label: labels.next().unwrap_or_default(),
                ..row
            })
        });
        let report = sudoku_judge::score::score(rows, &settings, |_, _| stop.check())?;
        Ok((
            serde_json::to_string(&report)?,
            report.total.counts.warning(),
        ))
    })
}

/// Each sample's verdict, by the names of its fields.
///
/// A reward mustn't depend on other replies, or on how many boards a reply lists. So only the
/// answers that `are_lists` marks are split, and if all are texts, a doubt is only a warning.
#[pyfunction]
pub fn verdicts<'py>(
    py: Python<'py>,
    answered: Answered,
    are_lists: Option<Vec<bool>>,
    threads: Threads,
) -> PyResult<Bound<'py, PyDict>> {
    let (given, size, notation) = rows_of(answered)?;
    let mut rows: Vec<Row> = room_for(given.len(), 1).map_err(raise)?;
    rows.extend(given);
    let are_replies = rows
        .iter()
        .all(|row| matches!(row.answer, FieldValue::Text(_)))
        && are_lists.is_some();
    for (at, row) in rows.iter_mut().enumerate() {
        if are_lists.as_ref().is_none_or(|marks| marks[at]) {
            row.split_samples(size).map_err(raise)?;
        }
    }
    let rows = Arc::new(rows);
    let first = &rows[..rows.len().min(JUDGING.job)];
    let notation = notation.unwrap_or_else(|| Notation::of(first, size));
    let samples = |(at, row): (i64, &Row)| (0..=row.further.len() as i64).map(move |it| (at, it));
    let (places, numbers): (Vec<_>, Vec<_>) = (0..).zip(&*rows).flat_map(samples).unzip();
    let task = Task {
        rows: rows.len(),
        pace: JUDGING.for_size(size),
        threads,
    };
    let columns = PyDict::new(py);
    if places.len() > rows.len() {
        columns.set_item("row", PyArray1::from_vec(py, places))?;
        columns.set_item("sample", PyArray1::from_vec(py, numbers))?;
    }
    let (mut all, shared) = (Vec::new(), Arc::clone(&rows));
    task.run(
        py,
        move |job: Range<usize>, found: &mut Vec<Verdict>, _| {
            *found = judge(&shared[job], notation, size, &mut Engine::default());
            Ok(())
        },
        |found| append(&mut all, found),
    )?;
    let mut counts = Counts::default();
    all.iter().for_each(|&verdict| counts.add(verdict));
    let doubt = || {
        let doubts = Doubts::of(first, notation, size)?;
        rows.iter().for_each(|row| doubts.see(&row.puzzle));
        doubts.settle(counts)
    };
    let is_low = 2 * counts.solved <= counts.rows && (counts.rows > 1 || !are_replies);
    match is_low.then(|| py.detach(doubt)) {
        Some(Err(doubt)) if are_replies => {
            let warning = py.get_type::<PyUserWarning>();
            PyErr::warn(py, &warning, &CString::new(doubt.to_string())?, 2)?;
        }
        Some(Err(doubt)) => return Err(raise(doubt)),
        _ => {}
    }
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
