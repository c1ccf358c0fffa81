//! Taking clues out of a grid in a random order.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use sudoku_core::Symmetry;

use crate::marks::{Marks, Status, with_marks};
use crate::random::Generator;
use crate::size::MAX_CELLS;
use crate::solver::MOST_GUESSES;
use crate::{Board, Size};

/// The sets of cells that a symmetry maps onto each other, by their first cells.
#[derive(Clone, Debug)]
pub(crate) struct Orbits(pub(crate) Vec<Vec<usize>>);

impl Orbits {
    pub(crate) fn new(size: Size, symmetry: Symmetry) -> Self {
        let orbit = |cell| {
            let mut images = symmetry.images(size.side(), cell).to_vec();
            images.sort_unstable();
            images.dedup();
            (images[0] == cell).then_some(images)
        };
        Self((0..size.cells()).filter_map(orbit).collect())
    }

    /// Every clue count is a multiple of this.
    pub(crate) fn step(&self) -> u16 {
        self.0.iter().map(Vec::len).min().unwrap_or(1) as u16
    }

    /// The puzzle that is left when each orbit has been tried once, if it has `target` clues. A
    /// target of 0 takes any number. It gives up as soon as it departs from an `expected` puzzle.
    pub(crate) fn carve(
        &self,
        grid: &Board,
        target: u16,
        order: Generator,
        expected: Option<&Board>,
    ) -> Option<Board> {
        with_marks!(grid.size(), Marks => Marks::carve(self, grid, target.into(), order, expected))
    }
}

impl<const N: usize, const W: usize, const H: usize> Marks<N, W, H> {
    fn carve(
        orbits: &Orbits,
        grid: &Board,
        target: usize,
        mut generator: Generator,
        expected: Option<&Board>,
    ) -> Option<Board> {
        let mut order: [u8; MAX_CELLS] = core::array::from_fn(|orbit| orbit as u8);
        let order = &mut order[..orbits.0.len()];
        let (mut puzzle, mut count) = (*grid, N * N);
        let mut clues = Self::clues(grid);
        let mut settled = clues;
        for place in 0..order.len() {
            if count == target {
                break;
            }
            generator.draw_into(order, place);
            let orbit = &orbits.0[usize::from(order[place])];
            let fewer = match count - orbit.len() < target {
                true => None,
                false if N < 16 => clues.unique_without(grid, orbit),
                false => clues.provable_without(grid, orbit, &mut settled),
            };
            if let Some(fewer) = fewer {
                (clues, count) = (fewer, count - orbit.len());
                orbit.iter().for_each(|&cell| puzzle.cells[cell] = 0);
            }
            if expected.is_some_and(|expected| expected.cells[orbit[0]] != puzzle.cells[orbit[0]]) {
                return None;
            }
        }
        (target == 0 || count == target).then_some(puzzle)
    }

    /// The clues without an orbit, if the solution stays unique. Any new solution has another digit
    /// in the cell that was blanked last.
    fn unique_without(mut self, grid: &Board, orbit: &[usize]) -> Option<Self> {
        for &cell in orbit {
            let clue = Self::candidate_at(grid, cell);
            self.toggle(clue);
            let (mut others, mut is_unique) = (self.opened(), true);
            others.toggle(clue);
            let searched = others.search(u64::MAX, &mut |_| {
                is_unique = false;
                ControlFlow::Break(())
            });
            searched.answer.ok().filter(|_| is_unique)?;
        }
        Some(self)
    }

    /// The clues without an orbit, if the reference search soon proves the solution unique. It need
    /// not run if singles lead to the same board as before, which `settled` keeps.
    fn provable_without(
        mut self,
        grid: &Board,
        orbit: &[usize],
        settled: &mut Self,
    ) -> Option<Self> {
        orbit
            .iter()
            .for_each(|&cell| self.toggle(Self::candidate_at(grid, cell)));
        let mut marks = self.opened();
        if marks.settle() == Status::Stuck && marks != *settled {
            marks.guesses(MOST_GUESSES).ok()?;
            *settled = marks;
        }
        Some(self)
    }
}
