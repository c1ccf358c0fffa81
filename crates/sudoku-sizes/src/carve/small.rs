//! The clues of a 4×4 or 6×6 grid, which [templates](crate::templates) judge.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::Clues;
use crate::Board;
use crate::templates::{Templates, has_any};

pub(super) struct Small<'a, S: Simd, const N: usize> {
    templates: &'static Templates,
    grid: &'a Board,
    /// The cells of each digit in the grid.
    cells: [u64; N],
    /// For each digit, the templates that it can have by trading cells with just one other.
    swaps: [u64x8<S>; N],
    blanks: u64,
}

impl<'a, S: Simd, const N: usize> Small<'a, S, N> {
    const FIRST_COLUMN: u64 = ((1 << (N * N)) - 1) / ((1 << N) - 1);
    const LAST_COLUMN: u64 = Self::FIRST_COLUMN << (N - 1);

    #[inline(always)]
    pub(super) fn new(simd: S, grid: &'a Board) -> Self {
        let (templates, mut cells) = (Templates::of(grid.size()), [0; N]);
        for (cell, &digit) in grid.cells[..N * N].iter().enumerate() {
            cells[usize::from(digit - 1)] |= 1 << cell;
        }
        let mut swaps = [u64x8::splat(simd, 0); N];
        for a in 0..N {
            for b in 0..a {
                let shared = templates.within::<S, N>(simd, cells[a] | cells[b]);
                swaps[a] |= shared;
                swaps[b] |= shared;
            }
        }
        Self {
            templates,
            grid,
            cells,
            swaps,
            blanks: 0,
        }
    }

    /// The templates that hold all of a digit's clues, and otherwise only the `usable` blanks.
    #[inline(always)]
    fn fitting(&self, digit: usize, blanks: u64, usable: u64) -> u64x8<S> {
        let clues = self.cells[digit] & !blanks;
        let ends = (((clues | Self::LAST_COLUMN) - Self::FIRST_COLUMN) | clues) & Self::LAST_COLUMN;
        let rows_with_a_clue = (ends << 1) - (ends >> (N - 1));
        let room = clues | usable & !rows_with_a_clue;
        self.templates.within::<S, N>(self.swaps[0].simd, room)
    }

    /// Whether a solution has another digit in this cell, which is one of the blanks.
    #[inline(always)]
    fn has_a_rival(&self, blanks: u64, cell: usize) -> bool {
        let digit = usize::from(self.grid.cells[cell] - 1);
        let elsewhere = self.fitting(digit, blanks, blanks ^ 1 << cell);
        if !has_any(elsewhere) {
            return false;
        } else if has_any(elsewhere & self.swaps[digit]) {
            return true;
        }
        // What other digits that fit their clues leave for the last one always fits its clues.
        let mut sets = [elsewhere; N];
        for (nth, set) in sets[1..].iter_mut().enumerate() {
            let other = nth + usize::from(nth >= digit);
            *set = self.fitting(other, blanks, blanks);
        }
        self.templates.make_a_grid(&sets)
    }
}

impl<S: Simd, const N: usize> Clues for Small<'_, S, N> {
    #[inline(always)]
    fn take(&mut self, orbit: &[usize]) -> bool {
        let mut blanks = self.blanks;
        for &cell in orbit {
            blanks |= 1 << cell;
            if self.has_a_rival(blanks, cell) {
                return false;
            }
        }
        self.blanks = blanks;
        true
    }
}
