//! Solving a board, and the two fixed measures of how hard that is.

mod depth;
mod reference;
mod search;
mod trace;

use core::ops::ControlFlow;

use sudoku_core::solver::Report;
pub use trace::Move;

use crate::marks::{Status, with_marks};
use crate::{Board, BoardRef, Error, Rules, Size};

/// The guesses after which the reference search asks the better one whether it has a solution to
/// find. No puzzle of a 16×16 stream takes more.
pub(crate) const MOST_GUESSES: u64 = 1000;

impl Board {
    /// The guesses without a new solution after which a search gives up. They take under a second on
    /// a 16×16 board. It may rise in a later release.
    pub const WORK_LIMIT: u64 = 1_000_000;

    /// Whether the board is full, and no house has a digit twice.
    pub fn is_grid(&self) -> bool {
        !self.cells().contains(&0)
            && with_marks!(self.size(), Marks => Marks::of(self).settle() == Status::Solved)
    }

    /// Calls `found` with each solution until it says to break, or `work_limit` guesses in a row
    /// have brought none. It is not generic, so that the searches are compiled once.
    pub(crate) fn report(
        &self,
        work_limit: u64,
        found: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> Report<()> {
        with_marks!(self.size(), Marks => {
            Marks::of(self).search(work_limit, &Marks::NONE, &mut |solved| found(&solved.grid()))
        })
    }

    /// The smaller of `limit` and the number of solutions.
    ///
    /// # Errors
    ///
    /// [`Error::GaveUp`] at the [limit of work](Self::WORK_LIMIT).
    pub fn count_solutions(&self, limit: u64) -> Result<u64, Error> {
        let rules = Rules::new(self.size());
        let found = BoardRef::new(&rules, self.cells())
            .up_to(limit, Self::WORK_LIMIT)
            .answer;
        found.map(|(count, _)| count).or(Err(Error::GaveUp))
    }

    /// The one solution.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`], [`Error::SeveralSolutions`], or [`Error::GaveUp`] at the
    /// [limit of work](Self::WORK_LIMIT).
    pub fn solve(&self) -> Result<Self, Error> {
        BoardRef::new(&self.size().into(), self.cells()).solve()
    }

    /// The effort of the fixed reference search, as [`sudoku_core::Puzzle::guesses`] defines it.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve), and [`Error::GaveUp`] if a 16×16 puzzle takes more than the
    /// [limit of work](Self::WORK_LIMIT).
    pub fn guesses(&self) -> Result<u64, Error> {
        let within = |limit| with_marks!(self.size(), Marks => Marks::of(self).guesses(limit));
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
            Marks::of(self).depth(most, || Ok(Marks::of(&self.solve()?)))
        })
    }
}
