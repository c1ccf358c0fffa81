//! Applies a transform to a board of any size, with each row in a vector of its own.

use fearless_simd::{Simd, dispatch, prelude::*, u8x16};

use crate::Backend;
use crate::rows::{LANES, rows_of, shuffle, transposed};

/// The parts of a transform of a board with 4, 6, 9, 12 or 16 rows, each with a value for every row.
///
/// Nothing checks that it keeps a grid valid. For 9×9, [`Transform`](crate::Transform) does.
#[derive(Clone, Copy, Debug)]
pub struct Rearrangement<'a> {
    /// Whether the board is transposed first.
    pub transposed: bool,
    /// The row that each row is taken from.
    pub rows: &'a [u8],
    /// The column that each column is taken from.
    pub columns: &'a [u8],
    /// What 1, 2, 3 and so on turn into, less `digit_offset`.
    pub digits: &'a [u8],
    /// 1 if `digits` count from 0, and otherwise 0.
    pub digit_offset: u8,
}

impl Rearrangement<'_> {
    /// Reads a board with `SIDE` rows at the start of `cells`, and writes it to that of `moved`.
    ///
    /// # Panics
    ///
    /// If either is shorter than such a board, or a part has fewer than `SIDE` values.
    #[inline]
    pub fn apply<const SIDE: usize>(self, cells: &[u8], moved: &mut [u8]) {
        self.apply_on::<SIDE>(Backend::best(), cells, moved);
    }

    #[inline]
    fn apply_on<const SIDE: usize>(self, backend: Backend, cells: &[u8], moved: &mut [u8]) {
        dispatch!(backend.0, simd => self.kernel::<_, SIDE>(simd, cells, moved));
    }

    #[inline(always)]
    fn kernel<S: Simd, const SIDE: usize>(self, simd: S, cells: &[u8], moved: &mut [u8]) {
        let (cells, moved) = (&cells[..SIDE * SIDE], &mut moved[..SIDE * SIDE]);
        let zero = u8x16::splat(simd, 0);
        let mut lines = rows_of::<S, SIDE>(simd, cells);
        if self.transposed {
            lines = transposed(lines);
        }
        let (rows, columns) = (&self.rows[..SIDE], padded(simd, &self.columns[..SIDE]));
        let digits = padded(simd, &self.digits[..SIDE]) + self.digit_offset;
        for row in 0..SIDE {
            let old = shuffle(lines[usize::from(rows[row]) % LANES], columns);
            let new = old
                .simd_eq(zero)
                .select(zero, shuffle(digits, (old - 1) & 15));
            // What spills into the next rows is overwritten by them.
            let length = if (SIDE - row) * SIDE < LANES {
                SIDE
            } else {
                LANES
            };
            moved[row * SIDE..][..length].copy_from_slice(&new.as_slice()[..length]);
        }
    }
}

#[inline(always)]
fn padded<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    let mut vector = u8x16::splat(simd, 0);
    for (lane, &byte) in bytes.iter().enumerate() {
        vector[lane] = byte;
    }
    vector
}

#[cfg(test)]
mod tests {
    use alloc::{vec, vec::Vec};
    use core::array;

    use super::*;
    use crate::random::{Purpose, SeededRng, below};

    fn matches_the_plain_way<const SIDE: usize>() {
        let mut rng = SeededRng::new(Purpose::Transform, &[SIDE as u64]);
        let mut draw = |bound: usize| below(&mut rng, bound as u64) as u8;
        for transposed in [false, true].repeat(20) {
            let [rows, columns, digits]: [[u8; SIDE]; 3] =
                [(); 3].map(|()| array::from_fn(|_| draw(SIDE)));
            let cells = Vec::from_iter((0..SIDE * SIDE).map(|_| draw(SIDE + 1)));
            let plain = Vec::from_iter((0..SIDE * SIDE).map(|cell| {
                let [row, column] = [rows[cell / SIDE], columns[cell % SIDE]].map(usize::from);
                match cells[if transposed {
                    column * SIDE + row
                } else {
                    row * SIDE + column
                }] {
                    0 => 0,
                    digit => digits[usize::from(digit) - 1] + 1,
                }
            }));
            let (rows, columns, digits) = (&rows, &columns, &digits);
            let all = Rearrangement {
                transposed,
                rows,
                columns,
                digits,
                digit_offset: 1,
            };
            for backend in Backend::available() {
                let mut moved = vec![99; SIDE * SIDE];
                all.apply_on::<SIDE>(backend, &cells, &mut moved);
                assert_eq!(moved, plain, "{SIDE}, {backend:?}");
            }
        }
    }

    #[test]
    fn every_size_matches_the_plain_way() {
        matches_the_plain_way::<4>();
        matches_the_plain_way::<6>();
        matches_the_plain_way::<9>();
        matches_the_plain_way::<12>();
        matches_the_plain_way::<16>();
    }
}
