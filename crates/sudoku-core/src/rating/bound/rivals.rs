//! A position whose solution is known, as the list of its false candidates.
//!
//! Each group has one true member, so its kind and that member's cell name it. A puzzle with one
//! solution has at most 64 blanks, so a word holds any set of groups of one kind. A false
//! candidate, or **rival**, is the four groups that it is in:
//!
//! ```text
//!             blank  63 …  9 8 7 6 5 4 3 2 1 0      a false 4 in blank 1
//! cell                0 …  0 0 0 0 0 0 0 0 1 0
//! box                 0 …  0 0 0 0 0 0 0 0 0 1      blank 0 has the 4 of its box
//! row                 0 …  0 0 0 0 0 0 0 0 0 1      and of its row,
//! column              0 …  0 1 0 0 0 0 0 0 0 0      and blank 8 that of its column
//! ```

use alloc::vec::Vec;

use fearless_simd::{Simd, prelude::*, u64x4};

use crate::rating::position::Position;
use crate::rating::truth::Truth;

/// Sets of cells, boxes, rows and columns.
pub type Groups<S> = u64x4<S>;

pub struct Rivals<S: Simd> {
    pub simd: S,
    pub list: Vec<Groups<S>>,
}

impl<S: Simd> Rivals<S> {
    #[inline(always)]
    pub fn new(simd: S, position: &Position, truth: &Truth) -> Self {
        let rivals = truth.rivals(position);
        let mut list = Vec::with_capacity(rivals.len());
        for rival in rivals {
            let [a, b, c, d] = rival.against;
            list.push(Groups::load_array(simd, [1 << a, 1 << b, 1 << c, 1 << d]));
        }
        Self { simd, list }
    }

    /// A true candidate that has a group to itself removes all its rivals.
    #[inline(always)]
    pub fn remove_by_singles(&mut self) -> bool {
        let mut contested = Groups::splat(self.simd, 0);
        for &rival in &self.list {
            contested |= rival;
        }
        let [cells, boxes, rows, columns] = contested.to_array();
        let placed = !(cells & boxes & rows & columns);
        self.remove(
            #[inline(always)]
            |rival| !is_empty(rival & placed),
        )
    }

    /// A box and a line that have the same true member meet there. If one of them has no rival
    /// outside the other, the other has none outside it either.
    #[inline(always)]
    pub fn remove_by_intersections(&mut self) -> bool {
        let zero = Groups::splat(self.simd, 0);
        // Only the words for rows and columns matter.
        let (mut leaving_line, mut leaving_box) = (zero, zero);
        for &rival in &self.list {
            leaving_line |= !rival & rival[1];
            leaving_box |= rival & !rival[1];
        }
        let lines = Groups::load_array(self.simd, [0, 0, !0, !0]);
        let (pointing, claiming) = (lines & !leaving_line, lines & !leaving_box);
        self.remove(
            #[inline(always)]
            |rival| !is_empty(rival & !rival[1] & pointing | !rival & rival[1] & claiming),
        )
    }

    /// Says whether any was refuted. Unlike `retain`, it has no branch to mispredict.
    #[inline(always)]
    pub fn remove(&mut self, is_refuted: impl Fn(Groups<S>) -> bool) -> bool {
        let (before, mut kept) = (self.list.len(), 0);
        let list = self.list.as_mut_slice();
        for index in 0..before {
            let rival = list[index];
            list[kept] = rival;
            kept += usize::from(!is_refuted(rival));
        }
        self.list.truncate(kept);
        kept < before
    }
}

#[inline(always)]
fn is_empty<S: Simd>(groups: Groups<S>) -> bool {
    groups.simd_eq(0).all_true()
}
