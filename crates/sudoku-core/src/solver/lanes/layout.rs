//! How a board's candidates lie in words.
//!
//! The boxes of a **diagonal** share no row or column, so they can be worked on together. One word
//! holds the cells that have the same **place** in those three boxes:
//!
//! ```text
//! diagonal of each box   0 1 2        place in a box   0 1 2
//!                        2 0 1                         3 4 5
//!                        1 2 0                         6 7 8
//!
//! bit  31 30  29  28     20  19  18     10   9   8      0
//!     ┌─────┬───┬──────────┬───┬──────────┬───┬──────────┐
//!     │  0  │ g │  band 2  │ g │  band 1  │ g │  band 0  │   digit 1 is a field's lowest bit
//!     └─────┴───┴──────────┴───┴──────────┴───┴──────────┘
//! ```
//!
//! Each **field** of candidates is followed by a guard bit, normally zero, which catches the carry
//! when all three fields are tested by one addition.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64, u32x4, u32x8, u32x16};

/// The bits from one field to the next.
pub(crate) const FIELD: u32 = 10;
/// The lowest bit of each field.
const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
/// Every digit in each field. Adding it takes 1 from a field, and carries unless that was empty.
pub(crate) const ALL: u32 = 0o777 * ONES;
pub(super) const GUARDS: u32 = 0o1000 * ONES;

/// The words of cells come first, at `3 × place + diagonal`. A word for each diagonal follows,
/// with digits that are settled in its boxes. It may miss some.
pub(super) const SETTLED: usize = 27;
pub(super) const WORDS: usize = SETTLED + 3;

/// A cell's **spot** is `32 × band + word`, which is its bit in a set of cells.
pub(crate) const fn spot_of(cell: usize) -> usize {
    let (row, column) = (cell / 9, cell % 9);
    let diagonal = (column / 3 + 3 - row / 3) % 3;
    32 * (row / 3) + 3 * (row % 3 * 3 + column % 3) + diagonal
}

/// The set of the cells in a cell's row, in its column and in its box.
pub(crate) const fn units_of(cell: usize) -> [u128; 3] {
    let (mut units, mut nth) = ([0; 3], 0);
    while nth < 9 {
        units[0] |= 1 << spot_of(cell / 9 * 9 + nth);
        units[1] |= 1 << spot_of(cell % 9 + 9 * nth);
        units[2] |= 1 << spot_of(cell / 27 * 27 + cell % 9 / 3 * 3 + nth / 3 * 9 + nth % 3);
        nth += 1;
    }
    units
}

/// The lowest bit of each field that isn't empty.
#[inline(always)]
pub(super) fn occupied<S: Simd, W: SimdInt<S, Element = u32>>(words: W) -> W {
    ((words + ALL) >> 9) & ONES
}

/// Each field without its lowest digit.
#[inline(always)]
pub(super) fn but_lowest<S: Simd, W: SimdInt<S, Element = u32>>(words: W) -> W {
    words & (words + ALL)
}

/// The words of a [`Position`], in registers.
pub(super) type Quarters<S> = [u32x8<S>; 4];

/// One position in a search.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Position(pub(crate) [u32; 32]);

impl Position {
    /// Becomes the position in which a clue is its cell's one candidate, and a blank has all that its box
    /// lacks.
    #[inline(always)]
    pub(crate) fn set_puzzle<S: Simd>(&mut self, simd: S, digits: &[u8; 81]) {
        let mut places = [u32x4::splat(simd, 0); 9];
        for row in 0..3 {
            // Digit `d` is bit `d` of its field for now, which leaves bit 0 for a blank.
            let mut raised = u32x16::splat(simd, 0);
            for band in 0..3 {
                let one = u32x16::splat(simd, 1 << (FIELD * band as u32));
                raised |= one << row_by_place(simd, digits, band, row);
            }
            let (low, high) = raised.split();
            (places[3 * row], places[3 * row + 1]) = low.split();
            places[3 * row + 2] = high.split().0;
        }
        let mut settled = u32x4::splat(simd, 0);
        for raised in places {
            settled |= raised;
        }
        settled = (settled >> 1) & ALL;
        for (place, raised) in places.into_iter().enumerate() {
            let blanks = u32x4::splat(simd, GUARDS) - (raised & ONES);
            self.set_place(place, (raised >> 1 | blanks & !settled) & ALL);
        }
        self.set_place(9, settled);
    }

    /// Becomes `solution` with only the `settled` digits in place. A blank has all that its box
    /// lacks.
    #[inline(always)]
    pub(crate) fn set_clues<S: Simd>(&mut self, simd: S, solution: &Self, settled: [u32; 3]) {
        let [a, b, c] = settled;
        for nth in 0..4 {
            let cells = u32x8::from_slice(simd, &solution.0[8 * nth..][..8]);
            let diagonals = u32x8::from_fn(simd, |lane| (8 * nth + lane) as u32 % 3);
            let (a, b, c) = (
                u32x8::splat(simd, a),
                u32x8::splat(simd, b),
                u32x8::splat(simd, c),
            );
            let settled = diagonals
                .simd_eq(0)
                .select(a, diagonals.simd_eq(1).select(b, c));
            let lacking = !settled & ALL & (occupied(cells & settled) + ALL);
            (cells | lacking).store_slice(&mut self.0[8 * nth..][..8]);
        }
        self.0[SETTLED..WORDS].copy_from_slice(&settled);
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, words: Quarters<S>) {
        for (words, stored) in words.iter().zip(self.0.as_chunks_mut().0) {
            words.store_array(stored);
        }
    }

    #[inline(always)]
    pub(super) fn settled_count(&self) -> u32 {
        self.0[SETTLED..WORDS]
            .iter()
            .map(|word| word.count_ones())
            .sum()
    }

    /// A stray fourth word lands on the next place, so places must be stored in order.
    #[inline(always)]
    fn set_place<S: Simd>(&mut self, place: usize, words: u32x4<S>) {
        words.store_slice(&mut self.0[3 * place..][..4]);
    }
}

/// The digits of a position in which every cell has one candidate.
#[inline(always)]
pub(super) fn digits_of<S: Simd>(mut words: Quarters<S>) -> [u8; 81] {
    /// The digits that have each binary place.
    const WITH_PLACE: [u32; 4] = [0b1_0101_0101, 0b0_0110_0110, 0b0_0111_1000, 0b1_1000_0000];
    const SPOTS: [usize; 81] = crate::table::table!(0, |cell| spot_of(cell));
    for words in &mut words {
        let mut numbers = u32x8::splat(words.simd, 0);
        for (place, digits) in (0u32..).zip(WITH_PLACE) {
            numbers |= occupied(*words & (digits * ONES)) << place;
        }
        *words = numbers;
    }
    let (mut numbers, mut digits) = (Position::default(), [0; 81]);
    numbers.set(words);
    for (band, rows) in digits.as_chunks_mut::<27>().0.iter_mut().enumerate() {
        for (digit, spot) in rows.iter_mut().zip(&SPOTS[27 * band..]) {
            *digit = (numbers.0[spot % 32] >> (FIELD * band as u32)) as u8;
        }
    }
    digits
}

/// The digits of a band's row, each in the lane `4 × its column in the box + diagonal`. The other
/// lanes repeat some.
#[inline(always)]
fn row_by_place<S: Simd>(simd: S, digits: &[u8; 81], band: usize, row: usize) -> u32x16<S> {
    let first = 27 * band + 9 * row;
    let start = first.min(81 - 16);
    let (mut sources, mut picked) = ([0; 64], [0; 16]);
    for (lane, picked) in picked.iter_mut().enumerate() {
        let cell = first + (lane % 4 + band) % 3 * 3 + lane / 4 % 3;
        (sources[4 * lane], *picked) = ((cell - start) as u8, digits[cell].into());
    }
    // SSE has no shift by a vector, so its lanes would be taken apart again.
    if cfg!(target_feature = "sse2") && S::u32s::LEN == 4 {
        return u32x16::load_array(simd, picked);
    }
    let bytes = u8x64::block_splat(u8x16::from_slice(simd, &digits[start..][..16]));
    let spread: u32x16<S> = bytes.swizzle_dyn_within_blocks(sources).bitcast();
    spread & 15
}
