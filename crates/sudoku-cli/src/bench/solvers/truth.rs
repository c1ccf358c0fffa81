//! The right answers to a list.

use anyhow::{Result, ensure};
use sudoku_core::Puzzle;
use sudoku_core::solver::Outcome;

use crate::bench::lists::List;

/// A list, and its puzzles' numbers of solutions up to two.
pub struct Truth {
    pub(super) list: List,
    counts: Vec<u64>,
}

impl Truth {
    /// As sudoku-core counts them.
    pub fn of(list: List) -> Self {
        Self::by(list, |puzzle| puzzle.count_solutions(2))
    }

    /// As another solver counts them.
    pub fn by(list: List, count: impl FnMut(&Puzzle) -> u64) -> Self {
        let counts = list.puzzles.iter().map(count).collect();
        Self { list, counts }
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.list.puzzles
    }

    /// Keeps at most so many puzzles, for every solver that is timed from now on.
    pub(super) fn shorten(&mut self, puzzles: usize) {
        self.list.cut += self.counts.len().saturating_sub(puzzles);
        self.list.puzzles.truncate(puzzles);
        self.counts.truncate(puzzles);
    }

    pub(super) fn check_count(&self, index: usize, count: u64) -> Result<()> {
        let (puzzle, right) = (self.list.puzzles[index], self.counts[index]);
        let [said, has] = [count, right].map(|count| match count {
            0 => "no solution",
            1 => "one solution",
            _ => "several solutions",
        });
        ensure!(
            count == right,
            "it found {said} for {puzzle}, which has {has}"
        );
        Ok(())
    }

    pub(super) fn check_outcome(&self, index: usize, outcome: Outcome) -> Result<()> {
        let puzzle = &self.list.puzzles[index];
        let count = match outcome {
            Outcome::Unsolvable => 0,
            Outcome::Unique(grid) => {
                ensure!(grid.solves(puzzle), "{grid} does not solve {puzzle}");
                1
            }
            Outcome::Multiple => 2,
        };
        self.check_count(index, count)
    }
}
