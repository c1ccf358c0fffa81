//! The innermost step of making puzzles: taking clues away while the solution stays unique.

mod clues;
mod lanes;
mod plain;
mod swaps;
#[cfg(test)]
mod tests;

use crate::{
    Backend, Grid, Puzzle, Symmetry,
    bits::Bits,
    random::{SeededRng, below},
    solver::Variant,
};

/// Every cell. In a set of cells, bit `i` stands for cell `i`.
pub(crate) const ALL_CELLS: u128 = (1 << 81) - 1;

/// One puzzle in the making.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Carving {
    /// The solution.
    pub(crate) grid: Grid,
    /// The cells that are clues: whole orbits, which leave `grid` as the only solution.
    pub(crate) clues: u128,
    /// The orbits to try. All are among the clues, and none comes twice.
    pub(crate) order: Order,
    /// An orbit stays if fewer clues than this would be left without it.
    pub(crate) floor: u8,
}

/// A list of orbits, each named by one of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Order {
    cells: [u8; 81],
    len: u8,
}

/// Tries each carving's orbits in turn, and takes an orbit out of its `clues` if the solution
/// stays unique and the floor is kept. Nothing else changes, and carvings don't affect each other.
pub(crate) fn carve(symmetry: Symmetry, carvings: &mut [Carving]) {
    if Backend::HAS_VECTORS {
        lanes::carve(Backend::best(), symmetry, carvings);
    } else {
        plain::carve(&mut *Variant::Bands.solver(), symmetry, carvings);
    }
}

impl Carving {
    pub(crate) fn clue_count(&self) -> u8 {
        self.clues.count_ones() as u8
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        let mut digits = self.grid.0;
        for (band, digits) in digits.as_chunks_mut::<27>().0.iter_mut().enumerate() {
            let clues = (self.clues >> (27 * band)) as u32;
            for (cell, digit) in digits.iter_mut().enumerate() {
                *digit *= u8::from(clues & 1 << cell != 0);
            }
        }
        Puzzle(digits)
    }
}

impl Order {
    pub(crate) const EMPTY: Self = Self {
        cells: [0; 81],
        len: 0,
    };

    /// The cells of a set in a uniformly random order.
    pub(crate) fn shuffled(cells: u128, rng: &mut SeededRng) -> Self {
        let mut order = Self::EMPTY;
        for (last, cell) in cells.ones().enumerate() {
            let other = below(rng, last as u64 + 1) as usize;
            order.cells[last] = order.cells[other];
            order.cells[other] = cell as u8;
        }
        order.len = cells.count_ones() as u8;
        order
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: u8) {
        self.cells[usize::from(self.len)] = cell;
        self.len += 1;
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[u8] {
        &self.cells[..usize::from(self.len)]
    }
}
