//! `bitmask`: the original's order and placements, with a word in place of each marker table, so
//! that a cell's free digits come from two ORs.

use alloc::vec::Vec;

use super::run::{Halt, Run};
use crate::{Cell, Puzzle, bits::Bits, parts::houses_of};

/// Bit `d` stands for the digit `d`.
const ALL_DIGITS: u16 = 0b11_1111_1110;

pub(super) fn search(puzzle: &Puzzle, run: &mut Run) -> Result<(), Halt> {
    let mut board = Board {
        digits: puzzle.0,
        used: [0; 27],
    };
    let mut blanks = Vec::with_capacity(81);
    for cell in Cell::all() {
        let units = houses_of(cell.index());
        match puzzle.get(cell) {
            Some(clue) => board.toggle(units, 1 << clue.get()),
            None => blanks.push((cell, units)),
        }
    }
    board.fill(&blanks, run)
}

/// A cell's row, column and box, as indices into [`Board::used`].
type Units = [usize; 3];

struct Board {
    digits: [u8; 81],
    used: [u16; 27],
}

impl Board {
    fn toggle(&mut self, units: Units, bit: u16) {
        for unit in units {
            self.used[unit] ^= bit;
        }
    }

    fn fill(&mut self, blanks: &[(Cell, Units)], run: &mut Run) -> Result<(), Halt> {
        let [(cell, units), later @ ..] = blanks else {
            return run.solution(self.digits);
        };
        let free = units
            .iter()
            .fold(ALL_DIGITS, |free, &unit| free & !self.used[unit]);
        for digit in free.ones() {
            run.guess()?;
            self.digits[cell.index()] = digit as u8;
            self.toggle(*units, 1 << digit);
            self.fill(later, run)?;
            self.toggle(*units, 1 << digit);
        }
        Ok(())
    }
}
