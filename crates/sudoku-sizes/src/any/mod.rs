//! One interface to `Board` and to core's faster `Puzzle`, so that a program can be written once
//! and lose no speed at 9×9. It is no part of the promised API.

mod board;
mod interface;
mod puzzle;

pub use crate::Unsolved;
pub use interface::{AnyBoard, Solution, Solver};
pub use sudoku_core::Puzzle as Classic;

/// Evaluates `$body` with `$board` as the best [`AnyBoard`] for a size.
#[macro_export]
#[doc(hidden)]
macro_rules! with_board_type {
    ($size:expr, $board:ident => $body:expr) => {
        if $size == $crate::Size::Nine {
            type $board = $crate::any::Classic;
            $body
        } else {
            type $board = $crate::Board;
            $body
        }
    };
}
