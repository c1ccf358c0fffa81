//! The columns of a puzzle whose form is being built, a row at a time.
//!
//! Columns that are blank in every row so far are **free**: their order within a stack is not yet
//! decided. Stacks of three free columns are free likewise. As blanks come first, the free columns
//! lead their stacks and the free stacks lead the row:
//!
//! ```text
//! ... ... ..1
//! ... ..2 .3.
//! ─── ──  ─     free columns: 3, 2 and 1; free stacks: 1
//! ```
//!
//! A row is packed four bits a cell, the first cell highest, so that rows compare as numbers.

use core::array;

use crate::bits::Bits;
use crate::order::{OF_THREE, Order, sorted_three};

/// How many columns of each stack, and how many stacks, are free.
#[derive(Clone, Copy)]
pub(super) struct Freedom {
    columns: [u8; 3],
    stacks: u8,
}

/// For three things of which the first `free` may move, by `free` and by their weights (two bits
/// each, the first highest): the set of orders that sort those by weight. Weightless things stay
/// free, so they keep their order.
static SORTING_ORDERS: [[u8; 64]; 4] = {
    let mut sets = [[0; 64]; 4];
    let mut case = 0;
    while case < 4 * 64 * 6 {
        let (free, weights, number) = (case / 6 / 64, case / 6 % 64, case % 6);
        let order = OF_THREE[number];
        let (mut sorts, mut place) = (true, 0);
        while place < 3 {
            if place >= free {
                sorts &= order[place] as usize == place;
            } else if place > 0 {
                let before = weights >> (4 - 2 * order[place - 1]) & 3;
                let here = weights >> (4 - 2 * order[place]) & 3;
                sorts &= before <= here && (here > 0 || order[place - 1] < order[place]);
            }
            place += 1;
        }
        sets[free][weights] |= (sorts as u8) << number;
        case += 1;
    }
    sets
};

/// The orders of three in a set.
#[inline(always)]
fn orders(set: u8) -> impl Iterator<Item = [u8; 3]> {
    u32::from(set)
        .ones()
        .map_while(|index| OF_THREE.get(index).copied())
}

/// Three values side by side, `bits` each, with the first `free` of them in ascending order.
#[inline(always)]
fn pack_sorted([a, b, c]: [u64; 3], free: u8, bits: u32) -> u64 {
    let [a, b, c] = match free {
        3 => sorted_three(a, b, c),
        2 => [a.min(b), a.max(b), c],
        _ => [a, b, c],
    };
    (a << bits | b) << bits | c
}

impl Freedom {
    pub(super) const ALL: Self = Self {
        columns: [3; 3],
        stacks: 3,
    };

    pub(super) fn is_spent(self) -> bool {
        self.columns.iter().all(|&free| free < 2)
    }

    /// What is left once this row is added.
    pub(super) fn after(self, row: u64) -> Self {
        let columns: [u8; 3] = array::from_fn(|stack| {
            let cells = (row >> (24 - 12 * stack) & 0xfff) as u16;
            self.columns[stack].min((cells.leading_zeros() / 4 - 1) as u8)
        });
        let stacks = columns.iter().filter(|&&free| free == 3).count() as u8;
        Self { columns, stacks }
    }

    /// In how many orders the free columns and stacks can stand.
    pub(super) fn orders(self) -> u64 {
        let counts = self.columns.into_iter().chain([self.stacks]);
        counts.map(|free| [1, 1, 2, 6][usize::from(free)]).product()
    }

    /// The smallest row that these values can make.
    #[inline(always)]
    pub(super) fn smallest(self, values: &[u8; 9]) -> u64 {
        let stacks = array::from_fn(|stack| {
            let cells = array::from_fn(|at| u64::from(values[stack * 3 + at]));
            pack_sorted(cells, self.columns[stack], 4)
        });
        pack_sorted(stacks, self.stacks, 12)
    }

    /// Visits each rearrangement of `columns` that puts a row's blanks as early as can be.
    #[inline(always)]
    pub(super) fn arrange(self, columns: &Order, row: &[u8; 16], mut visit: impl FnMut(&Order)) {
        let stacks = columns.as_chunks::<3>().0;
        let mut counts = 0;
        let within: [u8; 3] = array::from_fn(|stack| {
            let [a, b, c] = stacks[stack].map(|at| usize::from(row[usize::from(at & 15)] != 0));
            counts = counts << 2 | (a + b + c);
            SORTING_ORDERS[usize::from(self.columns[stack])][a << 4 | b << 2 | c]
        });
        let mut arranged = [0; 9];
        for stack_order in orders(SORTING_ORDERS[usize::from(self.stacks)][counts]) {
            let [left, middle, right] = stack_order.map(usize::from);
            let mut put = |place: usize, stack: usize, order: [u8; 3]| {
                arranged.as_chunks_mut().0[place] = order.map(|at| stacks[stack][usize::from(at)]);
                arranged
            };
            for order in orders(within[left]) {
                put(0, left, order);
                for order in orders(within[middle]) {
                    put(1, middle, order);
                    for order in orders(within[right]) {
                        visit(&put(2, right, order));
                    }
                }
            }
        }
    }
}
