//! Every size, on this crate's solver.

use alloc::{format, string::String, vec::Vec};
use core::ops::ControlFlow;

use sudoku_core::Grid;
use sudoku_core::solver::{GaveUp, Report};

use super::interface::{AnyBoard, Solution, Solver};
use crate::Unsolved;
use crate::{Board, Size, SplitBy};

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

    fn first_solution(&self) -> Option<Self> {
        Board::first_solution(self)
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
