//! The clues of a 12×12 or 16×16 grid, which searches judge.

use core::ops::ControlFlow;

use super::Clues;
use crate::Board;
use crate::marks::{Marks, Status};
use crate::solver::MOST_GUESSES;

pub(super) struct Large<const N: usize, const H: usize> {
    grid: Marks<N, H>,
    clues: Marks<N, H>,
    /// Where singles led when the reference search last ran.
    settled: Marks<N, H>,
}

impl<const N: usize, const H: usize> Large<N, H> {
    pub(super) fn new(grid: &Board) -> Self {
        let grid = Marks::of(grid);
        Self {
            grid,
            clues: grid,
            settled: grid,
        }
    }

    /// Whether a solution has another digit in this cell. If so, one is usually close to the grid.
    fn has_a_rival(&self, cell: usize) -> bool {
        let others = Marks::<N, H>::ALL_DIGITS ^ self.grid.get(cell);
        let mut is_found = false;
        let _ = (self.clues.with(cell, others)).search(u64::MAX, &self.grid, &mut |_| {
            is_found = true;
            ControlFlow::Break(())
        });
        is_found
    }

    /// Whether the reference search soon proves the solution unique. It need not run if singles
    /// lead to the same board as before.
    fn is_provable(&mut self) -> bool {
        let mut marks = self.clues;
        if marks.settle() == Status::Stuck && marks != self.settled {
            if marks.guesses(MOST_GUESSES).is_err() {
                return false;
            }
            self.settled = marks;
        }
        true
    }
}

impl<const N: usize, const H: usize> Clues for Large<N, H> {
    fn take(&mut self, orbit: &[usize]) -> bool {
        // Any new solution has another digit in the cell that was blanked last.
        let can_go = orbit.iter().all(|&cell| {
            self.clues.set(cell, Marks::<N, H>::ALL_DIGITS);
            N == 16 || !self.has_a_rival(cell)
        }) && (N < 16 || self.is_provable());
        if !can_go {
            for &cell in orbit {
                self.clues.set(cell, self.grid.get(cell));
            }
        }
        can_go
    }
}
