//! Which of a record's boards follow its puzzle.
//!
//! Its solution always does. Another board does if no digit of it contradicts the puzzle, since it
//! is then the same Sudoku at some stage. So does a mask of ones and zeros, which keeps its digits.

use sudoku_read::{Cells, Record};

pub(super) fn follows(record: &Record, board: &Cells) -> bool {
    let mut cells = board.iter().zip(record.puzzle.iter());
    *board == record.puzzle
        || record.solution.as_ref() == Some(board)
        || is_mask(board, &record.puzzle)
        || cells.all(|(&a, &b)| a == b || a == 0 || b == 0)
}

/// Whether the board has only ones and zeros, and the puzzle more.
#[inline]
pub(super) fn is_mask(board: &[u8], puzzle: &[u8]) -> bool {
    let is_binary = |cells: &[u8]| cells.iter().all(|&cell| cell <= 1);
    is_binary(board) && !is_binary(puzzle)
}
