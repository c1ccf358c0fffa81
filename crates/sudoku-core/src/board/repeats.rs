//! Whether any clue repeats another, which is far cheaper to tell than which one does first.
//!
//! A row is a vector with a bit for each cell's digit. Nine bits don't fit a byte, so the row lies
//! there twice:
//!
//! ```text
//! byte   0 … 8           9 … 15   16 … 24    25 … 31
//!        digits 1 to 8   stray    digit 9    stray
//! ```

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x32};

use crate::Backend;

pub(super) fn has_repeats(backend: Backend, cells: &[u8; 81]) -> bool {
    dispatch!(backend.0, simd => has_repeats_with(simd, cells))
}

#[inline(always)]
fn has_repeats_with<S: Simd>(simd: S, cells: &[u8; 81]) -> bool {
    let none = u8x32::splat(simd, 0);
    let (mut repeats, mut above) = (none, none);
    for band in 0..3 {
        let mut in_band = none;
        for row in 3 * band..3 * band + 3 {
            let digits = row_as_bits(simd, cells, row);
            let in_triad = digits | beside(digits) | beside(beside(digits));
            repeats |= digits & (above | in_band | in_next_box(in_triad));
            in_band |= digits;
        }
        repeats |= in_band & beside(in_band);
        above |= in_band;
    }
    repeats.simd_ne(0).to_bitmask() & (0o777 << 16 | 0o777) != 0
}

#[inline(always)]
fn row_as_bits<S: Simd>(simd: S, cells: &[u8; 81], row: usize) -> u8x32<S> {
    const BITS: [u8; 32] = [
        0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, //
        0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0,
    ];
    let digits = match row {
        8 => u8x16::from_slice(simd, &cells[65..]).rotate_elements_left::<7>(),
        _ => u8x16::from_slice(simd, &cells[9 * row..][..16]),
    };
    u8x32::load_array(simd, BITS).swizzle_dyn_within_blocks(u8x32::block_splat(digits))
}

/// For each cell, the next in its row and box, wrapping round.
#[inline(always)]
fn beside<S: Simd>(row: u8x32<S>) -> u8x32<S> {
    reorder(row, [1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0])
}

/// For each cell, the one three to its right, wrapping round.
#[inline(always)]
fn in_next_box<S: Simd>(row: u8x32<S>) -> u8x32<S> {
    reorder(row, [3, 4, 5, 6, 7, 8, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0])
}

#[inline(always)]
fn reorder<S: Simd>(row: u8x32<S>, sources: [u8; 16]) -> u8x32<S> {
    row.swizzle_dyn_within_blocks(u8x32::block_splat(u8x16::load_array(row.simd, sources)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Grid};

    #[test]
    fn two_clues_repeat_exactly_if_they_are_equal_and_see_each_other() {
        for backend in Backend::available() {
            assert!(!has_repeats(backend, &Grid::first().0));
            for (first, second) in Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b))) {
                for (one, other) in
                    (1..=9).flat_map(|digit| [(digit, digit), (digit, digit % 9 + 1)])
                {
                    let mut cells = [0; 81];
                    (cells[first.index()], cells[second.index()]) = (one, other);
                    let expected = one == other && first.sees(second);
                    assert_eq!(
                        has_repeats(backend, &cells),
                        expected,
                        "{first} {second} on {backend:?}"
                    );
                }
            }
        }
    }
}
