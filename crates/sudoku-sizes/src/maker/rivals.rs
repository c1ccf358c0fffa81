//! Grids that differ from the solution in a few cells. Clues or marks must rule out each of them,
//! and finding one that they miss takes no search.

use alloc::vec::Vec;

use sudoku_core::kernel::Bits;

use crate::variant::geometry::CELLS;
use crate::variant::geometry::Setting;
use crate::variant::mark::Mark;
use crate::variant::solver::Model;

/// A set of rivals is a `u128`.
const MOST_RIVALS: usize = 128;

pub(super) struct Rivals {
    /// The cells in which each differs.
    changes: Vec<u128>,
    grids: Vec<[u8; CELLS]>,
    /// For each cell, the rivals that differ in it.
    by_cell: [u128; CELLS],
}

impl Rivals {
    /// Those that swap two digits, or part of two rows or columns, and keep the `laws`.
    pub(super) fn new(grid: &[u8], laws: &Model, side: usize) -> Self {
        let mut places = [0u128; 10];
        (grid.iter().enumerate())
            .for_each(|(cell, &digit)| places[usize::from(digit)] |= 1 << cell);
        let mut all = Self {
            changes: Vec::with_capacity(MOST_RIVALS),
            grids: Vec::with_capacity(MOST_RIVALS),
            by_cell: [0; CELLS],
        };
        let mut same = [0; CELLS];
        same[..grid.len()].copy_from_slice(grid);
        let pairs = || (0..side).flat_map(|b| (0..b).map(move |a| (a, b)));
        for (a, b) in pairs().map(|(a, b)| (a + 1, b + 1)) {
            let mut left = places[a] | places[b];
            while left != 0 {
                let (mut change, mut reached, mut rival) = (0, left & left.wrapping_neg(), same);
                while reached != change {
                    let cell = (reached & !change).lowest();
                    (change, reached) = (change | 1 << cell, reached | laws.peers_of(cell) & left);
                    rival[cell] = (a + b) as u8 - rival[cell];
                }
                left &= !change;
                all.push(change, rival);
            }
        }
        for ((a, b), (across, along)) in [(side, 1), (1, side)]
            .into_iter()
            .flat_map(|steps| pairs().map(move |pair| (pair, steps)))
        {
            let mut place_in_first = [0; 10];
            (0..side).for_each(|place| {
                place_in_first[usize::from(grid[a * across + place * along])] = place
            });
            let mut left = (1u16 << side) - 1;
            while left != 0 {
                let (mut change, mut place, mut rival) = (0u128, left.lowest(), same);
                while left.has(place) {
                    let (first, second) = (a * across + place * along, b * across + place * along);
                    rival.swap(first, second);
                    (change, left) = (change | 1 << first | 1 << second, left & !(1 << place));
                    place = place_in_first[usize::from(grid[second])];
                }
                // Rectangles have been found as swaps of digits.
                let is_valid = |cell: usize| {
                    laws.peers_of(cell) & places[usize::from(rival[cell])] & !change == 0
                        && (laws.peers_of(cell) & change)
                            .ones()
                            .all(|other| rival[other] != rival[cell])
                };
                if change.size() > 4 && change.ones().all(is_valid) {
                    all.push(change, rival);
                }
            }
        }
        all
    }

    fn push(&mut self, change: u128, grid: [u8; CELLS]) {
        if self.changes.len() < MOST_RIVALS {
            change
                .ones()
                .for_each(|cell| self.by_cell[cell] |= 1 << self.changes.len());
            self.changes.push(change);
            self.grids.push(grid);
        }
    }

    /// Those that agree with the clues in these cells.
    pub(super) fn outside(&self, clues: u128) -> u128 {
        let all = self.by_cell.iter().fold(0, |all, rivals| all | rivals);
        clues
            .ones()
            .fold(all, |left, cell| left & !self.by_cell[cell])
    }

    /// Those of some rivals that keep all the marks.
    pub(super) fn keeping(&self, mut rivals: u128, marks: &[Mark], setting: &Setting) -> u128 {
        for mark in marks {
            let touched = mark.each().fold(0, |all, cell| all | self.by_cell[cell]);
            for rival in (touched & rivals).ones() {
                rivals &= !(u128::from(mark.is_broken_by(&self.grids[rival], setting)) << rival);
            }
        }
        rivals
    }

    pub(super) fn change(&self, rival: usize) -> u128 {
        self.changes[rival]
    }
}
