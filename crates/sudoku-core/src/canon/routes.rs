//! From a normal band straight to its entry, for many grids at once.
//!
//! The second row fixes which digits each box of the third holds. So a band comes down to five
//! bytes, which vectors can work out for a grid in each lane: its **outline**.

use alloc::{boxed::Box, vec::Vec};
use core::array;

use fearless_simd::{Simd, i8x32, prelude::*, u8x32};
use once_cell::race::OnceBox;

use super::bands::{Bands, Step, order_by_size, reordered, rows_under};
use crate::order::{OF_THREE, Order, UNMOVED, WITHIN_TRIPLES, inverse, of_triples};

pub(super) const LANES: usize = 32;
/// A byte of each grid.
pub(super) type Lanes = [u8; LANES];

/// What each digit in the second row's left box, and in its middle box, adds to [`Outlines::sets`].
/// The other digits follow from these.
///
/// ```text
/// bit    7  6  5 │ 4  3  2  1  0
/// digit  2  1  0 │ 7  6  5  4  3
///        middle  │ left
/// ```
const SET_BITS: [[u8; 9]; 2] = [
    [0, 0, 0, 1, 2, 4, 8, 16, 0],
    [32, 64, 128, 0, 0, 0, 0, 0, 0],
];

/// The outline of the same band of each grid.
#[derive(Clone, Copy)]
pub(super) struct Outlines {
    /// Which digits each box of the second row holds.
    sets: Lanes,
    /// Their orders by size, as three digits in base 6.
    second: Lanes,
    /// The order by size in each box of the third row.
    third: [Lanes; 3],
}

impl Outlines {
    pub(super) const NONE: Self = Self {
        sets: [0; LANES],
        second: [0; LANES],
        third: [[0; LANES]; 3],
    };

    /// The band's row `r` has `cells[r × DOWN + c × ACROSS]` in column `c`.
    #[inline(always)]
    pub(super) fn find<S: Simd, const DOWN: usize, const ACROSS: usize>(
        &mut self,
        simd: S,
        cells: &[Lanes],
    ) {
        let mut rows = [[u8x32::splat(simd, 0); 9]; 3];
        for (row, digits) in rows.iter_mut().enumerate() {
            for (column, digit) in digits.iter_mut().enumerate() {
                *digit = u8x32::load_array_ref(simd, &cells[row * DOWN + column * ACROSS]);
            }
        }
        let [left, middle, right] = named(&rows[0], &rows[1]);
        (set_bits(left, 0) | set_bits(middle, 1)).store_slice(&mut self.sets);
        (order_of(left, 36) + order_of(middle, 6) + order_of(right, 1))
            .store_slice(&mut self.second);
        let [left, middle, right] = named(&rows[0], &rows[2]);
        order_of(left, 1).store_slice(&mut self.third[0]);
        order_of(middle, 1).store_slice(&mut self.third[1]);
        order_of(right, 1).store_slice(&mut self.third[2]);
    }
}

/// A row's boxes, with each digit named after its column in the first row.
#[inline(always)]
fn named<S: Simd>(first: &[u8x32<S>; 9], row: &[u8x32<S>; 9]) -> [[u8x32<S>; 3]; 3] {
    #[inline(always)]
    fn in_box<S: Simd, const START: usize>(
        first: &[u8x32<S>; 9],
        row: &[u8x32<S>; 9],
    ) -> [u8x32<S>; 3] {
        // A digit stands in one of the six columns of the other boxes.
        let column = |nth: usize| (START + 3 + nth) % 9;
        let mut names = [u8x32::splat(row[0].simd, column(0) as u8); 3];
        for nth in 1..6 {
            let other = u8x32::splat(row[0].simd, column(nth) as u8);
            for (name, digit) in names.iter_mut().zip(&row[START..]) {
                *name = digit.simd_eq(first[column(nth)]).select(other, *name);
            }
        }
        names
    }
    [
        in_box::<S, 0>(first, row),
        in_box::<S, 3>(first, row),
        in_box::<S, 6>(first, row),
    ]
}

#[inline(always)]
fn set_bits<S: Simd>([a, b, c]: [u8x32<S>; 3], at: usize) -> u8x32<S> {
    let bits = u8x32::load_array_ref(
        a.simd,
        &array::from_fn(|lane| SET_BITS[at][(lane % 16).min(8)]),
    );
    bits.swizzle_dyn_within_blocks(a)
        | bits.swizzle_dyn_within_blocks(b)
        | bits.swizzle_dyn_within_blocks(c)
}

/// A box's [order by size](order_by_size), times a weight.
#[inline(always)]
fn order_of<S: Simd>([a, b, c]: [u8x32<S>; 3], weight: u8) -> u8x32<S> {
    #[inline(always)]
    fn if_above<S: Simd>(a: u8x32<S>, b: u8x32<S>, value: u8) -> u8x32<S> {
        let is_above = a.bitcast::<i8x32<S>>().simd_gt(b.bitcast::<i8x32<S>>());
        is_above.select(u8x32::splat(a.simd, value), u8x32::splat(a.simd, 0))
    }
    if_above(a, b, 2 * weight) + if_above(a, c, 2 * weight) + if_above(b, c, weight)
}

/// What follows from a second row.
#[derive(Clone, Copy)]
struct Route {
    step: Step,
    /// By box of the third row and its order, what it adds to the entry.
    third: [[u8; 8]; 3],
}

/// By [`Outlines::sets`] and [`Outlines::second`].
pub(super) struct Routes([Vec<Route>; 256]);

impl Routes {
    pub(super) fn get() -> &'static Self {
        static ROUTES: OnceBox<Routes> = OnceBox::new();
        ROUTES.get_or_init(|| Box::new(Self::derive(Bands::get())))
    }

    /// The step and the entry of the band in one lane.
    #[inline(always)]
    pub(super) fn follow(&self, outlines: &Outlines, lane: usize) -> (Step, usize) {
        let route = &self.0[usize::from(outlines.sets[lane])][usize::from(outlines.second[lane])];
        let part = |at: usize| route.third[at][usize::from(outlines.third[at][lane] % 8)];
        let third = usize::from(part(0) + part(1) + part(2));
        (route.step, route.step.first_entry() + third)
    }

    fn derive(bands: &Bands) -> Self {
        let mut routes = [const { Vec::new() }; 256];
        for second in rows_under(&[UNMOVED]) {
            let bit = |column: usize| SET_BITS[column / 3][usize::from(second[column])];
            let sets = (0..6).fold(0, |sets, column| sets | bit(column));
            let orders = (0..3).fold(0, |orders, at| orders * 6 + order_by_size(&second, at));
            let route = Route::derive(bands.step(&second), &second);
            let alike = &mut routes[usize::from(sets)];
            alike.resize(WITHIN_TRIPLES, route);
            alike[usize::from(orders)] = route;
        }
        Self(routes)
    }
}

impl Route {
    fn derive(step: Step, second: &Order) -> Self {
        // A digit stands in each box once, so the first two rows leave it one for the third.
        let (mut ascending, mut filled) = ([[0; 3]; 3], [0; 3]);
        for (digit, column) in (0..).zip(inverse(second)) {
            let at = usize::from(3 - digit / 3 - column / 3);
            ascending[at][filled[at]] = digit;
            filled[at] += 1;
        }
        let columns = of_triples(step.column_order());
        let (back, mut third) = (inverse(&columns), [[0; 8]; 3]);
        for (number, order) in OF_THREE.iter().enumerate() {
            let row = array::from_fn(|cell| ascending[cell / 3][usize::from(order[cell % 3])]);
            let row = reordered(&row, &columns, &back);
            for (at, weight) in [36, 6, 1].into_iter().enumerate() {
                third[usize::from(columns[3 * at] / 3)][number] = order_by_size(&row, at) * weight;
            }
        }
        Self { step, third }
    }
}
