//! Gives each row all its samples, which may stand anywhere in the second file.

use std::collections::HashMap;

use anyhow::{Result, bail};
use sudoku_read::{FieldValue, Prediction};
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

/// What a prediction finds its row by: its id, or else the puzzle that it shows.
pub(super) fn name_of(prediction: &Prediction, is_by_id: bool) -> Option<&[u8]> {
    match is_by_id {
        true => keys::plain(&prediction.id).map(str::as_bytes),
        false => prediction.puzzle.as_deref().map(|puzzle| &puzzle[..]),
    }
}

pub(super) fn gather(rows: &mut [Row], all: Vec<Prediction>, is_by_id: bool) -> Result<()> {
    let lengths = differing_lengths(rows.len() as u64, all.len() as u64);
    let mut places: HashMap<Vec<u8>, Vec<usize>> = HashMap::new();
    for (at, row) in rows.iter().enumerate() {
        let id = is_by_id.then(|| id_of(row)).transpose()?;
        let name = id.map_or(&row.puzzle[..], str::as_bytes);
        places.entry(name.to_vec()).or_default().push(at);
    }
    let mut lost = all.iter().filter(|it| is_lost(it)).count();
    for prediction in all.into_iter().filter(|it| !is_lost(it)) {
        let (line, shown) = (prediction.line, prediction.puzzle.as_deref());
        let named = name_of(&prediction, is_by_id).and_then(|name| places.get(name));
        let named = named.into_iter().flatten().copied();
        let fits = |&at: &usize| shown.is_none_or(|own| own.keeps(&rows[at].puzzle));
        let neediest = (named.clone().filter(fits)).min_by_key(|&at| rows[at].answers.len());
        let Some(at) = neediest else {
            let hint = if is_by_id { in_order() } else { String::new() };
            bail!("{lengths}, and the one on line {line} is for none of the rows{hint}");
        };
        let is_other = |other: usize| rows[other].puzzle != rows[at].puzzle;
        if shown.is_none() && !rows[at].answers.is_empty() && named.clone().any(is_other) {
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
