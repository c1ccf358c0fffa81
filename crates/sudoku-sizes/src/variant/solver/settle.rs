//! Making a model's deductions until none is left.

use fearless_simd::{Simd, dispatch, mask16x16, prelude::*, u16x16};
use sudoku_core::kernel::Bits;

use super::model::Model;
use super::position::{LANES, Position, VECTORS};
use crate::variant::geometry::CELLS;

impl Model {
    /// The settled position of some clues, unless that is dead.
    pub(crate) fn opened(&self, clues: &[u8]) -> Option<Position> {
        let mut position = self.start;
        for (cell, &digit) in clues.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            position.give(cell, digit);
        }
        // Every cell differs from this one's, so every filter runs.
        let nothing = Position {
            cells: [0; LANES],
            ..position
        };
        self.settle(&mut position, &nothing).then_some(position)
    }

    /// The settled position that is left if a cell keeps only these digits, unless that is dead.
    pub(crate) fn keeping(&self, settled: &Position, cell: usize, digits: u16) -> Option<Position> {
        let mut position = *settled;
        position.keep(cell, digits);
        self.settle(&mut position, settled).then_some(position)
    }

    /// Settles what has changed since a `settled` position, and tells whether it is still alive.
    pub(crate) fn settle(&self, position: &mut Position, settled: &Position) -> bool {
        dispatch!(self.backend.level(), simd => self.settle_with(simd, position, settled)).is_ok()
    }

    /// An error has the cells that are to blame.
    #[inline(always)]
    pub(super) fn settle_with<S: Simd>(
        &self,
        simd: S,
        position: &mut Position,
        settled: &Position,
    ) -> Result<(), u128> {
        let (mut seen, mut woken) = (settled.cells, 0u128);
        let mut scratch = [0; 2 * CELLS];
        loop {
            self.place_singles(simd, position)?;
            if !self.filters.is_empty() {
                let same = cells_where(
                    #[inline(always)]
                    |k| vector(simd, &position.cells, k).simd_eq(vector(simd, &seen, k)),
                );
                let (low, high) = self.watchers.split_at(64);
                (!same as u64).ones().for_each(|cell| woken |= low[cell]);
                (!(same >> 64) as u32)
                    .ones()
                    .for_each(|cell| woken |= high[cell]);
                seen = position.cells;
            }
            if woken == 0 {
                let goes_on = position.open != 0
                    && (self.place_hidden_singles(simd, position)?
                        || (self.points && self.point(simd, position)));
                if !goes_on {
                    return Ok(());
                }
            }
            for bit in woken.ones() {
                woken &= !(1 << bit);
                let mut index = bit;
                while index < self.filters.len() {
                    woken |= self.run_filter(index, position, &mut seen, &mut scratch)?;
                    index += 128;
                }
            }
        }
    }

    /// Gives the filters that its changes wake. It makes those changes in `seen` too, so that they
    /// wake none later.
    #[inline(always)]
    fn run_filter(
        &self,
        index: usize,
        position: &mut Position,
        seen: &mut [u16; LANES],
        scratch: &mut [u16],
    ) -> Result<u128, u128> {
        let filter = &self.filters[index];
        let (cells, kept) = (
            filter.cells.iter().map(|&cell| usize::from(cell)),
            &mut scratch[..filter.cells.len()],
        );
        (kept.iter_mut().zip(cells.clone())).for_each(|(kept, cell)| *kept = position.cells[cell]);
        let learned = filter.test.narrow(kept, &self.relations);
        let (mut wakes, mut is_dead) = (0, false);
        for (&kept, cell) in kept.iter().zip(cells.clone()) {
            let old = position.cells[cell];
            wakes |= if old & kept != old {
                self.watchers[cell]
            } else {
                0
            };
            is_dead |= old & kept == 0;
            position.cells[cell] &= kept;
            seen[cell] &= kept | !old;
        }
        if is_dead {
            return Err(filter.mask);
        }
        for digit in (if self.is_sharpened { learned.needed } else { 0 }).ones() {
            let mut watching = position.open;
            for (&kept, cell) in kept.iter().zip(cells.clone()) {
                watching &= if kept.has(digit) {
                    self.peers[cell]
                } else {
                    !0
                };
            }
            for cell in watching.ones() {
                position.cells[cell] &= !(1 << digit);
                if position.cells[cell] == 0 {
                    return Err(1 << cell);
                }
            }
        }
        let has_no_cell_twice = filter.mask.count_ones() as usize == kept.len();
        let may_sleep = learned.is_done && has_no_cell_twice && self.filters.len() <= 128;
        Ok(wakes & !(u128::from(may_sleep) << (index % 128)))
    }

    /// Takes the digit of each cell that has one left from all that it sees.
    #[inline(always)]
    fn place_singles<S: Simd>(&self, simd: S, position: &mut Position) -> Result<(), u128> {
        let (zero, one) = (u16x16::splat(simd, 0), u16x16::splat(simd, 1));
        let mut cells: [_; VECTORS] = core::array::from_fn(
            #[inline(always)]
            |k| vector(simd, &position.cells, k),
        );
        loop {
            let least = cells.iter().fold(
                cells[0],
                #[inline(always)]
                |least, &next| least.min(next),
            );
            if least.simd_eq(zero).any_true() {
                return Err(cells_where(
                    #[inline(always)]
                    |k| cells[k].simd_eq(zero),
                ));
            }
            let fresh = position.open
                & cells_where(
                    #[inline(always)]
                    |k| (cells[k] & (cells[k] - one)).simd_eq(zero),
                );
            if fresh == 0 {
                return Ok(());
            }
            position.open &= !fresh;
            for cell in fresh.ones() {
                let (digit, peers) = (u16x16::splat(simd, position.cells[cell]), self.peers[cell]);
                for (k, cells) in cells.iter_mut().enumerate() {
                    *cells &= !lanes_of(simd, peers, k).select(digit, zero);
                }
            }
            for (lanes, cells) in position.cells.chunks_exact_mut(16).zip(cells) {
                cells.store_slice(lanes);
            }
        }
    }

    /// Takes a digit from the cells that see all its places in some house, and tells whether there were any.
    #[inline(always)]
    fn point<S: Simd>(&self, simd: S, position: &mut Position) -> bool {
        let mut has_taken = false;
        for digit in 0..self.size().side() {
            let bit = u16x16::splat(simd, 1 << digit);
            let places = position.open
                & cells_where(
                    #[inline(always)]
                    |k| (vector(simd, &position.cells, k) & bit).simd_eq(bit),
                );
            let count = places.count_ones() as u8;
            if core::mem::replace(&mut position.pointed[digit], count) == count {
                continue;
            }
            let mut taken = 0;
            for house in &self.houses {
                let own = places & house.mask;
                if (2..=4).contains(&own.count_ones()) {
                    taken |= own
                        .ones()
                        .fold(places, |watching, cell| watching & self.peers[cell]);
                }
            }
            has_taken |= taken != 0;
            taken
                .ones()
                .for_each(|cell| position.cells[cell] &= !(1 << digit));
        }
        has_taken
    }

    /// Fills each digit's only place in a house, and tells whether there was one.
    #[inline(always)]
    fn place_hidden_singles<S: Simd>(
        &self,
        simd: S,
        position: &mut Position,
    ) -> Result<bool, u128> {
        // A filled cell's digit is in no open cell of its houses, so only those need to be looked at.
        let (mut open, mut has_placed) = ([0; 256], false);
        for (k, lanes) in open.chunks_exact_mut(16).take(VECTORS).enumerate() {
            let (cells, zero) = (vector(simd, &position.cells, k), u16x16::splat(simd, 0));
            lanes_of(simd, position.open, k)
                .select(cells, zero)
                .store_slice(lanes);
        }
        for house in &self.houses {
            let (mut once, mut twice) = (0u16, 0);
            for cell in house.cells.map(|cell| open[usize::from(cell)]) {
                twice |= once & cell;
                once |= cell;
            }
            if once.count_ones() < (house.mask & position.open).count_ones() {
                return Err(house.mask & position.open);
            } else if once != twice {
                has_placed = true;
                for cell in house.cells.map(usize::from) {
                    let own = open[cell] & !twice;
                    position.cells[cell] &= if own == 0 {
                        !0
                    } else if own.has_several() {
                        0
                    } else {
                        own
                    };
                }
            }
        }
        Ok(has_placed)
    }
}

#[inline(always)]
fn vector<S: Simd>(simd: S, lanes: &[u16; LANES], k: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &lanes[16 * k..][..16])
}

#[inline(always)]
fn lanes_of<S: Simd>(simd: S, cells: u128, k: usize) -> mask16x16<S> {
    mask16x16::from_bitmask(simd, (cells >> (16 * k)) as u64)
}

#[inline(always)]
fn cells_where<S: Simd>(test: impl Fn(usize) -> mask16x16<S>) -> u128 {
    let mut cells = 0;
    for k in 0..VECTORS {
        cells |= u128::from(test(k).to_bitmask()) << (16 * k);
    }
    cells
}
