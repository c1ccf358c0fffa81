//! What the two ways of pairing rows with predictions share.

use sudoku_read::Prediction;
use sudoku_support::count;
use sudoku_support::spelling::option;

use crate::keys;

pub(super) fn differing_lengths(rows: u64, predictions: u64) -> String {
    let (rows, predictions) = (count::of(rows, "row"), count::of(predictions, "prediction"));
    format!("the files differ in length: {rows}, but {predictions}")
}

pub(super) fn in_order() -> String {
    format!("; to match the rows in order, use {}", option("ignore-ids"))
}

pub(super) fn is_empty(prediction: &Prediction) -> bool {
    key(&prediction.id).is_none()
        && prediction.puzzle.is_none()
        && prediction.value.text().trim().is_empty()
}

pub(super) fn key(id: &Option<String>) -> Option<&str> {
    keys::plain(id.as_deref()?)
}
