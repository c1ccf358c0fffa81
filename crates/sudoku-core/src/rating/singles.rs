//! All singles at once, for when their order no longer matters.
//!
//! A true candidate is a single if one of its groups has no rival, and then it removes the rivals
//! of all four. A set of candidates is a vector for each band, with a lane for each digit:
//!
//! ```text
//! bit of a lane     0  1  2 |  3  4  5 |  6  7  8       lanes 9 to 15 are spare
//!                   9 10 11 | 12 13 14 | 15 16 17
//!                  18 19 20 | 21 22 23 | 24 25 26
//! ```

use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use super::cells::Cells;
use super::marks::Marks;
use super::position::Position;
use super::truth::Truth;
use crate::Backend;

const BAND: u32 = (1 << 27) - 1;

type Bands<S> = [u32x16<S>; 3];

/// Places hidden singles, and naked ones too if asked, until none is left.
pub fn fill(backend: Backend, position: &mut Position, truth: &Truth, with_naked: bool) {
    dispatch!(backend.0, simd => fill_with(simd, position, truth, with_naked))
}

#[inline(always)]
fn fill_with<S: Simd>(simd: S, position: &mut Position, truth: &Truth, with_naked: bool) {
    let trues = load(simd, &truth.marks);
    let mut rivals = load(simd, &position.marks.without(truth.marks));
    let spared = if with_naked { 0 } else { BAND };
    let (mut singles, mut filled) = (trues, trues);
    loop {
        let columns = columns_of(&rivals);
        for (band, &rivals) in rivals.iter().enumerate() {
            let [rows, boxes] = rows_and_boxes_of(rivals);
            singles[band] = trues[band] & !(rows & boxes & columns & (cells_of(rivals) | spared));
        }
        let (columns, mut removed) = (columns_of(&singles), u32x16::splat(simd, 0));
        for (band, rivals) in rivals.iter_mut().enumerate() {
            let [rows, boxes] = rows_and_boxes_of(singles[band]);
            filled[band] = cells_of(singles[band]);
            let seen = rows | boxes | columns | filled[band];
            removed |= *rivals & seen;
            *rivals &= !seen;
        }
        if removed.simd_eq(0).all_true() {
            break;
        }
    }
    let lane = |[a, b, c]: &Bands<S>, digit: usize| {
        Cells::from(a[digit]) | Cells::from(b[digit]) << 27 | Cells::from(c[digit]) << 54
    };
    position.blanks &= !lane(&filled, 0);
    for digit in 0..9 {
        position.marks[digit] = lane(&rivals, digit) | truth.marks[digit] & position.blanks;
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, marks: &Marks) -> Bands<S> {
    let mut lanes = [[0; 16]; 3];
    for (band, lanes) in lanes.iter_mut().enumerate() {
        for (lane, cells) in lanes.iter_mut().zip(marks.0) {
            *lane = (cells >> (27 * band)) as u32 & BAND;
        }
    }
    let [a, b, c] = lanes;
    [
        u32x16::load_array(simd, a),
        u32x16::load_array(simd, b),
        u32x16::load_array(simd, c),
    ]
}

/// For each digit, the whole rows and the whole boxes in which it is marked.
#[inline(always)]
fn rows_and_boxes_of<S: Simd>(band: u32x16<S>) -> [u32x16<S>; 2] {
    let triads = any(band, 1);
    let (rows, boxes) = (any(triads, 3) & 0o001_001_001, any(triads, 9) & 0o111);
    [(rows << 9) - rows, downwards((boxes << 3) - boxes)]
}

/// Likewise the columns, which are the same for each band.
#[inline(always)]
fn columns_of<S: Simd>([a, b, c]: &Bands<S>) -> u32x16<S> {
    downwards(any(*a | *b | *c, 9) & 0o777)
}

/// In every lane, the cells in which any digit is marked.
#[inline(always)]
fn cells_of<S: Simd>(mut band: u32x16<S>) -> u32x16<S> {
    band |= band.rotate_elements_left::<8>();
    band |= band.rotate_elements_left::<4>();
    band |= band.rotate_elements_left::<2>();
    band | band.rotate_elements_left::<1>()
}

#[inline(always)]
fn any<S: Simd>(band: u32x16<S>, step: u32) -> u32x16<S> {
    band | band >> step | band >> (2 * step)
}

#[inline(always)]
fn downwards<S: Simd>(row: u32x16<S>) -> u32x16<S> {
    row | row << 9 | row << 18
}
