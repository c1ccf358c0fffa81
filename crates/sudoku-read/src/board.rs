//! The shape of a board, and its cells.

use std::fmt;
use std::num::Wrapping;
use std::ops::Deref;

use smallvec::SmallVec;
use sudoku_core::Puzzle;
use sudoku_sizes::any::AnyBoard;
use sudoku_sizes::{Board, Size};

/// The size of a board and of its boxes, which is 9×9 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(Size);

impl Shape {
    pub(crate) const CLASSIC: Self = Self(Size::Nine);
    pub(crate) const MAX_CELLS: usize = Size::Sixteen.cells();

    /// The size itself. A shape adds the ways to read it.
    pub const fn size(self) -> Size {
        self.0
    }

    /// The number of rows, which is also the largest digit.
    pub const fn side(self) -> usize {
        self.0.side()
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    pub(crate) fn box_rows(self) -> usize {
        self.0.box_rows()
    }

    /// Whether each cell is a digit or a blank. It has no branches, so it compiles to vector code.
    #[inline(always)]
    pub fn allows(self, cells: &[u8]) -> bool {
        cells.iter().fold(0, |largest, &cell| cell.max(largest)) <= self.side() as u8
    }

    /// Whether a digit stands twice in a row, a column or a box.
    pub fn has_clash(self, board: &[u8]) -> bool {
        // With a constant shape, the loops unroll.
        match <&[u8; Self::CLASSIC.cells()]>::try_from(board) {
            Ok(board) if self == Self::CLASSIC => Self::CLASSIC.counts_a_digit_twice(board),
            _ => board.len() == self.cells() && self.counts_a_digit_twice(board),
        }
    }

    /// Each row, column and box sums its cells in a word that has four bits for each digit.
    #[inline(always)]
    fn counts_a_digit_twice(self, board: &[u8]) -> bool {
        const ONE_OF: [u64; 256] = {
            let (mut table, mut digit) = ([0; 256], 1);
            while digit <= 16 {
                table[digit] = 1 << (4 * (digit - 1));
                digit += 1;
            }
            table
        };
        const MORE_THAN_ONE: u64 = 0xeeee_eeee_eeee_eeee;
        let (side, height) = (self.side(), self.box_rows());
        let (mut columns, mut all) = ([Wrapping(0); 16], 0);
        for band in 0..side / height {
            let mut boxes = [Wrapping(0); 16];
            for row in 0..height {
                let (cells, mut sum) =
                    (&board[(band * height + row) * side..][..side], Wrapping(0));
                for (column, &cell) in cells.iter().enumerate() {
                    let one = ONE_OF[usize::from(cell)];
                    sum += one;
                    columns[column] += one;
                    boxes[column / (side / height)] += one;
                }
                all |= sum.0;
            }
            all = boxes[..height].iter().fold(all, |all, sum| all | sum.0);
        }
        // A count of 16 carries over, but such a unit crosses others that hold the digit twice.
        columns[..side].iter().fold(all, |all, sum| all | sum.0) & MORE_THAN_ONE != 0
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
        AnyBoard::from_cells(self)
    }

    /// The same board as a [`Board`]. It panics unless these are the cells of a whole one.
    pub fn to_board(&self) -> Board {
        AnyBoard::from_cells(self)
    }

    /// The size of the board. It panics unless these are the cells of a whole one.
    pub fn size(&self) -> Size {
        let is_own = |size: &&Size| size.cells() == self.len();
        *Size::ALL
            .iter()
            .find(is_own)
            .expect("the reader checks its boards")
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
