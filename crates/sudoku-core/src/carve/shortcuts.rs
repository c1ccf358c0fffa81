//! Proofs, far cheaper than a search, that a clue can go or must stay.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::{
    Grid,
    solver::lanes::layout::{CELLS, PEERS, Position, UNITS, join, split, units_touched},
};

pub(super) enum Verdict {
    /// The other clues force the cell at once.
    Forced,
    /// Without it there is a second solution.
    Needed,
    Unknown,
}

/// A grid as sets of cells. Clues are sets of places, and digits count from 0.
pub(super) struct Solution {
    cells: Position,
}

impl Solution {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, grid: &Grid) -> Self {
        Self {
            cells: Position::of_puzzle(simd, &grid.0),
        }
    }

    /// Judges the clue `digit` at `place`, given the other `clues`.
    #[inline(always)]
    pub(super) fn judge<S: Simd>(
        &self,
        simd: S,
        clues: u128,
        place: usize,
        digit: usize,
    ) -> Verdict {
        let others = self.other_digits(simd, digit);
        if sees_all(&others, clues & PEERS[place]) || self.is_hidden_single(clues, place, digit) {
            Verdict::Forced
        } else if self.swaps_with_another_digit(simd, &others, clues, place, digit) {
            Verdict::Needed
        } else {
            Verdict::Unknown
        }
    }

    /// The position of `clues`, with `digit` forbidden at `place`.
    #[inline(always)]
    pub(super) fn without(&self, clues: u128, place: usize, digit: usize) -> Position {
        let mut position = Position {
            candidates: self.cells.candidates,
            singles: split(clues),
        };
        for (words, clues) in position.candidates.iter_mut().zip(position.singles) {
            for word in words {
                *word |= CELLS ^ clues;
            }
        }
        position.candidates[place / 32][digit] ^= 1 << (place % 32);
        position
    }

    /// For each band, the cells of the other eight digits, one digit a lane.
    #[inline(always)]
    fn other_digits<S: Simd>(&self, simd: S, digit: usize) -> [u32x8<S>; 3] {
        let own = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_eq(digit as u32);
        let mut bands = [u32x8::splat(simd, 0); 3];
        for (band, words) in bands.iter_mut().zip(&self.cells.candidates) {
            *band = own.select(
                u32x8::splat(simd, words[8]),
                u32x8::from_slice(simd, &words[..8]),
            );
        }
        bands
    }

    /// Whether the digit's clues rule out every other blank of the cell's row, column or box.
    #[inline(always)]
    fn is_hidden_single(&self, clues: u128, place: usize, digit: usize) -> bool {
        let covered = units_touched(split(self.cells.cells_of(digit) & clues));
        let rivals = !(join(covered) | clues) & PEERS[place];
        UNITS[place]
            .iter()
            .fold(false, |found, unit| found | (unit & rivals == 0))
    }

    /// Whether the digit can trade places with another over a set of cells that has no clue.
    ///
    /// Such a set holds both digits of every row, column and box that it touches, so it is grown
    /// from the cell until it is closed or meets a clue.
    #[inline(always)]
    fn swaps_with_another_digit<S: Simd>(
        &self,
        simd: S,
        others: &[u32x8<S>; 3],
        clues: u128,
        place: usize,
        digit: usize,
    ) -> bool {
        let (clues, start) = (split(clues), split(PEERS[place] | 1 << place));
        let (mut both, mut set) = (*others, *others);
        for band in 0..3 {
            both[band] |= self.cells.candidates[band][digit];
            set[band] = both[band] & start[band];
        }
        loop {
            let clueless = (set[0] & clues[0] | set[1] & clues[1] | set[2] & clues[2]).simd_eq(0);
            if !clueless.any_true() {
                return false;
            }
            let reached = units_touched(set);
            let mut growth = u32x8::splat(simd, 0);
            for band in 0..3 {
                growth |= both[band] & reached[band] & !set[band];
                set[band] = both[band] & reached[band];
            }
            if (clueless & growth.simd_eq(0)).any_true() {
                return true;
            }
        }
    }
}

/// Whether each of the eight digits stands in one of `cells`.
#[inline(always)]
fn sees_all<S: Simd>(digits: &[u32x8<S>; 3], cells: u128) -> bool {
    let cells = split(cells);
    !(digits[0] & cells[0] | digits[1] & cells[1] | digits[2] & cells[2])
        .simd_eq(0)
        .any_true()
}
