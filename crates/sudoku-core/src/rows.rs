//! A board's row as nine bytes of a 16-byte vector, where relabelling its digits and reordering
//! its columns are one byte shuffle each. The other seven bytes are never read back.

use fearless_simd::{Simd, prelude::*, u8x16};

use crate::order::{self, Order, WITHIN_TRIPLES};
use crate::table::table;

pub(crate) const LANES: usize = 16;

/// An [`Order`] padded for one vector load.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Padded(pub(crate) [u8; 16]);

impl Padded {
    #[inline(always)]
    pub(crate) const fn new(order: &Order) -> Self {
        let mut bytes = [0; 16];
        bytes.split_at_mut(9).0.copy_from_slice(order);
        Self(bytes)
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> u8x16<S> {
        u8x16::load_array_ref(simd, &self.0)
    }
}

/// Each order that keeps triples in place, and room to index by any byte without a check.
pub(crate) static ORDERS_WITHIN_TRIPLES: [Padded; 256] = table!(Padded([0; 16]), |number| {
    Padded::new(&order::of_triples(number % WITHIN_TRIPLES))
});

/// `table[index]` for each index.
#[inline(always)]
pub(crate) fn shuffle<S: Simd>(table: u8x16<S>, indices: u8x16<S>) -> u8x16<S> {
    table.swizzle_dyn_within_blocks(indices)
}

/// The rows of a board of any size, and then zeros.
#[inline(always)]
pub(crate) fn rows_of<S: Simd, const SIDE: usize>(simd: S, cells: &[u8]) -> [u8x16<S>; LANES] {
    let mut rows = [u8x16::splat(simd, 0); LANES];
    for (row, line) in rows[..SIDE].iter_mut().enumerate() {
        // A vector from the last rows would reach past the board.
        let start = (row * SIDE).min(SIDE * SIDE - LANES);
        let places = core::array::from_fn(|lane| ((lane + row * SIDE - start) % LANES) as u8);
        let vector = u8x16::from_slice(simd, &cells[start..start + LANES]);
        *line = shuffle(vector, u8x16::load_array_ref(simd, &places));
    }
    rows
}

#[inline(always)]
pub(crate) fn transposed<S: Simd>(lines: [u8x16<S>; LANES]) -> [u8x16<S>; LANES] {
    interleave(interleave(interleave(interleave(lines))))
}

/// Rotates the eight bits of each byte's row and column by one, so four times is a transposition.
#[inline(always)]
fn interleave<S: Simd>(lines: [u8x16<S>; LANES]) -> [u8x16<S>; LANES] {
    let mut mixed = lines;
    for upper in 0..LANES / 2 {
        let (a, b) = (lines[upper], lines[upper + LANES / 2]);
        (mixed[2 * upper], mixed[2 * upper + 1]) = (a.zip_low(b), a.zip_high(b));
    }
    mixed
}

/// The nine rows, then the nine columns.
pub(crate) type Lines = [Padded; 18];

#[inline(always)]
pub(crate) fn spread<S: Simd>(simd: S, cells: &[u8; 81], lines: &mut Lines) {
    let rows = rows_of::<S, 9>(simd, cells);
    let columns = transposed(rows);
    for nth in 0..9 {
        rows[nth].store_slice(&mut lines[nth].0);
        columns[nth].store_slice(&mut lines[9 + nth].0);
    }
}

/// Names each digit after its column in a line.
#[inline(always)]
pub(crate) fn name_columns(line: &Padded, names: &mut Padded) {
    for column in 0..9 {
        names.0[usize::from(line.0[column] & 15)] = column as u8;
    }
}

/// Writes a row. Rows must be written from the top, since each but the last spills into the next.
#[inline(always)]
pub(crate) fn store_row<S: Simd>(cells: &mut [u8; 81], row: usize, digits: u8x16<S>) {
    match row {
        8 => cells[72..].copy_from_slice(&digits.as_slice()[..9]),
        _ => digits.store_slice(&mut cells[row * 9..row * 9 + 16]),
    }
}
