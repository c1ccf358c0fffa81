//! Solving a board, and the two fixed measures of how hard that is.

mod branch;
mod depth;
mod reference;
mod search;
mod trace;

use core::ops::ControlFlow;

pub use trace::Move;

use crate::marks::with_marks;
use crate::{Board, Error, Size};

/// The guesses after which the reference search asks the better one whether it has a solution to
/// find. No puzzle of a 16×16 stream takes more.
pub(crate) const MOST_GUESSES: u64 = 1000;

impl Board {
    /// The guesses without a new solution after which a search gives up. They take a few seconds on
    /// a 16×16 board. It may rise in a later release.
    pub const WORK_LIMIT: u64 = 1_000_000;

    /// Calls `found` with each solution until it says to break, and returns the guesses made. Their
    /// number and the order of the solutions may change between releases.
    ///
    /// # Errors
    ///
    /// [`Error::GaveUp`] after `work_limit` guesses in a row have brought no solution.
    pub fn solutions(
        &self,
        work_limit: u64,
        mut found: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.search(work_limit, &mut found)
    }

    /// Not generic, so that the searches are compiled once.
    fn search(
        &self,
        work_limit: u64,
        found: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        with_marks!(self.size(), Marks => {
            Marks::clues(self).opened().search(work_limit, &mut |solved| found(&solved.grid()))
        })
    }

    /// The smaller of `limit` and the number of solutions.
    ///
    /// # Errors
    ///
    /// [`Error::GaveUp`] at the [limit of work](Self::WORK_LIMIT).
    pub fn count_solutions(&self, limit: u64) -> Result<u64, Error> {
        self.last_of(limit).map(|(count, _)| count)
    }

    /// The one solution.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`], [`Error::SeveralSolutions`], or [`Error::GaveUp`] at the
    /// [limit of work](Self::WORK_LIMIT).
    pub fn solve(&self) -> Result<Self, Error> {
        match self.last_of(2)? {
            (0, _) => Err(Error::NoSolution),
            (1, solution) => Ok(solution),
            _ => Err(Error::SeveralSolutions),
        }
    }

    /// Counts up to `limit` solutions, and keeps the last.
    fn last_of(&self, limit: u64) -> Result<(u64, Self), Error> {
        let (mut count, mut last) = (0, *self);
        if limit > 0 {
            self.solutions(Self::WORK_LIMIT, |solution| {
                (count, last) = (count + 1, *solution);
                match count < limit {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            })?;
        }
        Ok((count, last))
    }

    /// The effort of the fixed reference search, as [`sudoku_core::Puzzle::guesses`] defines it.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve), and [`Error::GaveUp`] if a 16×16 puzzle takes more than the
    /// [limit of work](Self::WORK_LIMIT).
    pub fn guesses(&self) -> Result<u64, Error> {
        let within =
            |limit| with_marks!(self.size(), Marks => Marks::clues(self).opened().guesses(limit));
        match within(MOST_GUESSES) {
            Err(Error::GaveUp) => self.solve().and_then(|_| match self.size() {
                Size::Sixteen => within(Self::WORK_LIMIT),
                _ => within(u64::MAX),
            }),
            answer => answer,
        }
    }

    /// Denis Berthier's trial-and-error depth, which no transform changes.
    ///
    /// It is 0 if naked and hidden singles solve the puzzle; 1 if that also takes removing
    /// candidates whose assumption singles refute; 2 if it takes removing those whose assumption
    /// the procedure of depth 1 refutes; and otherwise 3.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve).
    pub fn depth(&self) -> Result<u8, Error> {
        self.depth_up_to(3)
    }

    /// The smaller of the depth and `most`. Unless that is below `most`, or `most` is 3, it doesn't
    /// check that the solution is unique.
    pub(crate) fn depth_up_to(&self, most: u8) -> Result<u8, Error> {
        with_marks!(self.size(), Marks => {
            Marks::clues(self).opened().depth(most, || Ok(Marks::clues(&self.solve()?)))
        })
    }
}
