//! The solution, as a short cut to where the steps are. It never decides what they are.
//!
//! A group has one true member, so a false candidate, or **rival**, competes with one in each of
//! its four groups.

use alloc::vec::Vec;

use super::cells::{Bits, House, seats};
use super::marks::Marks;
use super::position::Position;
use crate::{Grid, Puzzle};

/// A set of the puzzle's blanks, which are numbered in reading order and also stand for their true
/// candidates. A puzzle with one solution has at most 64.
pub type Blanks = u64;

/// The blanks whose true candidates a rival competes with: in its cell, box, row and column.
pub type Against = [u8; 4];

/// A blank as an index that needs no bounds check.
#[inline(always)]
pub fn at(blank: u8) -> usize {
    usize::from(blank % 64)
}

#[derive(Clone, Copy)]
pub struct Rival {
    pub against: Against,
    pub cell: u8,
    pub digit: u8,
}

#[derive(Clone)]
pub struct Truth {
    /// The true candidates.
    pub marks: Marks,
    digits: [u8; 81],
    /// The cell of each digit in each house.
    homes: [[u8; 27]; 9],
    /// The number of each cell that is blank in the puzzle.
    blanks: [u8; 81],
}

impl Truth {
    /// `solution` must be the puzzle's only one.
    pub fn new(puzzle: &Puzzle, solution: &Grid) -> Self {
        let mut truth = Self {
            marks: Marks::NONE,
            digits: solution.0,
            homes: [[0; 27]; 9],
            blanks: [0; 81],
        };
        let mut blanks = 0;
        for (cell, &clue) in puzzle.digits().iter().enumerate() {
            truth.digits[cell] -= 1;
            let digit = truth.digit(cell);
            truth.marks[digit] |= 1 << cell;
            for (house, _) in seats(cell) {
                truth.homes[digit][house.index()] = cell as u8;
            }
            truth.blanks[cell] = blanks;
            blanks += u8::from(clue == 0);
        }
        truth
    }

    #[inline]
    pub fn digit(&self, cell: usize) -> usize {
        self.digits[cell].into()
    }

    /// The cell that has the digit in a house.
    #[inline]
    pub fn home(&self, digit: usize, house: House) -> usize {
        self.homes[digit][house.index()].into()
    }

    /// Those of a position, digit by digit.
    pub fn rivals(&self, position: &Position) -> Vec<Rival> {
        let mut rivals = Vec::with_capacity(256);
        for digit in 0..9 {
            for cell in (position.marks[digit] & !self.marks[digit]).ones() {
                let [block, row, column] = seats(cell);
                let home = |(house, _)| self.blanks[self.home(digit, house)];
                rivals.push(Rival {
                    against: [self.blanks[cell], home(block), home(row), home(column)],
                    cell: cell as u8,
                    digit: digit as u8,
                });
            }
        }
        rivals
    }
}
