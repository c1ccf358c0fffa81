//! Class hashes of many grids at once, checked against [`Grid::class_hash`].
//!
//! This finds the same form as [`grid`](super::grid), but the bands' entries come from
//! [`routes`](super::routes), with a grid in each lane, and nothing tracks the transform.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
use core::{array, hint::select_unpredictable};

use fearless_simd::{Simd, dispatch, prelude::*, u8x16};

use super::{
    bands::{Bands, Step, Way},
    grid::{View, sorted},
    routes::{LANES, Lanes, Outlines, Routes},
};
use crate::{
    Backend, Grid,
    bits::Bits,
    prefetch::prefetch,
    random::{Purpose, SeededRng},
    rows::{Lines, Padded, name_columns, spread, transposed},
};

/// Fewer grids than this are quicker one by one.
const FEWEST: usize = 4;

/// By band or stack, each lane's class among the 416.
type Classes = [[u16; LANES]; 6];

pub(crate) fn class_hashes(backend: Backend, grids: &[Grid], hashes: &mut [u64]) {
    for (grids, hashes) in grids.chunks(LANES).zip(hashes.chunks_mut(LANES)) {
        if grids.len() < FEWEST {
            (hashes.iter_mut().zip(grids)).for_each(|(hash, grid)| *hash = grid.class_hash());
        } else {
            hash_lanes(backend, grids, hashes);
        }
    }
}

pub(super) fn classify(backend: Backend, grids: &[Grid]) -> Vec<(u64, [u8; 6])> {
    /// Each of the 416 lies within one of the 44 band classes. This is 1 more, once a grid has shown it.
    static COARSER: [AtomicU8; 416] = [const { AtomicU8::new(0) }; 416];
    let mut all = Vec::with_capacity(grids.len());
    for grids in grids.chunks(LANES) {
        let mut hashes = [0; LANES];
        let classes = hash_lanes(backend, grids, &mut hashes);
        for (lane, (grid, hash)) in grids.iter().zip(hashes).enumerate() {
            let coarser = |band: usize| &COARSER[usize::from(classes[band][lane])];
            let mut bands = array::from_fn(|band| coarser(band).load(Relaxed).wrapping_sub(1));
            if bands.contains(&u8::MAX) {
                bands = grid.band_classes();
                (0..6).for_each(|band| coarser(band).store(bands[band] + 1, Relaxed));
            }
            all.push((hash, bands));
        }
    }
    all
}

fn hash_lanes(backend: Backend, grids: &[Grid], hashes: &mut [u64]) -> Classes {
    let (bands, routes) = (Bands::get(), Routes::get());
    dispatch!(backend.0, simd => side_by_side(simd, bands, routes, grids, hashes))
}

#[inline(always)]
fn side_by_side<S: Simd>(
    simd: S,
    bands: &Bands,
    routes: &Routes,
    grids: &[Grid],
    hashes: &mut [u64],
) -> Classes {
    let mut cells = [[0; LANES]; 81];
    into_lanes(simd, grids, &mut cells);
    let mut outlines = [Outlines::NONE; 6];
    for nth in 0..3 {
        outlines[nth].find::<S, 9, 1>(simd, &cells[27 * nth..][..27]);
        outlines[3 + nth].find::<S, 1, 9>(simd, &cells[3 * nth..][..75]);
    }

    let mut found = [[(Step::UNKNOWN, 0); LANES]; 6];
    let mut classes = [[0; LANES]; 6];
    for band in 0..6 {
        for lane in 0..grids.len().min(LANES) {
            let (step, entry) = routes.follow(&outlines[band], lane);
            (found[band][lane], classes[band][lane]) = ((step, entry as u16), bands.classes[entry]);
        }
    }
    let (least, mut chosen) = smallest(&classes);

    let mut lines = [[Padded([0; 16]); 18]; LANES];
    for (grid, lines) in grids.iter().zip(&mut lines) {
        spread(simd, &grid.0, lines);
    }

    // Each round puts one of each grid's smallest bands on top. Few grids need a second.
    let mut lower_rows = [[u64::MAX; 6]; LANES];
    let mut left = u32::MAX >> (LANES - grids.len());
    let mut tops = [Top::NONE; LANES];
    while left != 0 {
        for lane in left.ones() {
            let band = chosen[lane].lowest().min(5);
            let (step, entry) = found[band][lane];
            tops[lane].choose(bands, &lines[lane], band, step, entry.into());
        }
        for lane in left.ones() {
            tops[lane].try_ways(simd, bands, &lines[lane], &mut lower_rows[lane]);
            chosen[lane] &= chosen[lane] - 1;
            left ^= u32::from(chosen[lane] == 0) << lane;
        }
    }

    // Rows 1 to 7 of each form, which are all that is hashed.
    let mut words = [[0; LANES]; 7];
    for lane in 0..LANES {
        let [second, third] = bands.minlex[usize::from(least[lane])];
        let [a, b, c, d, e, _] = lower_rows[lane];
        for (words, key) in words.iter_mut().zip([second, third, a, b, c, d, e]) {
            words[lane] = key.swap_bytes().wrapping_add(u64::from_le_bytes([1; 8]));
        }
    }
    let values = SeededRng::first_values(Purpose::ClassHash, &words);
    (hashes.iter_mut().zip(values)).for_each(|(hash, value)| *hash = value >> 1);
    classes
}

/// Gives each cell a vector. Spare lanes repeat the last grid.
#[inline(always)]
fn into_lanes<S: Simd>(simd: S, grids: &[Grid], cells: &mut [Lanes; 81]) {
    let grid = |lane: usize| &grids[lane.min(grids.len() - 1)].0;
    for first_lane in [0, 16] {
        let sixteen: [_; 16] = array::from_fn(|nth| grid(first_lane + nth));
        for (block, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let mut vectors = [u8x16::splat(simd, 0); 16];
            for (vector, grid) in vectors.iter_mut().zip(sixteen) {
                *vector = u8x16::load_array_ref(simd, &grid.as_chunks().0[block]);
            }
            for (cell, vector) in cells.iter_mut().zip(transposed(vectors)) {
                vector.store_slice(&mut cell[first_lane..first_lane + 16]);
            }
        }
        for (last, grid) in cells[80][first_lane..].iter_mut().zip(sixteen) {
            *last = grid[80];
        }
    }
}

/// For each lane, the smallest class and the set of the bands that have it.
#[inline(always)]
fn smallest(classes: &Classes) -> ([u16; LANES], [u16; LANES]) {
    let (mut least, mut chosen) = ([u16::MAX; LANES], [0; LANES]);
    for classes in classes {
        for lane in 0..LANES {
            least[lane] = least[lane].min(classes[lane]);
        }
    }
    for (band, classes) in classes.iter().enumerate() {
        for lane in 0..LANES {
            chosen[lane] |= u16::from(classes[lane] == least[lane]) << band;
        }
    }
    (least, chosen)
}

/// A band or stack that is to be tried on top.
#[derive(Clone, Copy)]
struct Top<'a> {
    names: Padded,
    step: Step,
    ways: &'a [Way],
    /// The two bands that go under it.
    others: [u8; 2],
}

impl<'a> Top<'a> {
    const NONE: Self = Self {
        names: Padded([0; 16]),
        step: Step::UNKNOWN,
        ways: &[],
        others: [0; 2],
    };

    #[inline(always)]
    fn choose(&mut self, bands: &'a Bands, lines: &Lines, band: usize, step: Step, entry: usize) {
        name_columns(&lines[3 * band], &mut self.names);
        (self.step, self.ways) = (step, bands.ways(entry));
        self.others = [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4]][band];
        prefetch(&self.ways[0]);
    }

    /// Lowers `best`, the keys of a form's six lower rows.
    #[inline(always)]
    fn try_ways<S: Simd>(&self, simd: S, bands: &Bands, lines: &Lines, best: &mut [u64; 6]) {
        let as_entry = View::after(simd, bands, self.step, &self.names);
        let band = |nth: usize| &lines.as_chunks::<3>().0[usize::from(self.others[nth])];
        let ([a, b, c], [d, e, f]) = (band(0), band(1));
        for way in self.ways {
            let view = as_entry.then(simd, way);
            let mut keys = [0; 6];
            for (key, line) in keys.iter_mut().zip([a, b, c, d, e, f]) {
                *key = view.key(simd, line);
            }
            let keys = sorted(keys);
            // The first row nearly always decides, and which way can't be predicted.
            let is_better = match keys[0] == best[0] {
                true => keys < *best,
                false => keys[0] < best[0],
            };
            *select_unpredictable(is_better, &mut *best, &mut [0; 6]) = keys;
        }
    }
}
