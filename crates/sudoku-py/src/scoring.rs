//! A model's answers, judged in all or row by row.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use sudoku_judge::score::{self, AnswersIn, Counts, Dataset, Doubts, Join, Judge};
use sudoku_judge::score::{Rewarder, Row, Rows, Settings, Verdict};
use sudoku_judge::thoughts::{parse_tag, with_usual_tags};
use sudoku_read::{ArrayForm, Cells, FieldValue, Prediction};
use sudoku_sizes::{Engine, Size};

use crate::boards::Fields;
use crate::failure::{Raising, append, room_for};
use crate::keywords;
use crate::table::{Table, sound_records};
use crate::work::{Pace, Stop, Threads, watched};

const JUDGING: Pace = Pace {
    job: score::JOB_ROWS,
    worth_a_thread: 256,
    brief: 256,
};

/// A table of puzzles, and the name of their size; an answer for each, with the sizes of one if
/// they come as an array; and `numbers=` with `reasoning_tag=`.
type Answered = (Table, String, Fields, Option<Vec<usize>>, Reading);
type Reading = (Option<String>, Option<String>);

fn rows_of(
    (table, size, Fields(answers), sizes, (numbers, reasoning_tag)): Answered,
    by: Option<String>,
) -> Result<(impl Rows, Settings)> {
    let size = keywords::size(&size)?;
    let form = sizes.map(|sizes| {
        let first = answers.iter().filter_map(|answer| answer.numbers(size));
        let first = Vec::from_iter(first.take(ArrayForm::SAMPLE).flat_map(|it| it.to_vec()));
        let form = ArrayForm::of(&sizes, &first, size);
        form.map_err(|why| anyhow!("the array can't be read as boards: {why}"))
    });
    let form = form.transpose()?;
    let predictions = (1..).zip(answers).map(move |answer| match (form, answer) {
        (Some(form), (line, FieldValue::Numbers(it))) => Ok(Prediction::new(form.value(&it), line)),
        (_, (line, answer)) => Ok(Prediction::new(answer, line)),
    });
    let mut dataset = Dataset::new(size, by.as_deref(), AnswersIn::Predictions(&[]));
    dataset.records = sound_records(table, &dataset.options)?;
    let settings = Settings {
        size,
        notation: numbers.as_deref().map(keywords::numbers).transpose()?,
        reasoning_tag,
        by,
        ..Settings::default()
    };
    Ok((Join::new(dataset, predictions.fuse(), true)?, settings))
}

/// The text of `score --json`, and any warnings.
#[pyfunction(name = "score")]
pub fn report(
    py: Python<'_>,
    answered: Answered,
    against: Option<Answered>,
    by: Option<String>,
    k: Vec<String>,
    threads: Threads,
) -> Raising<(String, Vec<String>)> {
    let k = k.iter().map(|k| keywords::read("k", k, score::parse_k));
    let (k, is_compared) = (k.collect::<Result<Vec<_>>>()?, against.is_some());
    let report = watched(py, move |stop| {
        let score = |answered| {
            let (mut rows, settings) = rows_of(answered, by.clone())?;
            let (k, threads) = (k.clone(), threads.get());
            let settings = Settings {
                k,
                is_compared,
                drops_rows: true,
                threads,
                ..settings
            };
            score::score(&mut rows, &settings, |_, _| stop.check())
        };
        let mut report = score(answered)?;
        if let Some(theirs) = against {
            report.compare(score(theirs).context("in against=")?)?;
        }
        Ok(report)
    })?;
    let ours = report.total.counts.warning().map(str::to_owned);
    let theirs = (report.total.against.as_ref()).and_then(|it| it.score.counts.warning());
    let warnings = ours
        .into_iter()
        .chain(theirs.map(|it| format!("in against=, {it}")));
    Ok((serde_json::to_string(&report)?, warnings.collect()))
}

/// A reward mustn't depend on how many boards a reply lists. So of a list of answers, only those
/// that `are_lists` marks are split into samples.
fn split_rows(answered: Answered, are_lists: Option<Vec<bool>>) -> Result<(Vec<Row>, Judge, Size)> {
    let mut rows = room_for(answered.2.0.len(), 1)?;
    let (mut given, settings) = rows_of(answered, None)?;
    let Settings { size, notation, .. } = settings;
    given.add_rest(&mut rows)?;
    for (at, row) in rows.iter_mut().enumerate() {
        row.rename_thoughts(settings.reasoning_tag.as_deref());
        if are_lists.as_ref().is_none_or(|marks| marks[at]) {
            row.split_samples(size)?;
        }
    }
    let judge = Judge::new(&rows[..rows.len().min(score::JOB_ROWS)], size, notation);
    Ok((rows, judge, size))
}

/// The cells of each sample's board, which are zeros if it has none, and each row's number of samples.
#[pyfunction]
pub fn boards_read(
    py: Python<'_>,
    answered: Answered,
    are_lists: Option<Vec<bool>>,
    has_puzzles: bool,
) -> Raising<(Bound<'_, PyArray1<u8>>, Vec<usize>)> {
    let (cells, samples) = watched(py, move |stop| {
        let (mut rows, judge, size) = split_rows(answered, are_lists)?;
        if !has_puzzles {
            rows.iter_mut()
                .for_each(|row| row.puzzle = Cells::default());
        }
        let (mut cells, none) = (Vec::new(), vec![0; size.cells()]);
        for (row, _, answer) in Row::samples(&rows) {
            stop.check()?;
            append(
                &mut cells,
                judge.board(row, answer).as_deref().unwrap_or(&none),
            )?;
        }
        Ok((cells, rows.iter().map(|row| row.answers.len()).collect()))
    })?;
    Ok((cells.into_pyarray(py), samples))
}

/// Refuses what is no name for tags of thoughts.
#[pyfunction]
pub fn checked_tag(name: Option<&str>) -> Raising<Option<String>> {
    let checked = name.map(|name| keywords::read("reasoning-tag", name, parse_tag));
    Ok(checked.transpose()?)
}

/// The tag inside which a reply to this prompt starts, or nothing.
#[pyfunction]
pub fn tag_left_open(prompt: Bound<'_, PyString>, is_own: bool, tag: Option<&str>) -> &'static str {
    let prompt = with_usual_tags(&prompt.to_string_lossy(), tag);
    sudoku_read::tag_left_open(&prompt, is_own).unwrap_or_default()
}

/// What a reply earns: for being solved, and for its blanks.
#[pyfunction]
pub fn rewards(
    py: Python<'_>,
    boards: (String, String),
    reply: Bound<'_, PyString>,
    size: Option<String>,
    reasoning_tag: Option<String>,
) -> Raising<(f64, f64)> {
    let size = size.as_deref().map(keywords::size).transpose()?;
    let rewarder = Rewarder {
        size,
        reasoning_tag,
    };
    let ([puzzle, solution], reply) = (
        [boards.0, boards.1].map(FieldValue::Text),
        reply.to_string_lossy(),
    );
    let reward =
        py.detach(|| rewarder.reward(&puzzle, &solution, &reply, &mut Engine::default()))?;
    Ok((reward.solved, reward.blanks))
}

/// Each sample's verdict, by the names of its fields, and what seems amiss with the answers.
#[pyfunction]
pub fn verdicts(
    py: Python<'_>,
    answered: Answered,
    are_lists: Option<Vec<bool>>,
    threads: Threads,
) -> Raising<(Bound<'_, PyDict>, Option<String>)> {
    let (rows, judge, size) = split_rows(answered, are_lists)?;
    let (rows, mut all) = (Arc::new(rows), Vec::new());
    let first = &rows[..rows.len().min(score::JOB_ROWS)];
    let shared = (judge.clone(), Arc::clone(&rows));
    let work = move |job: Range<usize>, found: &mut Vec<Verdict>, _: &Stop| {
        *found = shared.0.verdicts(&shared.1[job], &mut Engine::default());
        Ok(())
    };
    let own = rows.iter().find_map(|row| row.rules.clone());
    let pace = JUDGING.for_rules(&own.unwrap_or(size.into()));
    pace.run(py, rows.len(), threads, work, |it| append(&mut all, it))?;
    let doubt = py.detach(|| {
        let mut doubts = Doubts::of(first, &all, &judge)?;
        doubts.see(&rows);
        doubts.settle(Counts::of(&all))
    });

    let columns = PyDict::new(py);
    if all.len() > rows.len() {
        let places = Row::samples(&rows).map(|(row, at, _)| (row.number as i64 - 1, at as i64));
        let (rows, samples) = places.unzip();
        columns.set_item("row", PyArray1::from_vec(py, rows))?;
        columns.set_item("sample", PyArray1::from_vec(py, samples))?;
    }
    let flags = |get: fn(&Verdict) -> bool| PyArray1::from_iter(py, all.iter().map(get));
    let counts = |get: fn(&Verdict) -> i64| PyArray1::from_iter(py, all.iter().map(get));
    columns.set_item("solved", flags(|it| it.solved))?;
    columns.set_item("malformed", flags(|it| it.malformed))?;
    columns.set_item("changed_clues", flags(|it| it.changed_clues))?;
    columns.set_item("broken_rules", flags(|it| it.broken_rules))?;
    columns.set_item("blanks", counts(|it| it.blanks.into()))?;
    columns.set_item("right_blanks", counts(|it| it.right_blanks.into()))?;
    Ok((columns, doubt.err().map(|doubt| doubt.to_string())))
}
