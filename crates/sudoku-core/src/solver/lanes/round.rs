//! One round of deductions on every lane at once, with no branch and no table.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::layout::{CELLS, Cells, EACH_ROW, Position, ROW_STEP, rows_that_carried};

pub(crate) const LANES: usize = 16;

/// The same word of every lane. Where registers are narrower it takes several, whose chains of
/// dependent instructions then overlap.
type Words<S> = u32x16<S>;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Stored(pub(super) [u32; LANES]);

impl Stored {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Words<S> {
        Words::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, words: Words<S>) {
        words.store_array(&mut self.0);
    }
}

/// A [`Position`] in each lane.
#[derive(Default)]
pub(super) struct Boards {
    pub(super) candidates: [[Stored; 3]; 9],
    pub(super) singles: [Stored; 3],
    /// The cells that had two candidates after the last round.
    pairs: [Stored; 3],
    /// The cells that each digit took in the last round.
    taken: [[Stored; 3]; 9],
}

/// The lanes that need attention after a round, a bit each. No lane is in two sets.
pub(super) struct Stopped {
    pub(super) dead: u32,
    pub(super) solved: u32,
    pub(super) stuck: u32,
}

impl Boards {
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Position {
        let mut position = Position::default();
        for band in 0..3 {
            for digit in 0..9 {
                position.candidates[band][digit] = self.candidates[digit][band].0[lane];
            }
            position.singles[band] = self.singles[band].0[lane];
        }
        position
    }

    #[inline(always)]
    pub(super) fn pairs(&self, lane: usize) -> Cells {
        let [top, middle, bottom] = &self.pairs;
        [top.0[lane], middle.0[lane], bottom.0[lane]]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, position: &Position) {
        for band in 0..3 {
            for digit in 0..9 {
                self.candidates[digit][band].0[lane] = position.candidates[band][digit];
            }
            self.singles[band].0[lane] = position.singles[band];
        }
    }

    #[inline(always)]
    pub(super) fn round<S: Simd>(&mut self, simd: S) -> Stopped {
        let zero = Words::splat(simd, 0);

        // Each digit in turn narrows its candidates, and takes the cells left alone in a row.
        let mut taken = [zero; 3];
        let mut live_stacks = Words::splat(simd, 0o444);
        for (stored, own) in self.candidates.iter_mut().zip(&mut self.taken) {
            let mut bands = [zero; 3];
            for band in 0..3 {
                let free = stored[band].load(simd) & !taken[band];
                bands[band] = keep_singles(free, self.singles[band].load(simd));
            }
            match_rows_with_boxes(&mut bands);
            live_stacks &= any_in_triple(match_bands_with_columns(&mut bands));
            for band in 0..3 {
                let alone = alone_in_row(bands[band]);
                taken[band] |= alone;
                own[band].store(alone);
                stored[band].store(bands[band]);
            }
        }

        // Earlier digits give up what later ones took, and each cell's candidates are counted.
        let (mut filled, mut all_taken, mut new_singles) =
            (Words::splat(simd, CELLS), Words::splat(simd, CELLS), zero);
        for band in 0..3 {
            let (mut once, mut twice, mut thrice) = (zero, zero, zero);
            for (stored, own) in self.candidates.iter_mut().zip(&self.taken) {
                let cells = stored[band].load(simd) & !taken[band] | own[band].load(simd);
                stored[band].store(cells);
                thrice |= twice & cells;
                twice |= once & cells;
                once |= cells;
            }
            let singles = once ^ twice;
            filled &= once;
            all_taken &= taken[band];
            new_singles |= singles ^ self.singles[band].load(simd);
            self.singles[band].store(singles);
            self.pairs[band].store(twice ^ thrice);
        }

        let alive = (filled.simd_eq(CELLS) & live_stacks.simd_eq(0o444)).to_bitmask() as u32;
        let solved = alive & all_taken.simd_eq(CELLS).to_bitmask() as u32;
        Stopped {
            dead: !alive,
            solved,
            stuck: alive & !solved & new_singles.simd_eq(0).to_bitmask() as u32,
        }
    }
}

/// Where a row has a cell in which this digit is the only candidate, drops its other cells. Of two
/// such cells it keeps one, so the conflict shows as a cell with no candidate.
#[inline(always)]
fn keep_singles<S: Simd>(cells: Words<S>, singles: Words<S>) -> Words<S> {
    let forced = cells & singles;
    // Adding 511 carries out of a row that isn't empty, and takes 1 from it.
    let less_one = forced + CELLS;
    cells & !rows_that_carried(less_one) | forced & !less_one
}

/// The cells that are the only one in their row.
#[inline(always)]
fn alone_in_row<S: Simd>(cells: Words<S>) -> Words<S> {
    let but_lowest = cells & (cells + CELLS);
    cells & !rows_that_carried(but_lowest + CELLS)
}

/// The highest bit of each group of three that has any bit set, among stray lower bits.
#[inline(always)]
fn any_in_triple<S: Simd>(bits: Words<S>) -> Words<S> {
    const LOW_TWO: u32 = 0o333 * EACH_ROW;
    ((bits & LOW_TWO) + LOW_TWO) | bits
}

/// Of three 3×3 matrices that lie side by side in the rows, the entries that are on some
/// permutation matrix. `next` and `last` are `matrices` with their columns rotated by one and two.
///
/// An entry is on one if the 2×2 matrix left without its row and column has a full diagonal.
#[inline(always)]
fn on_a_permutation<S: Simd>(matrices: Words<S>, next: Words<S>, last: Words<S>) -> Words<S> {
    matrices & rotate_rows(next & rotate_rows(last) | last & rotate_rows(next))
}

/// Moves each row up one. It leaves stray bits above the rows.
#[inline(always)]
fn rotate_rows<S: Simd>(rows: Words<S>) -> Words<S> {
    rows >> ROW_STEP | rows << (2 * ROW_STEP)
}

/// In a band, a digit's three rows lie in three different boxes. This covers all pointing and
/// claiming between rows and boxes.
///
/// Bit `k` of each row's part of a box says whether band `k` has a candidate there, so one word
/// holds the three bands' matrices.
#[inline(always)]
fn match_rows_with_boxes<S: Simd>(bands: &mut [Words<S>; 3]) {
    const FIRSTS: u32 = 0o111 * EACH_ROW;
    let [top, middle, bottom] = *bands;
    let matrices = (any_in_triple(top) >> 2) & FIRSTS
        | (any_in_triple(middle) >> 1) & (FIRSTS << 1)
        | any_in_triple(bottom) & (FIRSTS << 2);
    let next = (matrices >> 3) & (0o077 * EACH_ROW) | (matrices << 6) & (0o700 * EACH_ROW);
    let last = (matrices >> 6) & (0o007 * EACH_ROW) | (matrices << 3) & (0o770 * EACH_ROW);
    let kept = on_a_permutation(matrices, next, last);
    let firsts = [kept & FIRSTS, (kept >> 1) & FIRSTS, (kept >> 2) & FIRSTS];
    for band in 0..3 {
        bands[band] &= (firsts[band] << 3) - firsts[band];
    }
}

/// Likewise, in a stack, its three bands use three different columns.
///
/// Row `k` of the matrices holds the columns in which band `k` has a candidate. They are returned,
/// and a stack with no way to place the digit is empty in them.
#[inline(always)]
fn match_bands_with_columns<S: Simd>(bands: &mut [Words<S>; 3]) -> Words<S> {
    const ONE: u32 = ROW_STEP;
    const TWO: u32 = 2 * ROW_STEP;
    let [top, middle, bottom] = *bands;
    let matrices = (top | top >> ONE | top >> TWO) & 0o777
        | (middle << ONE | middle | middle >> ONE) & (0o777 << ONE)
        | (bottom << TWO | bottom << ONE | bottom) & (0o777 << TWO);
    let next = (matrices >> 1) & (0o333 * EACH_ROW) | (matrices << 2) & (0o444 * EACH_ROW);
    let last = (matrices >> 2) & (0o111 * EACH_ROW) | (matrices << 1) & (0o666 * EACH_ROW);
    let kept = on_a_permutation(matrices, next, last);
    bands[0] &= (kept & 0o777) * EACH_ROW;
    bands[1] &= ((kept >> ONE) & 0o777) * EACH_ROW;
    bands[2] &= (kept >> TWO) * EACH_ROW;
    kept
}
