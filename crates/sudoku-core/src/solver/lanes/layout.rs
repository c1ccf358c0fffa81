//! How a board's candidates lie in words.
//!
//! One word holds one digit's candidate cells in one band. Each row is followed by a guard bit,
//! normally zero, which catches the carry when all three rows are tested by one addition.
//!
//! ```text
//! bit  31 30  29  28     20  19  18     10   9   8      0
//!     ┌─────┬───┬──────────┬───┬──────────┬───┬──────────┐
//!     │  0  │ g │  row 2   │ g │  row 1   │ g │  row 0   │   column 0 is a row's lowest bit
//!     └─────┴───┴──────────┴───┴──────────┴───┴──────────┘
//! ```

use core::ops::{Add, BitAnd, BitOr, Mul, Shl, Shr, Sub};

use fearless_simd::{Simd, prelude::*, u8x16, u8x32};

/// The bits from one row to the next.
pub(crate) const ROW_STEP: u32 = 10;
/// Multiplying a row by this repeats it in all three.
pub(crate) const EACH_ROW: u32 = 1 | 1 << ROW_STEP | 1 << (2 * ROW_STEP);
/// Every cell of a band.
pub(crate) const CELLS: u32 = 0o777 * EACH_ROW;
const GUARDS: u32 = 0o1000 * EACH_ROW;

/// A set of cells, a word for each band.
pub(crate) type Cells = [u32; 3];

/// A cell's **place** is `32 × band + bit`, which is its bit in a [`join`]ed set.
#[inline(always)]
pub(crate) const fn place_of(cell: usize) -> usize {
    cell + cell / 9 + cell / 27 * 2
}

#[inline(always)]
pub(crate) const fn join(cells: Cells) -> u128 {
    cells[0] as u128 | (cells[1] as u128) << 32 | (cells[2] as u128) << 64
}

#[inline(always)]
pub(crate) const fn split(places: u128) -> Cells {
    [places as u32, (places >> 32) as u32, (places >> 64) as u32]
}

/// The places of a set that has bit `i` for cell `i`.
pub(crate) fn places_of(cells: u128) -> u128 {
    (0..9).fold(0, |places, row| {
        places | (cells >> (9 * row) & 0o777) << place_of(9 * row)
    })
}

/// All nine bits of each row whose guard bit is set in `sums`, which is a word or a vector of them.
#[inline(always)]
pub(crate) fn rows_that_carried<W>(sums: W) -> W
where
    W: Copy + BitAnd<u32, Output = W> + Shr<u32, Output = W> + Sub<Output = W>,
{
    let guards = sums & GUARDS;
    guards - (guards >> 9)
}

/// Every row, column and box that a set of cells touches, in words or in vectors of them.
#[inline(always)]
pub(crate) fn units_touched<W>(mut cells: [W; 3]) -> [W; 3]
where
    W: Copy + BitAnd<u32, Output = W> + Shr<u32, Output = W> + Sub<Output = W>,
    W: BitOr<Output = W> + Shl<u32, Output = W> + Add<u32, Output = W> + Mul<u32, Output = W>,
{
    let rows = cells[0] | cells[1] | cells[2];
    let columns = (rows | rows >> ROW_STEP | rows >> (2 * ROW_STEP)) & 0o777;
    for band in &mut cells {
        let in_columns = *band | *band >> ROW_STEP | *band >> (2 * ROW_STEP);
        let boxes = (in_columns | in_columns >> 1 | in_columns >> 2) & 0o111;
        *band = rows_that_carried(*band + CELLS) | ((columns | ((boxes << 3) - boxes)) * EACH_ROW);
    }
    cells
}

/// By place, the cell's row, column and box.
pub(crate) static UNITS: [[u128; 3]; 96] = {
    let mut units = [[0; 3]; 96];
    let mut cell = 0;
    while cell < 81 {
        let (band, row, column) = (cell / 27, cell / 9 % 3, cell % 9);
        units[place_of(cell)] = [
            0o777 << (32 * band + row * ROW_STEP as usize),
            join([EACH_ROW << column; 3]),
            (((7 << (column / 3 * 3)) * EACH_ROW) as u128) << (32 * band),
        ];
        cell += 1;
    }
    units
};

/// By place, the other cells of the cell's row, column and box.
pub(crate) static PEERS: [u128; 96] = {
    let mut peers = [0; 96];
    let mut place = 0;
    while place < 96 {
        let [row, column, block] = UNITS[place];
        peers[place] = (row | column | block) & !(1 << place);
        place += 1;
    }
    peers
};

/// One position in a search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    /// By band and digit.
    pub(crate) candidates: [[u32; 9]; 3],
    /// Cells known to have one candidate. It may miss some.
    pub(crate) singles: Cells,
}

impl Position {
    /// The position in which a clue's cell has one candidate, and a blank all nine.
    #[inline(always)]
    pub(crate) fn of_puzzle<S: Simd>(simd: S, digits: &[u8; 81]) -> Self {
        let mut position = Self::default();
        for band in 0..3 {
            let values = band_with_guards(simd, digits, band);
            let blanks = values.simd_eq(0).to_bitmask() as u32 & CELLS;
            position.singles[band] = CELLS ^ blanks;
            for (digit, cells) in (1..).zip(&mut position.candidates[band]) {
                *cells = values.simd_eq(digit).to_bitmask() as u32 & CELLS | blanks;
            }
        }
        position
    }

    /// The cells in which a digit, from 0, is a candidate.
    #[inline(always)]
    pub(crate) fn cells_of(&self, digit: usize) -> u128 {
        let [top, middle, bottom] = &self.candidates;
        join([top[digit], middle[digit], bottom[digit]])
    }

    /// The digits of a position in which every cell has one candidate.
    #[inline(always)]
    pub(crate) fn digits<S: Simd>(&self, simd: S) -> [u8; 81] {
        /// For each cell of a band, the byte of a word that holds it and its bit there.
        const PLACES: [[u8; 32]; 2] = {
            let mut places = [[0; 32]; 2];
            let mut cell = 0;
            while cell < 27 {
                let bit = place_of(cell);
                (places[0][cell], places[1][cell]) = (bit as u8 / 8, 1 << (bit % 8));
                cell += 1;
            }
            places
        };
        let (bytes, bits) = (
            u8x32::load_array(simd, PLACES[0]),
            u8x32::load_array(simd, PLACES[1]),
        );
        let mut digits = [0; 96];
        for band in 0..3 {
            let mut values = u8x32::splat(simd, 0);
            for place in 0..4 {
                let with_place = (1..10).filter(|digit| digit >> place & 1 == 1);
                let cells =
                    with_place.fold(0, |cells, digit| cells | self.candidates[band][digit - 1]);
                let spread: u8x32<S> = fearless_simd::u32x8::splat(simd, cells).bitcast();
                let set = (spread.swizzle_dyn_within_blocks(bytes) & bits).simd_eq(bits);
                values |= set.select(u8x32::splat(simd, 1 << place), u8x32::splat(simd, 0));
            }
            values.store_slice(&mut digits[band * 27..][..32]);
        }
        *digits.first_chunk().unwrap_or(&[0; 81])
    }
}

/// A band's cells as bytes, each in the place of its bit. The other bytes hold stray cells.
#[inline(always)]
fn band_with_guards<S: Simd>(simd: S, digits: &[u8; 81], band: usize) -> u8x32<S> {
    // The halves are the band's first 16 cells and its last 16, as shuffles stay within a half.
    const SOURCES: [u8; 32] = [
        0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 9, 10, 11, 12, 13, 14, //
        4, 5, 6, 0, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 0, 0,
    ];
    let cells = &digits[band * 27..][..27];
    let halves =
        u8x16::from_slice(simd, &cells[..16]).combine(u8x16::from_slice(simd, &cells[11..]));
    halves.swizzle_dyn_within_blocks(u8x32::load_array(simd, SOURCES))
}
