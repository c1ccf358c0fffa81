//! The shape of a board, and its cells.

use std::fmt;
use std::ops::Deref;

use smallvec::SmallVec;
use sudoku_core::Puzzle;

/// The size of a board and of its boxes, which is 9×9 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    side: u8,
    box_rows: u8,
}

impl Shape {
    pub(crate) const CLASSIC: Self = Self {
        side: 9,
        box_rows: 3,
    };
    pub(crate) const MAX_CELLS: usize = 256;

    /// Boards with boxes of this height and width, unless those have under 4 or over 16 cells.
    pub fn with_boxes(rows: u8, columns: u8) -> Option<Self> {
        let side = rows.checked_mul(columns)?;
        (4..=16).contains(&side).then_some(Self {
            side,
            box_rows: rows,
        })
    }

    /// The number of rows, which is also the largest digit.
    pub const fn side(self) -> usize {
        self.side as usize
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    pub(crate) fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// Whether each cell is a digit or a blank. It has no branches, so it compiles to vector code.
    #[inline(always)]
    pub fn allows(self, cells: &[u8]) -> bool {
        cells.iter().fold(0, |largest, &cell| cell.max(largest)) <= self.side
    }

    /// Whether a digit stands twice in a row, a column or a box.
    pub fn has_clash(self, board: &[u8]) -> bool {
        let (side, width) = (self.side(), self.side() / self.box_rows());
        // Each holds a bit for every digit seen so far.
        let (mut columns, mut twice) = ([0u32; 16], 0);
        for band in board.chunks(side * self.box_rows()) {
            let mut boxes = [0u32; 16];
            for cells in band.chunks(side) {
                let (mut row, mut in_box, mut left) = (0, 0, width);
                for (&cell, column) in cells.iter().zip(&mut columns) {
                    let bit = 1 << (cell % 32);
                    twice |= bit & (row | *column | boxes[in_box]);
                    (row, *column, boxes[in_box]) = (row | bit, *column | bit, boxes[in_box] | bit);
                    left -= 1;
                    if left == 0 {
                        (in_box, left) = (in_box + 1, width);
                    }
                }
            }
        }
        // Blanks have the lowest bit.
        twice > 1
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.side)
    }
}

/// The cells of a board, row by row, with 0 for a blank. Up to 9×9 they need no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells(pub(crate) SmallVec<[u8; Shape::CLASSIC.cells()]>);

impl Cells {
    /// The same board as a [`Puzzle`]. It panics unless the board was read as 9×9.
    pub fn to_puzzle(&self) -> Puzzle {
        Puzzle::from_cells(self)
    }

    /// Whether this has every clue of `puzzle`.
    pub(crate) fn keeps(&self, puzzle: &[u8]) -> bool {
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

/// What a batch can hold: [`Cells`] of any shape, or [`Puzzle`]s if the shape is 9×9.
pub trait FromCells {
    /// Takes a board that the reader has checked.
    fn from_cells(cells: &[u8]) -> Self;
}

impl FromCells for Cells {
    #[inline(always)]
    fn from_cells(cells: &[u8]) -> Self {
        Self(SmallVec::from_slice(cells))
    }
}

impl FromCells for Puzzle {
    #[inline(always)]
    fn from_cells(cells: &[u8]) -> Self {
        let puzzle = cells
            .try_into()
            .ok()
            .and_then(|cells| Self::new(cells).ok());
        puzzle.expect("only boards that were read as 9×9 are puzzles")
    }
}
