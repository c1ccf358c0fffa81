//! The sets of cells over which two digits of a grid can trade places. Each must keep a clue.
//!
//! Such a set holds both digits of every row, column and box that it touches, so it is known by
//! its rows.

use fearless_simd::{Simd, prelude::*, u16x8, u16x16};

use crate::Grid;

/// A word for each digit from 0, twice over, so that the eight after any digit are the others.
#[derive(Clone, Copy, Default)]
pub(super) struct ByDigit([u16; 18]);

impl ByDigit {
    pub(super) const ALL_ROWS: Self = Self([0o777; 18]);

    #[inline(always)]
    pub(super) fn toggle(&mut self, digit: usize, row: usize) {
        self.0[digit] ^= 1 << row;
        self.0[digit + 9] ^= 1 << row;
    }

    #[inline(always)]
    fn others<S: Simd>(&self, simd: S, digit: usize) -> u16x8<S> {
        u16x8::from_slice(simd, &self.0[digit + 1..][..8])
    }
}

/// By row, digit and other digit, the rows of the smallest set that includes that row. A tenth
/// digit fills up the last vector.
#[repr(align(32))]
pub(super) struct Swaps([[u16; 80]; 9]);

impl Swaps {
    pub(super) const NONE: Self = Self([[0; 80]; 9]);

    #[inline(always)]
    pub(super) fn find<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let (mut in_column, mut in_box) = ([ByDigit::default(); 9], [ByDigit::default(); 9]);
        for row in 0..9 {
            for column in 0..9 {
                let digit = usize::from(grid.0[9 * row + column] - 1);
                for unit in [
                    &mut in_column[column],
                    &mut in_box[row / 3 * 3 + column / 3],
                ] {
                    (unit.0[digit], unit.0[digit + 9]) = (1 << row, 1 << row);
                }
            }
        }
        // A digit's cell leads to the rows that the other digit has in its column and box.
        let sets = &mut self.0;
        for row in 0..9 {
            for column in 0..9 {
                let digit = usize::from(grid.0[9 * row + column] - 1);
                let next = in_column[column].others(simd, digit)
                    | in_box[row / 3 * 3 + column / 3].others(simd, digit);
                next.store_slice(&mut sets[row][8 * digit..][..8]);
            }
        }
        // Warshall's closure. Both links are permutations, so every row leads back to itself.
        for first in (0..80).step_by(16) {
            let mut reached = [u16x16::splat(simd, 0); 9];
            for row in 0..9 {
                reached[row] = u16x16::from_slice(simd, &sets[row][first..][..16]);
            }
            for via in 0..9 {
                let onward = reached[via];
                for rows in &mut reached {
                    let leads_there = (*rows & 1 << via).simd_eq(1 << via);
                    *rows |= leads_there.select(onward, u16x16::splat(simd, 0));
                }
            }
            for row in 0..9 {
                reached[row].store_slice(&mut sets[row][first..][..16]);
            }
        }
    }

    /// Whether one of the sets through a digit's cell in `row` is without clues, given the rows in
    /// which each digit is a clue.
    #[inline(always)]
    pub(super) fn has_clueless<S: Simd>(
        &self,
        simd: S,
        row: usize,
        digit: usize,
        clues: &ByDigit,
    ) -> bool {
        let sets = u16x8::from_slice(simd, &self.0[row][8 * digit..][..8]);
        let clues = clues.others(simd, digit) | clues.0[digit];
        (sets & clues).simd_eq(0).any_true()
    }
}
