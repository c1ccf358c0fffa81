//! What programs need of a board.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::ops::ControlFlow;

use sudoku_core::Grid;
use sudoku_core::solver::{self, GaveUp, Outcome, Report, Variant};

use crate::{Board, SplitBy, Unsolved};

/// What one thread solves with.
pub struct Solver {
    pub(super) classic: Box<dyn solver::Solver + Send>,
    pub(super) outcomes: Vec<Result<Outcome, GaveUp>>,
    pub(super) work_limit: u64,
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
