//! The size of a puzzle that comes alone.

use sudoku_sizes::Size;

use crate::value::FieldValue;

/// The size that it states, or else the cells show the side. Boxes are then tall only if the stored
/// solution fits no others or, without one, if only they give the puzzle a single solution. What is
/// no board has no size.
pub fn size_of(puzzle: &FieldValue, solution: &FieldValue) -> Option<Size> {
    if let Some(read) = puzzle.fpuzzle() {
        return Some(read.ok()?.rules.size());
    }
    let read = |&size: &Size| Some(puzzle.board(size).ok()?.to_board(size));
    let boards = Vec::from_iter(Size::ALL.iter().filter_map(read));
    let [wide, tall] = boards[..] else {
        return Some(boards.last()?.size());
    };
    let stored = solution.board(wide.size()).ok();
    let suits = |board: sudoku_sizes::Board| match &stored {
        Some(grid) if !grid.contains(&0) => grid.to_board(board.size()).is_grid(),
        _ => board.solve().is_ok(),
    };
    let is_tall = !suits(wide) && suits(tall);
    Some(if is_tall { tall } else { wide }.size())
}
