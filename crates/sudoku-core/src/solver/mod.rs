//! Solvers: one trait, and variants that range from the original search to the fastest we know.
//!
//! A game needs no more than [`Puzzle::solve`] and [`Puzzle::count_solutions`]. To choose a
//! variant, solve in batches or see the effort spent, take a [`Solver`] from [`Variant`]:
//!
//! ```
//! use sudoku_core::Puzzle;
//! use sudoku_core::solver::{GaveUp, Options, Variant};
//!
//! let mut solver = Variant::Mrv.solver();
//! assert_eq!(solver.count(&Puzzle::EMPTY, 100).answer, Ok(100));
//!
//! let mut hasty = Variant::Original.solver_with(Options::new().work_limit(390));
//! assert_eq!(hasty.find(&Puzzle::EMPTY).answer, Err(GaveUp));
//! ```
//!
//! Which solutions are met first, and after how many guesses, is up to each variant and may
//! change between releases.

mod bands;
mod bitmask;
mod census;
mod cover;
mod dlx;
mod first;
pub(crate) mod lanes;
mod layout;
mod mrv;
mod original;
mod reference;
mod report;
mod run;
mod solutions;
mod variant;

use alloc::vec::Vec;
use core::ops::ControlFlow;

pub(crate) use census::{Census, Enumerator};
pub use report::{GaveUp, Outcome, Report};
pub(crate) use solutions::Solutions;
pub use variant::{Options, Variant};

use self::{bands::Bands, report::continue_if};
use crate::{Backend, Cell, Error, Grid, Puzzle};

/// A way to search for a puzzle's solutions. Only [`search`](Self::search) must be written.
///
/// Every method takes any puzzle: one whose clues clash has no solution.
pub trait Solver {
    /// Calls `found` once with each solution, until it says to break or none is left.
    fn search(
        &mut self,
        puzzle: &Puzzle,
        found: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Report<()>;

    /// Any one solution, without asking whether there are more.
    fn find(&mut self, puzzle: &Puzzle) -> Report<Option<Grid>> {
        let mut first = None;
        search_up_to(self, puzzle, 1, |grid| first = Some(*grid)).map(|_| first)
    }

    /// The solution, or that there is none or more than one.
    fn solve(&mut self, puzzle: &Puzzle) -> Report<Outcome> {
        let mut outcome = Outcome::Unsolvable;
        let report = search_up_to(self, puzzle, 2, |grid| {
            outcome = match outcome {
                Outcome::Unsolvable => Outcome::Unique(*grid),
                _ => Outcome::Multiple,
            }
        });
        report.map(|_| outcome)
    }

    /// The smaller of `limit` and the number of solutions.
    fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Report<u64> {
        search_up_to(self, puzzle, limit, |_| {})
    }

    /// Every solution, or `limit` of them if there are more.
    fn list(&mut self, puzzle: &Puzzle, limit: usize) -> Report<Vec<Grid>> {
        let mut grids = Vec::new();
        search_up_to(self, puzzle, limit as u64, |grid| grids.push(*grid)).map(|_| grids)
    }

    /// Replaces `counts` with each puzzle's [`count`](Self::count), and returns the total guesses.
    fn count_batch(
        &mut self,
        puzzles: &[Puzzle],
        limit: u64,
        counts: &mut Vec<Result<u64, GaveUp>>,
    ) -> u64 {
        one_by_one(puzzles, counts, |puzzle| self.count(puzzle, limit))
    }

    /// Replaces `outcomes` with each puzzle's [`solve`](Self::solve), and returns the total
    /// guesses.
    fn solve_batch(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut Vec<Result<Outcome, GaveUp>>,
    ) -> u64 {
        one_by_one(puzzles, outcomes, |puzzle| self.solve(puzzle))
    }
}

/// Visits up to `limit` solutions and counts them.
fn search_up_to<S: Solver + ?Sized>(
    solver: &mut S,
    puzzle: &Puzzle,
    limit: u64,
    mut visit: impl FnMut(&Grid),
) -> Report<u64> {
    if limit == 0 {
        return Report::finished(0, 0);
    }
    let mut count = 0;
    let report = solver.search(puzzle, &mut |grid| {
        visit(grid);
        count += 1;
        continue_if(count < limit)
    });
    report.map(|()| count)
}

fn one_by_one<T>(
    puzzles: &[Puzzle],
    answers: &mut Vec<Result<T, GaveUp>>,
    mut ask: impl FnMut(&Puzzle) -> Report<T>,
) -> u64 {
    let mut guesses = 0u64;
    answers.clear();
    answers.extend(puzzles.iter().map(|puzzle| {
        let report = ask(puzzle);
        guesses = guesses.saturating_add(report.guesses);
        report.answer
    }));
    guesses
}

impl Puzzle {
    /// The solution, or that there is none or more than one.
    ///
    /// ```
    /// use sudoku_core::solver::Outcome;
    /// use sudoku_core::{Cell, Grid, Puzzle};
    ///
    /// let mut puzzle = Puzzle::from(Grid::first());
    /// puzzle.set(Cell::at(4, 4)?, None);
    /// assert_eq!(puzzle.solve(), Outcome::Unique(Grid::first()));
    /// assert_eq!(Puzzle::EMPTY.solve(), Outcome::Multiple);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn solve(&self) -> Outcome {
        let report = Bands::new(Backend::best()).solve(self);
        report.answer.unwrap_or(Outcome::Unsolvable)
    }

    /// The solution, or why there is not exactly one.
    pub(crate) fn only_solution(&self) -> Result<Grid, Error> {
        match self.solve() {
            Outcome::Unique(solution) => Ok(solution),
            Outcome::Multiple => Err(Error::SeveralSolutions),
            Outcome::Unsolvable => Err(self.clash().map_or(Error::NoSolution, Error::Clash)),
        }
    }

    /// The smaller of `limit` and the number of solutions.
    pub fn count_solutions(&self, limit: u64) -> u64 {
        let report = Bands::new(Backend::best()).count(self, limit);
        report.answer.unwrap_or(0)
    }

    /// Whether the puzzle has exactly one solution, and would have more without any one clue.
    pub fn is_minimal(&self) -> bool {
        let is_needed = |cell| {
            let mut fewer = *self;
            fewer.set(cell, None);
            fewer.count_solutions(2) == 2
        };
        let mut clues = Cell::all().filter(|&cell| self.get(cell).is_some());
        self.count_solutions(2) == 1 && clues.all(is_needed)
    }
}
