//! The shape of a board, and its cells.

use std::fmt;
use std::ops::Deref;

use smallvec::SmallVec;
use sudoku_core::Puzzle;
use sudoku_sizes::{Board, Rules, Size};

/// A size, with the ways to read its boards. Other crates give a [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(Size);

impl Shape {
    pub(crate) const CLASSIC: Self = Self(Size::Nine);
    pub(crate) const MAX_CELLS: usize = Size::Sixteen.cells();

    pub(crate) const fn size(self) -> Size {
        self.0
    }

    /// The number of rows, which is also the largest digit.
    pub(crate) const fn side(self) -> usize {
        self.0.side()
    }

    /// The number of cells.
    pub(crate) const fn cells(self) -> usize {
        self.side() * self.side()
    }

    pub(crate) fn box_rows(self) -> usize {
        self.0.box_rows()
    }

    /// Whether each cell is a digit or a blank. It has no branches, so it compiles to vector code.
    #[inline(always)]
    pub(crate) fn allows(self, cells: &[u8]) -> bool {
        cells.iter().fold(0, |largest, &cell| cell.max(largest)) <= self.side() as u8
    }

    pub(crate) fn has_clash(self, board: &[u8]) -> bool {
        Rules::new(self.0).are_broken_by(board)
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl From<Size> for Shape {
    fn from(size: Size) -> Self {
        Self(size)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The cells of a board, row by row, with 0 for a blank. Up to 9×9 they need no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells(pub(crate) SmallVec<[u8; Shape::CLASSIC.cells()]>);

impl Cells {
    /// Takes a board that has been checked.
    #[inline(always)]
    pub fn from_cells(cells: &[u8]) -> Self {
        Self(SmallVec::from_slice(cells))
    }

    /// The same board as a [`Puzzle`]. It panics unless the board was read as 9×9.
    pub fn to_puzzle(&self) -> Puzzle {
        self.to_board(Size::Nine)
            .to_puzzle()
            .expect("the board is 9×9")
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

    /// Whether this is `puzzle` with its blanks filled. With fewer clues than a proper puzzle has,
    /// agreement could be chance.
    pub(crate) fn completes(&self, puzzle: &[u8]) -> bool {
        let clues = || puzzle.iter().filter(|&&cell| cell != 0).count();
        self.keeps(puzzle)
            && !self.contains(&0)
            && (self.len() / 5 + 1..self.len()).contains(&clues())
    }

    pub(crate) fn collect(cells: impl Iterator<Item = Option<u8>>) -> Option<Self> {
        cells.collect::<Option<_>>().map(Self)
    }
}

impl Deref for Cells {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}
