//! The board of a game.

use alloc::sync::Arc;
use core::fmt;

use sudoku_core::Puzzle;

use super::layout::Layout;
use crate::{Board, BoardRef, Rules, Size};

/// A board that owns its rules, with any marks. It is made from a [`BoardRef`], or from a [`Board`]
/// if the rules are classic, and prints as its cells.
#[derive(Clone)]
pub struct RuledBoard {
    rules: Rules,
    pub(super) digits: Board,
    pub(super) layout: Arc<Layout>,
}

impl RuledBoard {
    /// The same board, to solve, draw or write.
    pub fn view(&self) -> BoardRef<'_> {
        BoardRef::new(&self.rules, self.cells())
    }

    /// Its size and marks.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.rules.size()
    }

    /// The cells, row by row, with 0 for a blank.
    pub fn cells(&self) -> &[u8] {
        self.digits.cells()
    }

    /// The same board in core's type, if Sudoku Explainer's steps hold for it.
    pub(super) fn rated(&self) -> Option<Puzzle> {
        self.view().for_rating().ok()
    }
}

impl From<BoardRef<'_>> for RuledBoard {
    fn from(board: BoardRef<'_>) -> Self {
        Self {
            rules: board.rules().clone(),
            digits: board.to_board(),
            layout: Layout::new(board.rules()).into(),
        }
    }
}

impl From<Board> for RuledBoard {
    fn from(board: Board) -> Self {
        BoardRef::new(&board.size().into(), board.cells()).into()
    }
}

impl PartialEq for RuledBoard {
    fn eq(&self, other: &Self) -> bool {
        self.digits == other.digits && self.rules == other.rules
    }
}

impl Eq for RuledBoard {}

impl fmt::Display for RuledBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits.fmt(f)
    }
}

impl fmt::Debug for RuledBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RuledBoard({self}, {:?})", self.rules)
    }
}
