//! Values by which rows are matched.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use sudoku_read::parcel::Key;
use sudoku_sizes::{BoardRef, Rules};

/// An id or other name as it is compared. A data frame may have turned 7 into 7.0.
#[inline]
pub(crate) fn plain(name: &Option<String>) -> Option<&str> {
    plain_text(name.as_deref()?)
}

#[inline]
fn plain_text(name: &str) -> Option<&str> {
    let name = name.trim_ascii();
    let whole = (name.strip_suffix(".0")).filter(|whole| whole.parse::<i64>().is_ok());
    Some(whole.unwrap_or(name)).filter(|name| !name.is_empty())
}

/// The hashes of a row's or a prediction's id and puzzle, with 0 for what it lacks.
pub(crate) fn of_partner(id: Option<&str>, cells: Option<&[u8]>, rules: Option<&Rules>) -> Key {
    let puzzle = (cells.is_some() || rules.is_some()).then(|| hash_of((cells, rules)));
    [id.and_then(plain_text).map(hash), puzzle].map(|hash| hash.map_or(0, |it| it | 1))
}

/// Only compared within a run, so it needn't be the same in every release.
pub(crate) fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    hash_of(bytes.as_ref())
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// What a board shares only with its equals. Variants may differ in nothing but their marks.
#[inline]
pub(crate) fn board_hash(board: BoardRef<'_>) -> u64 {
    match board.rules().is_classic() {
        true => hash(board.cells()),
        false => board.fingerprint(),
    }
}

/// What a board shares with its transforms. One with a clash matches only itself, since such boards
/// are the slowest to put in form, and not worth it.
pub(crate) fn class_hash(board: BoardRef<'_>) -> u64 {
    match board.rules().are_broken_by(board.cells()) {
        true => board_hash(board),
        false => board.class_hash(),
    }
}
