//! The minlex form of a grid.
//!
//! The form starts with the smallest of the minlex forms of the three bands and three stacks, which
//! [`Bands`] looks up. Each way to that band fixes the columns and the digits, and leaves only the
//! six lower rows to sort. Most grids have one way or two.

use core::{array, cmp::Ordering, hint::select_unpredictable};

use fearless_simd::{Simd, dispatch, prelude::*, u8x16};

use super::{
    Canonical,
    bands::{Bands, Step, Way},
};
use crate::{
    Backend, Grid, Transform,
    bits::Bits,
    order::sorted_three,
    rows::{Lines, Padded, name_columns, shuffle, spread, store_row},
};

pub(super) fn canonical(backend: Backend, grid: &Grid) -> Canonical<Grid> {
    let bands = Bands::get();
    dispatch!(backend.0, simd => search(simd, bands, grid))
}

/// An order of the columns and new names for the digits.
#[derive(Clone, Copy)]
pub(super) struct View<S: Simd> {
    columns: u8x16<S>,
    digits: u8x16<S>,
}

impl<S: Simd> View<S> {
    /// The view in which a band is its entry, given the [names](name_columns) from its first row.
    #[inline(always)]
    pub(super) fn after(simd: S, bands: &Bands, step: Step, names: &Padded) -> Self {
        let [columns, renaming] = &bands.orders[step.column_order()];
        Self {
            columns: columns.load(simd),
            digits: shuffle(renaming.load(simd), names.load(simd)),
        }
    }

    #[inline(always)]
    pub(super) fn then(self, simd: S, way: &Way) -> Self {
        Self {
            columns: shuffle(self.columns, way.columns.load(simd)),
            digits: shuffle(way.digits.load(simd), self.digits),
        }
    }

    /// A line's first eight digits, which decide the ninth, as a number that sorts as they do.
    #[inline(always)]
    pub(super) fn key(self, simd: S, line: &Padded) -> u64 {
        let digits = self.of(simd, line);
        u64::from_be_bytes(array::from_fn(|column| digits[column]))
    }

    #[inline(always)]
    fn of(self, simd: S, line: &Padded) -> u8x16<S> {
        shuffle(shuffle(self.digits, line.load(simd)), self.columns)
    }
}

/// One way of putting a band or a stack on top in its minlex form: its number, the order of its
/// rows, and the view.
type Arrangement<S> = (usize, [u8; 3], View<S>);

#[inline(always)]
fn search<S: Simd>(simd: S, bands: &Bands, grid: &Grid) -> Canonical<Grid> {
    let mut lines = [Padded([0; 16]); 18];
    spread(simd, &grid.0, &mut lines);
    let (entries, views) = look_up_bands(simd, bands, &lines);
    let (mut smallest, mut chosen) = (u16::MAX, 0u32);
    for entry in entries {
        smallest = smallest.min(bands.classes[entry]);
    }
    for (band, entry) in entries.into_iter().enumerate() {
        chosen |= u32::from(bands.classes[entry] == smallest) << band;
    }

    let mut best = (0, [0; 3], views[0]);
    let (mut best_keys, mut ties) = ([u64::MAX; 6], 0);
    for band in chosen.ones() {
        for way in bands.ways(entries[band]) {
            let view = views[band].then(simd, way);
            let mut keys = [0; 6];
            for (key, row) in keys.iter_mut().zip(LOWER_ROWS[band % 3]) {
                let line = &lines[band / 3 * 9 + usize::from(row)];
                // The low four bits carry the row's old place.
                *key = view.key(simd, line) << 4 | u64::from(row);
            }
            let keys = sorted(keys);
            let rows = |keys: [u64; 6]| keys.into_iter().map(|key| key >> 4);
            match rows(keys).cmp(rows(best_keys)) {
                Ordering::Less => (best, best_keys, ties) = ((band, way.rows, view), keys, 1),
                Ordering::Equal => ties += 1,
                Ordering::Greater => {}
            }
        }
    }
    finish(simd, &lines, best, best_keys, ties)
}

/// Each band's and stack's entry in the table, and the view in which it is that entry. All six go
/// through a stage together, so that their waits for memory overlap.
#[inline(always)]
fn look_up_bands<S: Simd>(simd: S, bands: &Bands, lines: &Lines) -> ([usize; 6], [View<S>; 6]) {
    let lines = lines.as_chunks::<3>().0;
    let mut names = [Padded([0; 16]); 6];
    for (names, [first, ..]) in names.iter_mut().zip(lines) {
        name_columns(first, names);
    }
    let mut steps = [Step::UNKNOWN; 6];
    for band in 0..6 {
        let second = shuffle(names[band].load(simd), lines[band][1].load(simd));
        steps[band] = bands.step(second.as_slice());
    }
    let [columns, digits] = [u8x16::splat(simd, 0); 2];
    let (mut entries, mut views) = ([0; 6], [View { columns, digits }; 6]);
    for band in 0..6 {
        views[band] = View::after(simd, bands, steps[band], &names[band]);
        entries[band] = steps[band].entry(views[band].of(simd, &lines[band][2]).as_slice());
    }
    (entries, views)
}

#[inline(always)]
fn finish<S: Simd>(
    simd: S,
    lines: &Lines,
    (band, top_rows, view): Arrangement<S>,
    keys: [u64; 6],
    automorphisms: u64,
) -> Canonical<Grid> {
    let mut transform = Transform {
        transposed: band >= 3,
        rows: [0; 9],
        columns: array::from_fn(|column| view.columns[column]),
        digits: array::from_fn(|digit| view.digits[digit + 1]),
    };
    let mut form = Grid([0; 81]);
    for (place, row) in transform.rows.iter_mut().enumerate() {
        *row = match place {
            0..3 => (band % 3 * 3) as u8 + top_rows[place],
            _ => (keys[place - 3] & 15) as u8,
        };
        let from_zero = view.of(simd, &lines[band / 3 * 9 + usize::from(*row)]);
        store_row(&mut form.0, place, from_zero + u8x16::splat(simd, 1));
    }
    Canonical {
        form,
        transform,
        automorphisms,
    }
}

/// The rows outside each band.
const LOWER_ROWS: [[u8; 6]; 3] = [[3, 4, 5, 6, 7, 8], [0, 1, 2, 6, 7, 8], [0, 1, 2, 3, 4, 5]];

/// Two bands' rows in their smallest order.
#[inline(always)]
pub(super) fn sorted([a, b, c, d, e, f]: [u64; 6]) -> [u64; 6] {
    let ([a, b, c], [d, e, f]) = (sorted_three(a, b, c), sorted_three(d, e, f));
    let pick = |first, second| select_unpredictable(a < d, first, second);
    [
        a.min(d),
        pick(b, e),
        pick(c, f),
        a.max(d),
        pick(e, b),
        pick(f, c),
    ]
}
