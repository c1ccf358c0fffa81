//! Taking clues out of a grid in a random order.

mod large;
mod small;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use fearless_simd::dispatch;
use large::Large;
use small::Small;
use sudoku_core::{Backend, Symmetry};

use crate::random::Generator;
use crate::size::MAX_CELLS;
use crate::{Board, Size};

/// The clues that are left of a grid, which is their only solution.
trait Clues {
    /// Takes these cells out unless they are needed, and returns whether it did.
    fn take(&mut self, orbit: &[usize]) -> bool;
}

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
        let carving = Carving {
            orbits: self,
            grid,
            target: target.into(),
            generator: order,
            expected,
        };
        carving.run_on(Backend::best())
    }
}

struct Carving<'a> {
    orbits: &'a Orbits,
    grid: &'a Board,
    target: usize,
    generator: Generator,
    expected: Option<&'a Board>,
}

impl Carving<'_> {
    fn run_on(self, backend: Backend) -> Option<Board> {
        let (grid, level) = (self.grid, backend.level());
        match grid.size() {
            Size::Four => dispatch!(level, simd => self.run(Small::<_, 4>::new(simd, grid))),
            Size::Six | Size::SixTall => {
                dispatch!(level, simd => self.run(Small::<_, 6>::new(simd, grid)))
            }
            Size::Nine => unreachable!("sudoku-core carves 9×9 grids"),
            Size::Twelve => self.run(Large::<12, 3>::new(grid)),
            Size::TwelveTall => self.run(Large::<12, 4>::new(grid)),
            Size::Sixteen => self.run(Large::<16, 4>::new(grid)),
        }
    }

    #[inline(always)]
    fn run(mut self, mut clues: impl Clues) -> Option<Board> {
        let mut order: [u8; MAX_CELLS] = core::array::from_fn(|orbit| orbit as u8);
        let order = &mut order[..self.orbits.0.len()];
        let (mut puzzle, mut count) = (*self.grid, self.grid.size().cells());
        for place in 0..order.len() {
            if count == self.target {
                break;
            }
            self.generator.draw_into(order, place);
            let orbit = &self.orbits.0[usize::from(order[place])];
            if count - orbit.len() >= self.target && clues.take(orbit) {
                count -= orbit.len();
                orbit.iter().for_each(|&cell| puzzle.cells[cell] = 0);
            }
            let departs = |expected: &Board| expected.cells[orbit[0]] != puzzle.cells[orbit[0]];
            if self.expected.is_some_and(departs) {
                return None;
            }
        }
        (self.target == 0 || count == self.target).then_some(puzzle)
    }
}
