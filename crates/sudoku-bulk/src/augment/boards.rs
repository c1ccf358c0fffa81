//! Which of a record's boards are transformed, and what a user should know about the rest.
//!
//! The puzzle and its solution always are. Another board is if no digit of it contradicts the
//! puzzle, since it is then the same Sudoku at some stage. A mask of ones and zeros is not.

use sudoku_read::{Cells, FieldSpan, Record, Source, find_boards};

use super::prose::{agree, has_words, speaks_of_cells};
use crate::rewrite::members;

/// Our own columns whose values a transform would change.
pub(super) const DERIVED_COLUMNS: [&str; 5] = ["rank", "guesses", "trace", "steps", "search_trace"];

/// The boards to transform, each with its field or key.
pub(super) fn to_transform<'a, At>(
    record: &'a Record,
    puzzle: At,
    solution: Option<At>,
    others: impl Iterator<Item = (At, &'a Cells)>,
) -> Vec<(At, &'a Cells)> {
    let mut boards = Vec::with_capacity(2);
    boards.push((puzzle, &record.puzzle));
    boards.extend(solution.zip(record.solution.as_ref()));
    boards.extend(others.filter(|(_, board)| agree(board, &record.puzzle)));
    boards
}

/// The names of the boards that are only copied.
pub(super) fn unrelated(record: &Record) -> Vec<String> {
    let is_unrelated = |board: &Cells| !agree(board, &record.puzzle);
    match &record.source {
        Some(Source::Fields {
            layout,
            other_boards,
            ..
        }) => {
            let name = |index: usize| match layout.header.as_ref().and_then(|all| all.get(index)) {
                Some(name) => String::from_utf8_lossy(name).into_owned(),
                None => format!("column {}", index + 1),
            };
            let boards = other_boards.iter().filter(|(_, board)| is_unrelated(board));
            boards.map(|&(place, _)| name(first_field(place))).collect()
        }
        Some(Source::Json { other_boards, .. }) => {
            let boards = other_boards.iter().filter(|(_, board)| is_unrelated(board));
            boards.map(|(key, _)| key.clone()).collect()
        }
        None => Vec::new(),
    }
}

/// The names of the columns that should change with the boards, but are only copied.
pub(super) fn derived(record: &Record) -> Vec<String> {
    let columns = match &record.source {
        Some(Source::Fields { layout, fields, .. }) => {
            let names = layout
                .header
                .iter()
                .flatten()
                .map(|name| String::from_utf8_lossy(name).into_owned());
            names.zip(fields.iter().map(Vec::as_slice)).collect()
        }
        Some(Source::Json { object, .. }) => {
            let members = members(object).into_iter().flatten();
            members
                .map(|(key, value)| (key, value.get().as_bytes()))
                .collect()
        }
        None => Vec::new(),
    };
    let size = record.puzzle.size();
    let is_derived = |(name, value): &(String, &[u8])| {
        let text = String::from_utf8_lossy(value);
        let is_reasoning =
            || speaks_of_cells(&text, size) && find_boards(&text, size.into()).is_empty();
        DERIVED_COLUMNS.contains(&name.as_str()) || (has_words(value, size) && is_reasoning())
    };
    columns
        .into_iter()
        .filter(is_derived)
        .map(|(name, _)| name)
        .collect()
}

pub(super) fn first_field(place: FieldSpan) -> usize {
    let (FieldSpan::Field(first) | FieldSpan::Cells(first)) = place;
    first
}
