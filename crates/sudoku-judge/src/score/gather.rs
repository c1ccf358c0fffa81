//! Gives each row all its samples, which may stand anywhere in the second file.

use std::collections::HashMap;
use std::iter;

use anyhow::{Result, bail};
use sudoku_read::{FieldValue, Prediction};
use sudoku_sizes::Rules;
use sudoku_support::count;
use sudoku_support::spelling::option;

use super::row::Row;
use crate::keys;

pub(super) fn differing_lengths(rows: u64, predictions: u64) -> String {
    let (rows, predictions) = (count::of(rows, "row"), count::of(predictions, "prediction"));
    format!("the files differ in length: {rows}, but {predictions}")
}

pub(super) fn in_order() -> String {
    format!("; to match the rows in order, use {}", option("ignore-ids"))
}

pub(super) fn id_of(row: &Row) -> Result<&str> {
    match keys::plain(&row.id) {
        Some(id) => Ok(id),
        None => bail!("row {} of the dataset has no id{}", row.number, in_order()),
    }
}

/// Whether a line is so damaged that it only stands for some row's answer.
pub(super) fn is_lost(it: &Prediction) -> bool {
    keys::plain(&it.id).is_none() && it.puzzle.is_none() && it.value.text().trim().is_empty()
}

/// Whether all that a prediction shows of its puzzle agrees with a row's. A chat of several turns may
/// show it partly filled.
#[inline]
pub(super) fn may_be_for(prediction: &Prediction, row: &Row) -> bool {
    (prediction.puzzle.as_ref()).is_none_or(|own| own.keeps(&row.puzzle))
        && (prediction.rules.is_none() || prediction.rules == row.rules)
}

/// An id, or else a puzzle's cells and any marks.
type Name<'a> = (&'a [u8], Option<&'a Rules>);

/// What a prediction finds its row by: its id, or else the puzzle that it shows.
pub(super) fn name_of(prediction: &Prediction, is_by_id: bool) -> Option<Name<'_>> {
    Some(match is_by_id {
        true => (keys::plain(&prediction.id)?.as_bytes(), None),
        false => (
            &prediction.puzzle.as_deref()?[..],
            prediction.rules.as_ref(),
        ),
    })
}

/// The rows that go by a name.
#[derive(Default)]
struct Named {
    places: Vec<usize>,
    /// Whether they differ in their cells, and whether in their marks.
    differ: [bool; 2],
}

/// A variant goes by its bare cells too, which may be all that a prediction shows.
fn by_name(rows: &[Row], is_by_id: bool) -> Result<HashMap<u64, Named>> {
    let mut all = HashMap::<_, Named>::new();
    for (at, row) in rows.iter().enumerate() {
        let id = is_by_id.then(|| id_of(row)).transpose()?;
        let bare = (id.map_or(&row.puzzle[..], str::as_bytes), None);
        let marked = (row.rules.as_ref().filter(|_| !is_by_id)).map(|it| (bare.0, Some(it)));
        for name in iter::once(bare).chain(marked) {
            let named = all.entry(keys::hash_of(name)).or_default();
            named.places.push(at);
            let first = &rows[named.places[0]];
            named.differ[0] |= first.puzzle != row.puzzle;
            named.differ[1] |= first.rules != row.rules;
        }
    }
    Ok(all)
}

pub(super) fn gather(rows: &mut [Row], all: Vec<Prediction>, is_by_id: bool) -> Result<()> {
    let lengths = differing_lengths(rows.len() as u64, all.len() as u64);
    let (names, nobody) = (by_name(rows, is_by_id)?, Named::default());
    let mut lost = all.iter().filter(|it| is_lost(it)).count();
    for prediction in all.into_iter().filter(|it| !is_lost(it)) {
        let (line, name) = (prediction.line, name_of(&prediction, is_by_id));
        let named = name.and_then(|name| names.get(&keys::hash_of(name)));
        let Named { places, differ } = named.unwrap_or(&nobody);
        let lacks_marks = differ[1] && prediction.rules.is_none();
        if lacks_marks && !is_by_id {
            bail!(
                "{lengths}, and the one on line {line} shows only givens that several variants \
                 share; give the predictions ids, or the column fpuzzles"
            );
        }
        let fitting = (places.iter().copied()).filter(|&at| may_be_for(&prediction, &rows[at]));
        let Some(at) = fitting.min_by_key(|&at| rows[at].answers.len()) else {
            let hint = if is_by_id { in_order() } else { String::new() };
            bail!("{lengths}, and the one on line {line} is for none of the rows{hint}");
        };
        let is_in_doubt = lacks_marks || (differ[0] && prediction.puzzle.is_none());
        if is_in_doubt && !rows[at].answers.is_empty() {
            bail!("{lengths}, and the one on line {line} has an id that several puzzles share");
        }
        rows[at].answers.push(prediction.value);
    }
    // Each damaged line stands for a sample that a row lacks, first in the rows that have none.
    let most = rows.iter().map(|row| row.answers.len()).max().unwrap_or(0);
    for wanted in [1, most] {
        for Row { answers, .. } in &mut *rows {
            let added = wanted.saturating_sub(answers.len()).min(lost);
            answers.resize(answers.len() + added, FieldValue::Text(String::new()));
            lost -= added;
        }
    }
    match rows.iter().find(|row| row.answers.is_empty()) {
        Some(row) => bail!("no prediction is for row {} of the dataset", row.number),
        None => Ok(()),
    }
}
