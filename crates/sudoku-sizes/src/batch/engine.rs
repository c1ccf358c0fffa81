use alloc::{boxed::Box, vec::Vec};
use core::ops::ControlFlow;

use sudoku_core::solver::{GaveUp, Options, Outcome, Report, Solver, Variant};

use super::board_ref::{BoardRef, Held};
use super::boards::{Boards, Store};
use crate::{Board, Rules};

/// Only the slow variants ever reach it.
const WORK_LIMIT_AT_NINE: u64 = 1_000_000_000;

/// Why a puzzle has no single solution to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    /// It has no solution.
    None,
    /// It has several.
    Multiple,
    /// The limit of work came first.
    GaveUp,
}

/// Solves and counts boards of any rules, a batch at a time. Give each thread its own.
pub struct Engine {
    nine: Box<dyn Solver + Send>,
    work_limit: Option<u64>,
    solutions: Solutions,
}

/// What [`Engine::solve`] found for each puzzle.
#[derive(Debug, Default)]
pub struct Solutions {
    rules: Rules,
    /// Only one of these two is filled.
    nine: Vec<Result<Outcome, GaveUp>>,
    flat: Vec<Result<Board, Unsolved>>,
    /// Each puzzle's rules, unless all are classic.
    own: Vec<Rules>,
    guesses: u64,
}

impl Solutions {
    /// The one solution of the puzzle at this index. It panics past the last.
    #[inline]
    pub fn get(&self, index: usize) -> Result<BoardRef<'_>, Unsolved> {
        let held = match self.nine.get(index) {
            Some(Ok(Outcome::Unique(grid))) => Held::Grid(grid),
            Some(Ok(Outcome::Unsolvable)) => return Err(Unsolved::None),
            Some(Ok(Outcome::Multiple)) => return Err(Unsolved::Multiple),
            Some(Err(GaveUp)) => return Err(Unsolved::GaveUp),
            None => Held::Flat(self.flat[index].as_ref().map_err(|why| *why)?.cells()),
        };
        let rules = self.own.get(index).unwrap_or(&self.rules);
        Ok(BoardRef { rules, held })
    }

    /// Those of all puzzles, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<BoardRef<'_>, Unsolved>> {
        (0..self.nine.len() + self.flat.len()).map(|index| self.get(index))
    }

    /// The guesses that they took together.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }
}

impl Engine {
    /// `variant` serves the rules that offer a [choice](crate::Feature::Solvers). A search gives up
    /// after `work_limit` guesses: by default a billion for classic 9×9, and otherwise [`Rules::work_limit`].
    pub fn new(variant: Variant, work_limit: Option<u64>) -> Self {
        let options = Options::new().work_limit(work_limit.unwrap_or(WORK_LIMIT_AT_NINE));
        Self {
            nine: variant.solver_with(options),
            work_limit,
            solutions: Solutions::default(),
        }
    }

    /// Each puzzle's one solution.
    pub fn solve(&mut self, puzzles: &Boards) -> &Solutions {
        let found = &mut self.solutions;
        found.rules = puzzles.rules().clone();
        found.nine.clear();
        found.flat.clear();
        found.own.clear();
        if !found.rules.is_classic() {
            found
                .own
                .extend(puzzles.boards().map(|puzzle| puzzle.rules.clone()));
        }
        found.guesses = match &puzzles.store {
            Store::Puzzles(puzzles) => self.nine.solve_batch(puzzles, &mut found.nine),
            _ => one_by_one(puzzles, 2, self.work_limit, |answer| {
                found.flat.push(match answer {
                    Ok((0, _)) => Err(Unsolved::None),
                    Ok((1, grid)) => Ok(grid),
                    Ok(_) => Err(Unsolved::Multiple),
                    Err(GaveUp) => Err(Unsolved::GaveUp),
                });
            }),
        };
        found
    }

    /// Replaces `counts` with each puzzle's solutions up to `limit`, and returns the guesses made.
    pub fn count(
        &mut self,
        puzzles: &Boards,
        limit: u64,
        counts: &mut Vec<Result<u64, GaveUp>>,
    ) -> u64 {
        counts.clear();
        match &puzzles.store {
            Store::Puzzles(puzzles) => self.nine.count_batch(puzzles, limit, counts),
            _ => one_by_one(puzzles, limit, self.work_limit, |answer| {
                counts.push(answer.map(|(count, _)| count));
            }),
        }
    }

    /// Calls `found` with each solution of a puzzle, until it says to break.
    pub fn search(
        &mut self,
        puzzle: BoardRef<'_>,
        found: &mut dyn FnMut(BoardRef<'_>) -> ControlFlow<()>,
    ) -> Report<()> {
        let rules = puzzle.rules;
        let mut found = |held: Held<'_>| found(BoardRef { rules, held });
        match puzzle.nine() {
            Some(puzzle) => self
                .nine
                .search(&puzzle, &mut |grid| found(Held::Grid(grid))),
            None => {
                let work_limit = self.work_limit.unwrap_or(rules.work_limit());
                puzzle.report(work_limit, &mut |grid| found(Held::Flat(grid.cells())))
            }
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Variant::default(), None)
    }
}

/// Gives `take` each puzzle's count and last solution, and returns the guesses made.
fn one_by_one(
    puzzles: &Boards,
    limit: u64,
    work_limit: Option<u64>,
    mut take: impl FnMut(Result<(u64, Board), GaveUp>),
) -> u64 {
    puzzles.boards().fold(0, |guesses, puzzle| {
        let report = puzzle.up_to(limit, work_limit.unwrap_or(puzzle.rules.work_limit()));
        take(report.answer);
        report.guesses.saturating_add(guesses)
    })
}
