//! Which of a record's boards are transformed, and what a user should know about the rest.
//!
//! The puzzle and its solution always are. Another board is if no digit of it contradicts the
//! puzzle, since it is then the same Sudoku at some stage. A mask of ones and zeros is not.

use sudoku_core::Puzzle;
use sudoku_read::{Cells, FieldSpan, Record, Source};

/// Our own columns whose values a transform would change.
const DERIVED_COLUMNS: [&str; 5] = ["rank", "guesses", "trace", "steps", "search_trace"];

/// The boards to transform, each with its field or key.
pub(super) fn to_transform<'a, At>(
    record: &Record,
    puzzle: At,
    solution: Option<At>,
    others: impl Iterator<Item = (At, &'a Cells)>,
) -> Vec<(At, Puzzle)> {
    let mut boards = vec![(puzzle, record.puzzle.to_puzzle())];
    boards.extend(solution.zip(record.solution.as_ref().map(Cells::to_puzzle)));
    let others = others.filter(|(_, board)| agree(board, &record.puzzle));
    boards.extend(others.map(|(at, board)| (at, board.to_puzzle())));
    boards
}

/// Whether a board that stands among words is transformed with the record's own.
pub(super) fn belongs_to(record: &Record, board: &Cells) -> bool {
    agree(board, &record.puzzle) || record.solution.as_ref() == Some(board)
}

fn agree(a: &[u8], b: &[u8]) -> bool {
    let mut cells = a.iter().zip(b);
    cells.all(|(&a, &b)| a == b || a == 0 || b == 0)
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
pub(super) fn derived(record: &Record) -> impl Iterator<Item = String> {
    let is_there = |name: &&str| match &record.source {
        Some(Source::Fields { layout, .. }) => layout
            .header
            .iter()
            .flatten()
            .any(|other| other == name.as_bytes()),
        Some(Source::Json { object, .. }) => object.contains(&format!("\"{name}\":")),
        None => false,
    };
    DERIVED_COLUMNS
        .into_iter()
        .filter(is_there)
        .map(str::to_owned)
}

pub(super) fn first_field(place: FieldSpan) -> usize {
    let (FieldSpan::Field(first) | FieldSpan::Cells(first)) = place;
    first
}
