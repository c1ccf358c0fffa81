//! Where a stuck lane guesses: in a cell with as few candidates as can be found.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::layout::{CELLS, Cells, PEERS, Position, join};
use crate::bits::Bits;

/// A careful choice saves a third of the rounds on hard puzzles, but costs as much as two. It is
/// worth that with this many open cells, or once a search has lasted this many rounds.
const MANY_OPEN_CELLS: u32 = 48;
const MANY_ROUNDS: u64 = 32;

/// A cell, and its candidates.
pub(super) struct Guess {
    pub(super) band: usize,
    pub(super) cell: u32,
    /// A bit for each digit.
    pub(super) digits: u32,
}

#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, position: &Position, pairs: Cells, rounds: u64) -> Guess {
    let open = position.singles.map(|singles| CELLS ^ singles);
    let choices = if pairs == [0; 3] {
        triples(position, open)
    } else {
        pairs
    };
    let place = if join(open).count_ones() >= MANY_OPEN_CELLS || rounds >= MANY_ROUNDS {
        most_telling(simd, position, choices)
    } else {
        in_fullest_band(choices, open)
    };
    Guess {
        band: place / 32,
        cell: 1 << (place % 32),
        digits: digits_at(simd, position, place),
    }
}

/// The open cells that have at most three candidates or, failing those, all of them.
#[inline(always)]
fn triples(position: &Position, open: Cells) -> Cells {
    let mut triples = open;
    for (triples, words) in triples.iter_mut().zip(&position.candidates) {
        let mut more_than = [0; 4];
        for word in words {
            for count in (1..4).rev() {
                more_than[count] |= more_than[count - 1] & word;
            }
            more_than[0] |= word;
        }
        *triples &= !more_than[3];
    }
    if triples == [0; 3] { open } else { triples }
}

/// The first of `choices` in the band with the most open cells.
#[inline(always)]
fn in_fullest_band(choices: Cells, open: Cells) -> usize {
    let mut best = 0;
    for band in 0..3 {
        let score = if choices[band] == 0 {
            0
        } else {
            open[band].count_ones()
        };
        best = best.max(score << 8 | (band as u32) << 5 | (choices[band].trailing_zeros() % 32));
    }
    best as usize % 128
}

/// The choice whose first and last digit both strike the most candidates from its peers, above all
/// from other choices.
#[inline(always)]
fn most_telling<S: Simd>(simd: S, position: &Position, choices: Cells) -> usize {
    let choices = join(choices);
    let mut best = 0;
    for place in choices.ones() {
        let digits = digits_at(simd, position, place);
        let mut score = 1;
        for digit in [digits.trailing_zeros(), digits.ilog2()] {
            let struck = position.cells_of(digit as usize) & PEERS[place];
            score *= struck.count_ones() + 2 * (struck & choices).count_ones() + 1;
        }
        best = best.max(score << 8 | place as u32);
    }
    best as usize % 128
}

/// The candidates of the cell at `32 × band + bit`.
#[inline(always)]
fn digits_at<S: Simd>(simd: S, position: &Position, place: usize) -> u32 {
    let (words, cell) = (&position.candidates[place / 32], 1 << (place % 32));
    let first_eight = (u32x8::from_slice(simd, &words[..8]) & cell).simd_eq(cell);
    first_eight.to_bitmask() as u32 | u32::from(words[8] & cell != 0) << 8
}
