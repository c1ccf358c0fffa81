//! The cells of a board.

use std::ops::Deref;

use smallvec::SmallVec;
use sudoku_core::Puzzle;
use sudoku_sizes::{Board, Rules, Size};

pub(crate) const MAX_CELLS: usize = Size::Sixteen.cells();

/// The cells of a board, row by row, with 0 for a blank. Up to 9×9 they need no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells(pub(crate) SmallVec<[u8; Size::Nine.cells()]>);

impl Cells {
    /// Takes a board that has been checked.
    #[inline(always)]
    pub fn from_cells(cells: &[u8]) -> Self {
        Self(SmallVec::from_slice(cells))
    }

    /// The same board as a [`Puzzle`]. It panics unless the board was read as 9×9.
    pub fn to_puzzle(&self) -> Puzzle {
        (self.to_board(Size::Nine).to_puzzle()).expect("the board is 9×9")
    }

    /// The same board as a [`Board`]. It panics unless it was read at this size.
    pub fn to_board(&self, size: Size) -> Board {
        Board::new(size, self).expect("the reader checks its boards")
    }

    /// Whether this has every clue of `puzzle`.
    pub fn keeps(&self, puzzle: &[u8]) -> bool {
        let mut cells = puzzle.iter().zip(self.iter());
        cells.all(|(&clue, &digit)| clue == 0 || clue == digit)
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.contains(&0)
    }

    pub(crate) fn clues(&self) -> usize {
        self.iter().filter(|&&cell| cell != 0).count()
    }

    /// Whether this has the clues of `puzzle` and more. With fewer clues than a proper puzzle has,
    /// agreement could be chance.
    pub(crate) fn advances(&self, puzzle: &Self) -> bool {
        self.keeps(puzzle) && (self.len() / 5 + 1..self.clues()).contains(&puzzle.clues())
    }

    pub(crate) fn completes(&self, puzzle: &Self) -> bool {
        self.is_full() && self.advances(puzzle)
    }
}

impl FromIterator<u8> for Cells {
    fn from_iter<Items: IntoIterator<Item = u8>>(cells: Items) -> Self {
        Self(cells.into_iter().collect())
    }
}

impl Deref for Cells {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// Whether each cell is a digit or a blank. It has no branches, so it compiles to vector code.
#[inline(always)]
pub(crate) fn are_cells(cells: &[u8], size: Size) -> bool {
    cells.iter().fold(0, |largest, &cell| cell.max(largest)) <= size.side() as u8
}

pub(crate) fn has_clash(board: &[u8], size: Size) -> bool {
    Rules::new(size).are_broken_by(board)
}

/// Whether a row or a column has a digit twice, which no variant allows.
pub(crate) fn has_clash_in_lines(board: &[u8], size: Size) -> bool {
    let side = size.side();
    let repeats = |first: usize, step: usize| {
        let digits = (0..side)
            .map(|at| board[first + at * step])
            .filter(|&it| it != 0);
        let set = digits.clone().fold(0u32, |set, it| set | 1 << it);
        set.count_ones() as usize != digits.count()
    };
    (0..side).any(|line| repeats(line * side, 1) || repeats(line, side))
}
