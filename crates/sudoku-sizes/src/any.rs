//! One interface to [`Board`] and to core's faster [`Puzzle`], so that a program can be written once
//! and lose no speed at 9×9. It is no part of the promised API.

use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
use core::ops::ControlFlow;

use sudoku_core::solver::{self, GaveUp, Outcome, Report, Variant};
use sudoku_core::{Grid, Puzzle};

use crate::{Board, Size, SplitBy};

/// Evaluates `$body` with `$board` as the best [`AnyBoard`] for a size.
#[macro_export]
#[doc(hidden)]
macro_rules! with_board_type {
    ($size:expr, $board:ident => $body:expr) => {
        if $size == $crate::Size::Nine {
            type $board = $crate::any::Classic;
            $body
        } else {
            type $board = $crate::Board;
            $body
        }
    };
}

/// The type for 9×9.
pub type Classic = Puzzle;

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

/// What one thread solves with.
pub struct Solver {
    classic: Box<dyn solver::Solver + Send>,
    outcomes: Vec<Result<Outcome, GaveUp>>,
    work_limit: u64,
}

impl Solver {
    /// `classic` serves 9×9, and `work_limit` the other sizes.
    pub fn new(classic: Box<dyn solver::Solver + Send>, work_limit: u64) -> Self {
        let outcomes = Vec::new();
        Self {
            classic,
            outcomes,
            work_limit,
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Variant::default().solver(), Board::WORK_LIMIT)
    }
}

/// A puzzle's one solution.
pub type Solution<B> = Result<<B as AnyBoard>::Grid, Unsolved>;

/// A board of the size that its caller works with.
pub trait AnyBoard: Copy + Eq + Send + Sync + Into<Board> + 'static {
    /// A board that is known to be full and valid.
    type Grid: Copy + Send + Into<Self>;

    /// It panics unless these are the cells of a board of a size that the type can hold.
    fn from_cells(cells: &[u8]) -> Self;
    /// The cells, with 0 for a blank.
    fn cells(&self) -> &[u8];
    /// The same board, if it is a grid.
    fn grid(&self) -> Option<Self::Grid>;
    /// The same grid, if it is 9×9.
    fn classic(grid: &Self::Grid) -> Option<&Grid>;
    /// The [key](SplitBy::key) of a row that has a solution.
    fn key(rule: SplitBy, puzzle: Option<&Self>, solution: &Self::Grid) -> u64;
    /// The one solution, at less cost for a single board than a [`Solver`].
    fn solution(&self) -> Solution<Self>;
    /// The smallest solution, unless there is none or a search gives up.
    fn first_solution(&self) -> Option<Self::Grid>;
    /// Calls `found` with each solution, until it says to break.
    fn search(
        &self,
        solver: &mut Solver,
        found: &mut dyn FnMut(Self) -> ControlFlow<()>,
    ) -> Report<()>;
    /// Replaces `counts` with each board's solutions up to `limit`, and returns the guesses.
    fn count_all(
        boards: &[Self],
        solver: &mut Solver,
        limit: u64,
        counts: &mut Vec<Result<u64, GaveUp>>,
    ) -> u64;
    /// Replaces `solutions` with each board's, and returns the guesses.
    fn solve_all(boards: &[Self], solver: &mut Solver, solutions: &mut Vec<Solution<Self>>) -> u64;

    /// The first two clues that clash, in words.
    fn clash_in_words(&self) -> Option<String>;
    /// Why the board is no grid, in words.
    fn why_no_grid(&self) -> Option<String>;

    /// A cell's name, such as `r4c7`.
    fn name_of(&self, cell: usize) -> String {
        let side = self.cells().len().isqrt();
        format!("r{}c{}", cell / side + 1, cell % side + 1)
    }
}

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

impl AnyBoard for Board {
    type Grid = Self;

    fn from_cells(cells: &[u8]) -> Self {
        let size = Size::from_side(cells.len().isqrt());
        (size.and_then(|size| Self::new(size, cells).ok())).expect("the cells of a board")
    }

    fn cells(&self) -> &[u8] {
        Board::cells(self)
    }

    fn grid(&self) -> Option<Self> {
        self.is_grid().then_some(*self)
    }

    fn classic(_: &Self) -> Option<&Grid> {
        None
    }

    fn key(rule: SplitBy, puzzle: Option<&Self>, solution: &Self) -> u64 {
        rule.key(puzzle, Some(solution))
            .expect("a solution is a grid")
    }

    fn solution(&self) -> Solution<Self> {
        of_count(self.up_to(2, Self::WORK_LIMIT).answer)
    }

    /// Asks of each blank in turn whether a smaller digit than the best so far could stand there.
    fn first_solution(&self) -> Option<Self> {
        let any = |board: &Self| board.up_to(1, Self::WORK_LIMIT).answer.ok();
        let (mut board, (_, mut best)) = (*self, any(self).filter(|found| found.0 == 1)?);
        for cell in (0..self.cells().len()).filter(|&cell| self.cells[cell] == 0) {
            for digit in 1..best.cells[cell] {
                board.cells[cell] = digit;
                if let (1, smaller) = any(&board)? {
                    best = smaller;
                    break;
                }
            }
            board.cells[cell] = best.cells[cell];
        }
        Some(best)
    }

    fn search(
        &self,
        solver: &mut Solver,
        found: &mut dyn FnMut(Self) -> ControlFlow<()>,
    ) -> Report<()> {
        self.report(solver.work_limit, &mut |&grid| found(grid))
    }

    fn count_all(
        boards: &[Self],
        solver: &mut Solver,
        limit: u64,
        counts: &mut Vec<Result<u64, GaveUp>>,
    ) -> u64 {
        one_by_one(boards, solver, limit, counts, |found| Ok(found?.0))
    }

    fn solve_all(boards: &[Self], solver: &mut Solver, solutions: &mut Vec<Solution<Self>>) -> u64 {
        one_by_one(boards, solver, 2, solutions, of_count)
    }

    fn clash_in_words(&self) -> Option<String> {
        let clues = |cells| (0..cells).filter(|&cell| self.cells[cell] != 0);
        let pairs = clues(self.cells().len()).flat_map(|b| clues(b).map(move |a| (a, b)));
        pairs
            .filter(|&(a, b)| self.cells[a] == self.cells[b])
            .find_map(|(a, b)| {
                let houses = [a, b].map(|cell| self.size().houses_of(cell));
                let house = ["row", "column", "box"]
                    [(0..3).find(|&kind| houses[0][kind] == houses[1][kind])?];
                let digit = char::from(Self::symbol(self.cells[a], b'.'));
                let [a, b] = [a, b].map(|cell| self.name_of(cell));
                Some(format!("{a} and {b} both hold {digit} in one {house}"))
            })
    }

    fn why_no_grid(&self) -> Option<String> {
        let blank = self.cells().iter().position(|&cell| cell == 0);
        let blank =
            blank.map(|cell| format!("not a complete grid: {} is blank", self.name_of(cell)));
        blank.or_else(|| self.clash_in_words())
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

fn of_count(found: Result<(u64, Board), GaveUp>) -> Solution<Board> {
    match found {
        Ok((0, _)) => Err(Unsolved::None),
        Ok((1, grid)) => Ok(grid),
        Ok(_) => Err(Unsolved::Multiple),
        Err(GaveUp) => Err(Unsolved::GaveUp),
    }
}

fn one_by_one<T>(
    boards: &[Board],
    solver: &Solver,
    limit: u64,
    answers: &mut Vec<T>,
    answer: impl Fn(Result<(u64, Board), GaveUp>) -> T,
) -> u64 {
    answers.clear();
    boards.iter().fold(0, |guesses, board| {
        let report = board.up_to(limit, solver.work_limit);
        answers.push(answer(report.answer));
        report.guesses.saturating_add(guesses)
    })
}
