//! `bands`: the fastest variant for one puzzle at a time.
//!
//! It is a backtracking search over the vectors of [`layout`](super::layout). Each guess splits
//! the board in two: a cell takes a digit, or loses it.

mod choose;
mod learning;
mod propagate;

use alloc::vec::Vec;
use core::ops::ControlFlow;

use fearless_simd::{Simd, dispatch, prelude::*};

use self::{choose::choose, propagate::propagate};
use super::layout::{Board, Boxes, Cells, Status, lane_numbers};
use super::{Report, Solver, report::continue_if};
use crate::{Backend, Grid, Puzzle};

/// The guesses without a solution after which [`learning`] leads the way to the next one. Even
/// very hard puzzles seldom need half as many.
const PATIENCE: u64 = 4096;

pub(crate) struct Bands {
    backend: Backend,
    patience: u64,
    untried: Untried,
}

impl Bands {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            backend,
            patience: PATIENCE,
            untried: Untried::default(),
        }
    }

    /// Makes the deductions that need no guess, and says whether they leave the board alive.
    pub(super) fn narrow(&self, board: &mut Board) -> bool {
        dispatch!(self.backend.0, simd => {
            let mut cells = board.load(simd);
            let status = propagate::<true, _>(simd, &mut cells);
            board.store(&cells);
            status != Status::Dead
        })
    }

    /// Shows `found` each solved board, and returns the number of guesses.
    pub(super) fn explore(
        &mut self,
        start: &Board,
        found: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> u64 {
        dispatch!(self.backend.0, simd => self.explore_with(simd, start, found))
    }

    #[inline(always)]
    fn explore_with<S: Simd>(
        &mut self,
        simd: S,
        start: &Board,
        found: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> u64 {
        self.untried.count = 0;
        let mut cells = start.load(simd);
        let (mut guesses, mut patient_until) = (0, self.patience);
        // A solution that is known to lie within `cells`.
        let mut goal = None;
        // Most puzzles need no guess if nothing is overlooked. Once guessing has begun, another
        // guess costs less than the last few deductions.
        let mut status = propagate::<true, S>(simd, &mut cells);
        loop {
            if status == Status::Stuck && guesses >= patient_until && goal.is_none() {
                goal = learning::solve(&Board::of(&cells), &mut guesses);
                if goal.is_none() {
                    status = Status::Dead;
                }
            }
            if status == Status::Solved {
                if found(&Board::of(&cells)).is_break() {
                    return guesses;
                }
                (goal, patient_until) = (None, guesses + self.patience);
            }
            cells = if status == Status::Stuck {
                guesses += 1;
                self.untried.split(simd, &cells, goal.as_ref())
            } else if let Some(board) = self.untried.pop() {
                board.load(simd)
            } else {
                return guesses;
            };
            status = propagate::<false, S>(simd, &mut cells);
        }
    }
}

impl Solver for Bands {
    fn search(
        &mut self,
        puzzle: &Puzzle,
        found: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Report<()> {
        let guesses = self.explore(&Board::new(puzzle), &mut |board| found(&board.grid()));
        Report::finished((), guesses)
    }

    fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Report<u64> {
        let mut count = 0;
        let guesses = self.explore(&Board::new(puzzle), &mut |_| {
            count += 1;
            continue_if(count < limit)
        });
        Report::finished(count.min(limit), guesses)
    }
}

/// A stack of the boards that guesses have left for later. Its slots are reused, so that boards
/// go straight from registers to their places. Each guess solves a cell, so 81 is the most.
#[derive(Default)]
struct Untried {
    slots: Vec<Board>,
    count: usize,
}

impl Untried {
    /// Guesses a digit, that of `goal` if there is one, and keeps the other half for later.
    #[inline(always)]
    fn split<S: Simd>(&mut self, simd: S, cells: &Cells<S>, goal: Option<&Board>) -> Cells<S> {
        if self.slots.len() < self.count + 2 {
            self.slots.resize(self.count + 6, Board::BLANK);
        }
        let (later, now) = self.slots.split_at_mut(self.count + 1);
        let (later, now) = (&mut later[self.count], &mut now[0]);
        self.count += 1;
        later.store(cells);
        now.store(cells);

        let (place, lane) = choose(simd, cells);
        let candidates = Boxes::load_array_ref(simd, &now.0[place]);
        let digit = match goal {
            Some(goal) => Boxes::load_array_ref(simd, &goal.0[place]),
            None => candidates & !(candidates - 1),
        };
        let is_chosen = lane_numbers(simd).simd_eq(lane as u16);
        let taken = is_chosen.select(digit, candidates);
        let lost = is_chosen.select(candidates ^ digit, candidates);
        taken.store_array(&mut now.0[place]);
        lost.store_array(&mut later.0[place]);
        now.load(simd)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<&Board> {
        self.count = self.count.checked_sub(1)?;
        self.slots.get(self.count)
    }
}

#[cfg(test)]
mod tests;
