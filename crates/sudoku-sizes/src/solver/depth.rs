//! Trial and error, as Denis Berthier defines it: assume a candidate, and remove it if a shallower
//! procedure then meets a contradiction. The order of the trials makes no difference.

use sudoku_core::kernel::Bits;

use crate::Error;
use crate::marks::{Marks, Status};

impl<const N: usize, const H: usize> Marks<N, H> {
    /// The smaller of the depth and `most`. The costly level asks for the `solution` first.
    pub(crate) fn depth(
        mut self,
        most: u8,
        solution: impl Fn() -> Result<Self, Error>,
    ) -> Result<u8, Error> {
        for depth in 0..most {
            let irrefutable = if depth == 2 { solution()? } else { Self::NONE };
            match self.reduce(depth, &irrefutable) {
                Status::Dead => return Err(Error::NoSolution),
                Status::Solved => return Ok(depth),
                Status::Stuck => {}
            }
        }
        Ok(most)
    }

    /// Removes all candidates that trials of this depth refute.
    fn reduce(&mut self, depth: u8, irrefutable: &Self) -> Status {
        let mut status = self.settle();
        while depth > 0 && status == Status::Stuck {
            // What follows from an assumption that stood would stand too, on the same board.
            let (before, mut standing) = (*self, *irrefutable);
            standing.add_filled(self);
            for cell in 0..N * N {
                for digit in (self.get(cell) & !standing.get(cell)).ones() {
                    if !self.get(cell).has(digit) {
                        continue;
                    }
                    let mut trial = self.with(cell, 1 << digit);
                    if trial.reduce(depth - 1, &Self::NONE) != Status::Dead {
                        standing.add_filled(&trial);
                        continue;
                    }
                    self.set(cell, self.get(cell) ^ 1 << digit);
                    status = self.settle();
                    if status != Status::Stuck {
                        return status;
                    }
                }
            }
            if *self == before {
                break;
            }
        }
        status
    }
}
