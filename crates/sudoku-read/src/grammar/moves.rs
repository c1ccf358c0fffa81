//! The moves that a reply makes in a game.

use sudoku_sizes::Size;

use super::answer::{answer_in, with_answer};
use super::placements::Placements;

/// The row, column and digit of each move, in order. They count from 1, and may be off the board.
///
/// They are read where [`answer_in`] reads. A full board is its digits in reading order. Otherwise
/// they are the placements, such as `r1c2: 5`, and without any the digits of a board with blanks.
pub fn moves_in(text: &str, size: Size) -> Vec<[u8; 3]> {
    let board = answer_in(text, size).unwrap_or_default();
    if board.is_empty() || !board.is_full() {
        let placed = with_answer(text, |answer| meant(Placements::new(answer, size)));
        if !placed.is_empty() {
            return placed;
        }
    }
    let rows = (1..).zip(board.chunks(size.side()));
    let cells = rows.flat_map(|(row, digits)| (1..).zip(digits).map(move |it| [row, it.0, *it.1]));
    cells.filter(|&[_, _, digit]| digit != 0).collect()
}

/// A list is meant whole. Among other words a writer may change their mind, so there the last word
/// on a cell counts.
fn meant(placements: Placements) -> Vec<[u8; 3]> {
    let mut list = placements.list;
    if placements.is_scattered {
        let mut named = std::collections::BTreeSet::new();
        list.reverse();
        list.retain(|&[row, column, _]| named.insert((row, column)));
        list.reverse();
    }
    list
}
