//! The `sudoku` crate, which is the usual baseline.

use sudoku::{Sudoku, Symmetry};
use sudoku_cli::bench::Case;
use sudoku_core::Puzzle;

use crate::comparison::over;

pub const CRATE: &str = "sudoku crate";

pub fn board(puzzle: &Puzzle) -> Sudoku {
    Sudoku::from_bytes(*puzzle.digits()).expect("digits up to 9")
}

/// The number of solutions, up to two.
pub fn count(puzzle: &Puzzle) -> u64 {
    board(puzzle).solutions_count_up_to(2) as u64
}

/// Its puzzles are already parsed, and it prints nothing.
pub fn solving(name: &str, puzzles: &[Puzzle]) -> Case {
    let boards = puzzles.iter().map(board).collect();
    over(name, boards, |board| board.is_uniquely_solvable()).baseline()
}

/// Makes minimal puzzles.
pub fn generating(name: &str) -> Case {
    Case::function(name, 1, || Sudoku::generate_with_symmetry(Symmetry::None)).baseline()
}
