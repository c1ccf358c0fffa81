//! `mrv`: fill in naked and hidden singles, then branch on the cell with the fewest candidates
//! (the "minimum remaining values").

use super::run::{Halt, Run};
use crate::parts::{HOUSES, houses_of};
use crate::{Puzzle, bits::Bits};

/// Bit `d` stands for the digit `d`.
const ALL_DIGITS: u16 = 0b11_1111_1110;

pub(super) fn search(puzzle: &Puzzle, run: &mut Run) -> Result<(), Halt> {
    let mut board = Board {
        digits: [0; 81],
        candidates: [ALL_DIGITS; 81],
    };
    for (cell, &clue) in puzzle.0.iter().enumerate() {
        if clue != 0 {
            board.place(cell, 1 << clue);
        }
    }
    board.search(run)
}

#[derive(Clone)]
struct Board {
    digits: [u8; 81],
    /// The digits that each blank may take. A filled cell has none.
    candidates: [u16; 81],
}

impl Board {
    fn search(mut self, run: &mut Run) -> Result<(), Halt> {
        if self.fill_singles().is_none() {
            return Ok(());
        }
        let blanks = (0..81).filter(|&cell| self.digits[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| self.candidates[cell].count_ones()) else {
            return run.solution(self.digits);
        };
        for digit in self.candidates[cell].ones() {
            if self.candidates[cell] >> digit > 1 {
                run.guess()?;
            }
            let mut next = self.clone();
            next.place(cell, 1 << digit);
            next.search(run)?;
        }
        Ok(())
    }

    fn place(&mut self, index: usize, bit: u16) {
        for unit in houses_of(index) {
            for peer in HOUSES[unit] {
                self.candidates[usize::from(peer)] &= !bit;
            }
        }
        self.candidates[index] = 0;
        self.digits[index] = bit.trailing_zeros() as u8;
    }

    /// Fills singles until none is left. Like its two parts, gives `None` on a contradiction.
    fn fill_singles(&mut self) -> Option<()> {
        while self.fill_naked_singles()? || self.fill_hidden_singles()? {}
        Some(())
    }

    /// Fills cells that have one candidate, and tells whether there were any.
    fn fill_naked_singles(&mut self) -> Option<bool> {
        let mut filled = false;
        for cell in 0..81 {
            let candidates = self.candidates[cell];
            if candidates.is_power_of_two() {
                self.place(cell, candidates);
                filled = true;
            } else if candidates == 0 && self.digits[cell] == 0 {
                return None;
            }
        }
        Some(filled)
    }

    /// Fills cells that are a digit's only place in a unit, and tells whether there were any.
    fn fill_hidden_singles(&mut self) -> Option<bool> {
        let mut filled = false;
        for unit in &HOUSES {
            let cells = unit.map(usize::from);
            let (mut placed, mut once, mut twice) = (0, 0, 0);
            for cell in cells {
                placed |= 1 << self.digits[cell];
                twice |= once & self.candidates[cell];
                once |= self.candidates[cell];
            }
            if (placed | once) & ALL_DIGITS != ALL_DIGITS {
                return None;
            }
            for bit in (once & !twice).ones().map(|digit| 1 << digit) {
                let mut places = cells.into_iter();
                let cell = places.find(|&cell| self.candidates[cell] & bit != 0)?;
                self.place(cell, bit);
                filled = true;
            }
        }
        Some(filled)
    }
}
