//! 9×9, on the solvers of sudoku-core.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::ControlFlow;

use sudoku_core::solver::{GaveUp, Outcome, Report};
use sudoku_core::{Grid, Puzzle};

use super::interface::{AnyBoard, Solution, Solver};
use crate::SplitBy;
use crate::Unsolved;

impl AnyBoard for Puzzle {
    type Grid = Grid;

    #[inline(always)]
    fn from_cells(cells: &[u8]) -> Self {
        let puzzle = cells
            .try_into()
            .ok()
            .and_then(|cells| Self::new(cells).ok());
        puzzle.expect("only 9×9 boards are puzzles")
    }

    #[inline(always)]
    fn cells(&self) -> &[u8] {
        self.digits()
    }

    #[inline]
    fn grid(&self) -> Option<Grid> {
        Grid::try_from(*self).ok()
    }

    #[inline]
    fn classic(grid: &Grid) -> Option<&Grid> {
        Some(grid)
    }

    fn key(_: SplitBy, _: Option<&Self>, solution: &Grid) -> u64 {
        solution.class_hash()
    }

    fn solution(&self) -> Solution<Self> {
        of_outcome(Ok(self.solve()))
    }

    fn first_solution(&self) -> Option<Grid> {
        Puzzle::first_solution(self)
    }

    fn search(
        &self,
        solver: &mut Solver,
        found: &mut dyn FnMut(Self) -> ControlFlow<()>,
    ) -> Report<()> {
        solver.classic.search(self, &mut |&grid| found(grid.into()))
    }

    fn count_all(
        boards: &[Self],
        solver: &mut Solver,
        limit: u64,
        counts: &mut Vec<Result<u64, GaveUp>>,
    ) -> u64 {
        solver.classic.count_batch(boards, limit, counts)
    }

    fn solve_all(boards: &[Self], solver: &mut Solver, solutions: &mut Vec<Solution<Self>>) -> u64 {
        let guesses = solver.classic.solve_batch(boards, &mut solver.outcomes);
        solutions.clear();
        solutions.extend(solver.outcomes.iter().copied().map(of_outcome));
        guesses
    }

    fn clash_in_words(&self) -> Option<String> {
        self.clash().map(|clash| clash.to_string())
    }

    fn why_no_grid(&self) -> Option<String> {
        Grid::try_from(*self).err().map(|error| error.to_string())
    }
}

#[inline(always)]
fn of_outcome(outcome: Result<Outcome, GaveUp>) -> Solution<Puzzle> {
    match outcome {
        Ok(Outcome::Unique(grid)) => Ok(grid),
        Ok(Outcome::Unsolvable) => Err(Unsolved::None),
        Ok(Outcome::Multiple) => Err(Unsolved::Multiple),
        Err(GaveUp) => Err(Unsolved::GaveUp),
    }
}
