//! The procedures that the spec fixes on top of a model's deductions. They may be made faster, but
//! never smarter.

use sudoku_core::kernel::Bits;

use super::model::Model;
use super::position::Position;
use crate::random::Generator;

/// The count stops here, after about a second. Hard puzzles would otherwise take hours.
const MOST_GUESSES: u64 = 1_000_000;

impl Position {
    /// The open cell with the fewest candidates, the first among equals.
    fn tightest(&self) -> Option<usize> {
        self.open.ones().min_by_key(|&cell| self.cells[cell].size())
    }
}

impl Model {
    /// The guesses of the reference search on some clues.
    pub(crate) fn guesses(&self, clues: &[u8]) -> u64 {
        let mut left = MOST_GUESSES;
        let ended = self.visit(self.opened(clues), &mut left);
        ended.map_or(MOST_GUESSES, |()| MOST_GUESSES - left)
    }

    fn visit(&self, position: Option<Position>, left: &mut u64) -> Option<()> {
        let Some((position, cell)) = position.and_then(|it| Some((it, it.tightest()?))) else {
            return Some(());
        };
        let digits = position.cells[cell];
        *left = left.checked_sub(digits.size() as u64 - 1)?;
        (digits.ones())
            .try_for_each(|digit| self.visit(self.keeping(&position, cell, 1 << digit), left))
    }

    /// The first solution of the same search with the digits in a random order, if it takes no more
    /// tries than are `left`.
    pub(crate) fn fill(
        &self,
        position: Position,
        random: &mut Generator,
        left: &mut u32,
    ) -> Option<Position> {
        let Some(cell) = position.tightest() else {
            return Some(position);
        };
        let mut digits = position.cells[cell];
        while digits != 0 {
            *left = left.checked_sub(1)?;
            let digit = 1 << digits.ones().nth(random.index(digits.size()))?;
            digits &= !digit;
            let next = self.keeping(&position, cell, digit);
            if let Some(solved) = next.and_then(|next| self.fill(next, random, left)) {
                return Some(solved);
            }
        }
        None
    }

    /// The smaller of `most` and the depth of some clues that have this one solution.
    pub(crate) fn depth(&self, clues: &[u8], solution: &[u8], most: u8) -> u8 {
        let mut position = self.opened(clues);
        let irrefutable = self.opened(solution);
        let is_enough = |&depth: &u8| {
            position = position.and_then(|it| self.reduce(it, depth, irrefutable.as_ref()));
            position.is_none_or(|position| position.open == 0)
        };
        (0..most).find(is_enough).unwrap_or(most)
    }

    /// Removes all candidates that trials of this depth refute, unless the position dies.
    fn reduce(
        &self,
        mut position: Position,
        depth: u8,
        irrefutable: Option<&Position>,
    ) -> Option<Position> {
        if depth == 0 {
            return Some(position);
        }
        loop {
            // What follows from an assumption that stood would stand too, on the same board.
            let before = position;
            let mut standing = irrefutable.map_or([0; _], |solution| solution.cells);
            for cell in before.open.ones() {
                for digit in before.cells[cell].ones().map(|digit| 1 << digit) {
                    if position.cells[cell] & !standing[cell] & digit == 0
                        || !position.open.has(cell)
                    {
                        continue;
                    }
                    let trial = self.keeping(&position, cell, digit);
                    match trial.and_then(|trial| self.reduce(trial, depth - 1, None)) {
                        Some(trial) => {
                            let filled = (position.open & !trial.open).ones();
                            filled.for_each(|cell| standing[cell] |= trial.cells[cell]);
                        }
                        None => position = self.keeping(&position, cell, !digit)?,
                    }
                }
            }
            if position == before {
                return Some(position);
            }
        }
    }
}
