//! The search that answers questions of fact. No row depends on it, so it is free to improve.
//!
//! Between rounds of singles it tries a candidate, and then goes on without it. It prefers the
//! cells whose houses have lately met dead ends, which keeps it in the part of the board where the
//! contradiction is.

use core::ops::ControlFlow;

use sudoku_core::solver::{GaveUp, Report};

use crate::marks::{Marks, Status, Weights};

struct Search<'a, const N: usize, const H: usize> {
    found: &'a mut dyn FnMut(&Marks<N, H>) -> ControlFlow<()>,
    favourites: &'a Marks<N, H>,
    guesses: u64,
    work_limit: u64,
    give_up_at: u64,
    weights: Weights<N, H>,
}

impl<const N: usize, const H: usize> Marks<N, H> {
    /// Calls `found` with each solution. Where `favourites` has a cell's candidate, a guess takes
    /// that first.
    pub(crate) fn search(
        self,
        work_limit: u64,
        favourites: &Self,
        found: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> Report<()> {
        let mut search = Search {
            found,
            favourites,
            guesses: 0,
            work_limit,
            give_up_at: work_limit,
            weights: Weights::EVEN,
        };
        match search.visit(self) {
            ControlFlow::Break(Err(GaveUp)) => Report::gave_up(search.guesses),
            _ => Report::finished((), search.guesses),
        }
    }
}

impl<const N: usize, const H: usize> Search<'_, N, H> {
    fn visit(&mut self, mut marks: Marks<N, H>) -> ControlFlow<Result<(), GaveUp>> {
        loop {
            match marks.settle() {
                Status::Dead => {
                    self.weights.blame(&marks);
                    return ControlFlow::Continue(());
                }
                Status::Solved => {
                    self.give_up_at = self.guesses.saturating_add(self.work_limit);
                    return (self.found)(&marks).map_break(Ok);
                }
                Status::Stuck if self.guesses >= self.give_up_at => {
                    return ControlFlow::Break(Err(GaveUp));
                }
                Status::Stuck => self.guesses += 1,
            }
            let cell = self.weights.heaviest(&marks);
            let digits = marks.get(cell);
            let digit = match digits & self.favourites.get(cell) {
                0 => digits & digits.wrapping_neg(),
                favourite => favourite,
            };
            self.visit(marks.with(cell, digit))?;
            marks.set(cell, digits ^ digit);
        }
    }
}
