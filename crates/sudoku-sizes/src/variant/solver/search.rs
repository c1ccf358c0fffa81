//! The fast search, which may change at any time. Only which solutions exist may reach a row.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};
use sudoku_core::kernel::Bits;
use sudoku_core::solver::Report;

use super::model::Model;
use super::position::{LANES, Position};
use crate::Board;

/// What a failed guess counts for its cell. The cells that ran out share four times as much.
const FAILURE: u32 = 16;
/// After so many guesses it pays to look for digits that have two places, besides cells that have
/// two digits.
const PATIENCE_WITH_CELLS: u64 = 2000;

/// Searches of one model, which learn from each other where guesses fail.
pub(crate) struct Search<'a> {
    model: &'a Model,
    failures: [u32; LANES],
    /// The digit that each cell tries first.
    favourites: [u16; LANES],
    /// Settled positions, each with a cell and the digits that it has yet to try.
    untried: Vec<(Position, u8, u16)>,
    pub(crate) guesses: u64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        Self {
            model,
            failures: core::array::from_fn(|cell| {
                FAILURE * (1 + model.watchers[cell].count_ones().min(4))
            }),
            favourites: [0; LANES],
            untried: Vec::with_capacity(32),
            guesses: 0,
        }
    }

    /// A second solution is mostly close to a known one, so it tries those digits first.
    pub(crate) fn near(mut self, solution: &[u8]) -> Self {
        let cells = self.favourites.iter_mut().zip(solution);
        cells.for_each(|(favourite, digit)| *favourite = 1 << (digit - 1));
        self
    }

    /// Whether a settled position has more than so many solutions.
    pub(crate) fn has_over(&mut self, settled: &Position, mut solutions: usize) -> bool {
        let mut is_over = false;
        self.run(settled, u64::MAX, &mut |_| {
            (is_over, solutions) = (solutions == 0, solutions.saturating_sub(1));
            !is_over
        });
        is_over
    }

    /// Calls `found` with each solution while it wants more. It fails after `patience` guesses
    /// without one.
    pub(crate) fn run(
        &mut self,
        settled: &Position,
        patience: u64,
        found: &mut dyn FnMut(&Position) -> bool,
    ) -> bool {
        dispatch!(self.model.backend.level(), simd => self.run_with(simd, settled, patience, found))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        settled: &Position,
        patience: u64,
        found: &mut dyn FnMut(&Position) -> bool,
    ) -> bool {
        let (mut position, mut is_alive, mut last_find) = (*settled, true, self.guesses);
        self.untried.clear();
        loop {
            if is_alive && position.open == 0 {
                if !found(&position) {
                    return true;
                }
                (is_alive, last_find) = (false, self.guesses);
            }
            let (before, cell, digits) = if is_alive {
                if self.guesses - last_find >= patience {
                    return false;
                }
                self.guesses += 1;
                let scarce = if self.guesses > PATIENCE_WITH_CELLS {
                    self.scarce(&position)
                } else {
                    [0; LANES]
                };
                let cell = self.choose(&position, &scarce);
                let all = position.cells[cell];
                let among = if all.count_ones() > 2 && scarce[cell] != 0 {
                    scarce[cell]
                } else {
                    all
                };
                let digit = match among & self.favourites[cell] {
                    0 => among & among.wrapping_neg(),
                    favourite => favourite,
                };
                self.untried.push((position, cell as u8, all & !digit));
                (position, cell, digit)
            } else {
                let Some((before, cell, digits)) = self.untried.pop() else {
                    return true;
                };
                (before, cell.into(), digits)
            };
            position = before;
            position.cells[cell] = digits;
            let settled = self.model.settle_with(simd, &mut position, &before);
            is_alive = settled.is_ok();
            if let Err(blamed) = settled {
                self.blame(cell, blamed & before.open);
            }
        }
    }

    /// Old failures fade, since they were in other parts of the search.
    #[inline(always)]
    fn blame(&mut self, guessed: usize, others: u128) {
        self.failures[guessed] += FAILURE;
        let share = 4 * FAILURE / others.count_ones().max(1);
        others
            .ones()
            .for_each(|cell| self.failures[cell] = (self.failures[cell] + share).min(1 << 16));
        if self.failures[guessed] > 64 * FAILURE {
            self.failures
                .iter_mut()
                .for_each(|failures| *failures = failures.div_ceil(2));
        }
    }

    /// For each cell, its digits that have just one other place in some house.
    #[inline(always)]
    fn scarce(&self, position: &Position) -> [u16; LANES] {
        let mut scarce = [0; LANES];
        for house in &self.model.houses {
            let cells = house.cells[..self.model.size().side()]
                .iter()
                .map(|&cell| usize::from(cell));
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for digits in cells.clone().map(|cell| position.cells[cell]) {
                thrice |= twice & digits;
                twice |= once & digits;
                once |= digits;
            }
            cells.for_each(|cell| scarce[cell] |= position.cells[cell] & twice & !thrice);
        }
        scarce
    }

    /// The open cell with the most failures for each candidate that it has beyond one. A scarce
    /// digit makes it as good as a cell with two.
    #[inline(always)]
    fn choose(&self, position: &Position, scarce: &[u16; LANES]) -> usize {
        const SHARES: [u32; 16] = [0, 0, 120, 60, 40, 30, 24, 20, 17, 15, 0, 0, 0, 0, 0, 0];
        let mut best = 0;
        for cell in position.open.ones() {
            let share = SHARES[position.cells[cell].count_ones() as usize & 15];
            let share = share.max(if scarce[cell] != 0 { SHARES[2] } else { 0 });
            best = best.max((self.failures[cell] * share) << 7 | cell as u32);
        }
        best as usize & 127
    }
}

impl Model {
    /// Calls `found` with each solution of some clues until it says to break, or `work_limit`
    /// guesses in a row have brought none.
    pub(crate) fn report(
        &self,
        clues: &[u8],
        work_limit: u64,
        found: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> Report<()> {
        let mut search = Search::new(self);
        let found = &mut |solved: &Position| found(&solved.grid(self.size())).is_continue();
        match (self.opened(clues)).is_none_or(|start| search.run(&start, work_limit, found)) {
            true => Report::finished((), search.guesses),
            false => Report::gave_up(search.guesses),
        }
    }
}
