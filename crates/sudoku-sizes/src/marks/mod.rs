//! A board's candidates, laid out for vectors.
//!
//! A cell is 16 bits, one for each digit, and a filled cell keeps its digit as its one candidate.
//! There is a vector for each **spot** of a box, and a lane for each box. At 6×6:
//!
//! ```text
//!     spots              lanes
//! 0 1 2 | 0 1 2       0 | 1   (2) (3)
//! 3 4 5 | 3 4 5         |
//! ------+------      ---+---
//! 0 1 2 | 0 1 2       4 | 5   (6) (7)
//! 3 4 5 | 3 4 5         |
//! ------+------      ---+---
//! 0 1 2 | 0 1 2       8 | 9  (10) (11)
//! 3 4 5 | 3 4 5         |
//! ```
//!
//! Every size has room for four bands and four stacks, and lanes without a box stay empty. So most
//! of a house is tallied by combining whole vectors, and the rest by two exchanges of lanes.

/// Runs `$body` for each spot of a box of `N` cells in `H` rows. Two short loops are unrolled where
/// one long one is not, which keeps the vectors in registers.
macro_rules! each_spot {
    ($spot:ident, $row:ident, $column:ident => $body:block) => {
        for $row in 0..H {
            for $column in 0..N / H {
                let $spot = $row * (N / H) + $column;
                $body
            }
        }
    };
}

mod branch;
mod houses;
mod singles;
#[cfg(test)]
mod tests;

pub(crate) use branch::Weights;

use crate::{Board, Size};

/// Evaluates `$body` with `$marks` as the type of [`Marks`] for a size.
macro_rules! with_marks {
    ($size:expr, $marks:ident => $body:expr) => {
        $crate::marks::with_marks!($size, $marks, $body, Four, Six, SixTall, Nine, Twelve, TwelveTall, Sixteen)
    };
    ($size:expr, $marks:ident, $body:expr, $($name:ident),*) => {
        match $size {
            $($crate::Size::$name => {
                type $marks = $crate::marks::Marks<{ $crate::Size::$name.side() }, { $crate::Size::$name.box_rows() }>;
                $body
            })*
        }
    };
}
pub(crate) use with_marks;

/// The most bands or stacks that a board has.
const MOST_BLOCKS: usize = 4;
const LANES: usize = MOST_BLOCKS * MOST_BLOCKS;

/// Some digits, with bit 0 for the digit 1.
pub(crate) type Digits = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Dead,
    Stuck,
    Solved,
}

/// A word for each cell of a board of side `N`, whose boxes have `H` rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Marks<const N: usize, const H: usize>([[Digits; LANES]; N]);

impl<const N: usize, const H: usize> Marks<N, H> {
    const SIZE: Size = {
        let mut place = 0;
        while Size::ALL[place].side() != N || Size::ALL[place].box_rows() != H {
            place += 1;
        }
        Size::ALL[place]
    };
    const W: usize = N / H;

    /// For each cell in reading order, its spot times [`LANES`] plus its lane.
    const PLACES: [u8; 256] = {
        let (mut places, mut cell) = ([0; 256], 0);
        while cell < N * N {
            let (row, column) = (cell / N, cell % N);
            let spot = row % H * Self::W + column % Self::W;
            places[cell] = (spot * LANES + row / H * MOST_BLOCKS + column / Self::W) as u8;
            cell += 1;
        }
        places
    };

    pub(crate) const ALL_DIGITS: Digits = Digits::MAX >> (16 - N);
    pub(crate) const NONE: Self = Self([[0; LANES]; N]);

    /// The board without clues.
    const OPEN: Self = {
        let (mut open, mut cell) = (Self::NONE, 0);
        while cell < N * N {
            open.set(cell, Self::ALL_DIGITS);
            cell += 1;
        }
        open
    };

    /// The clues of a board, and every digit in its blanks.
    pub(crate) fn of(board: &Board) -> Self {
        let mut marks = Self::NONE;
        for (cell, &digit) in board.cells[..N * N].iter().enumerate() {
            let clue = ((1u32 << (digit % 32)) >> 1) as Digits;
            marks.set(cell, if digit == 0 { Self::ALL_DIGITS } else { clue });
        }
        marks
    }

    /// The grid of a solved board.
    pub(crate) fn grid(&self) -> Board {
        let mut grid = Board::empty(Self::SIZE);
        for (cell, digit) in grid.cells[..N * N].iter_mut().enumerate() {
            *digit = self.get(cell).trailing_zeros() as u8 + 1;
        }
        grid
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: usize) -> Digits {
        self.0.as_flattened()[usize::from(Self::PLACES[cell])]
    }

    #[inline(always)]
    pub(crate) const fn set(&mut self, cell: usize, digits: Digits) {
        self.0.as_flattened_mut()[Self::PLACES[cell] as usize] = digits;
    }

    /// The board on which a cell has these candidates instead.
    #[inline(always)]
    pub(crate) fn with(mut self, cell: usize, digits: Digits) -> Self {
        self.set(cell, digits);
        self
    }

    /// Adds the cells of `other` that have one candidate.
    pub(crate) fn add_filled(&mut self, other: &Self) {
        let others = other.0.as_flattened();
        for (own, &digits) in self.0.as_flattened_mut().iter_mut().zip(others) {
            let is_filled = digits & digits.wrapping_sub(1) == 0;
            *own |= if is_filled { digits } else { 0 };
        }
    }
}
