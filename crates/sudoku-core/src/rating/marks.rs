//! Sets of candidates.

use core::{array, ops};

use super::cells::{Bits, Cells, Nine};

/// A set of candidates: for each digit, the cells where it is marked.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks(pub [Cells; 9]);

impl Marks {
    pub const NONE: Self = Self([0; 9]);

    /// Each of `digits` in each of `cells`.
    #[inline]
    pub fn of(digits: Nine, cells: Cells) -> Self {
        let mut marks = Self::NONE;
        for (digit, marked) in marks.0.iter_mut().enumerate() {
            *marked = if digits.has(digit) { cells } else { 0 };
        }
        marks
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells() == 0
    }

    /// The cells that have a mark.
    #[inline]
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(0, |all, cells| all | cells)
    }

    /// The digits marked in a cell.
    pub fn at(&self, cell: usize) -> Nine {
        (0..9).fold(0, |digits, digit| {
            digits | Nine::from(self[digit].has(cell)) << digit
        })
    }

    /// Each mark as its cell and digit, in reading order.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        let in_cell = move |cell| self.at(cell).ones().map(move |digit| (cell, digit));
        self.cells().ones().flat_map(in_cell)
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(array::from_fn(|digit| self[digit] & !other[digit]))
    }
}

impl ops::Index<usize> for Marks {
    type Output = Cells;

    #[inline]
    fn index(&self, digit: usize) -> &Cells {
        &self.0[digit]
    }
}

impl ops::IndexMut<usize> for Marks {
    #[inline]
    fn index_mut(&mut self, digit: usize) -> &mut Cells {
        &mut self.0[digit]
    }
}

impl ops::BitAnd for Marks {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|digit| self[digit] & other[digit]))
    }
}

impl ops::BitOr for Marks {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|digit| self[digit] | other[digit]))
    }
}

impl ops::BitXor for Marks {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|digit| self[digit] ^ other[digit]))
    }
}

/// The argument behind intersections, sets and fish: some cells or houses (the base) need as many
/// digits as some others (the cover) have room for, and all their candidates lie in the cover.
/// So the rest of the cover is false.
pub struct Lock {
    /// Every mark that the base could have on an empty board.
    pub base: Marks,
    /// Every mark that the cover could have.
    pub cover: Marks,
}

impl Lock {
    #[inline]
    pub fn excluded(&self) -> Marks {
        self.cover.without(self.base)
    }
}
