//! The 4×4 or 6×6 grids that a stream may use for its original rows, by index.
//!
//! Without copies, they are those in a range of keys, by key. With copies, the orders of the digits
//! are cut into blocks, each with a place for an original and for every copy. A copy's cells move
//! in a way that only its block and place decide, so two groups never arrive at one grid. Where
//! copies must keep to some of the grids, [`Blocks`](super::blocks::Blocks) does that job.

use alloc::vec::Vec;

use super::plan::Plan;
use crate::catalogue::Catalogue;
use crate::random::Purpose;
use crate::{Board, Transform, order};

#[derive(Clone, Copy)]
pub(super) struct Pool<'a> {
    plan: &'a Plan,
    pub(super) all: &'static Catalogue,
    /// How many grids have smaller keys.
    first: u64,
    pub(super) len: u64,
    /// An original and its copies.
    group: u64,
}

impl<'a> Pool<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let all = Catalogue::of(plan.size);
        let group = u64::from(plan.within.copies) + 1;
        let (first, len) = if let Some(blocks) = &plan.blocks {
            (0, blocks.len)
        } else if plan.within.is_split() && plan.keys_grids() {
            let places = all.places_of(&plan.within.keys);
            (places.start, places.end - places.start)
        } else {
            (0, all.forms() * (all.orders() / group))
        };
        Self {
            plan,
            all,
            first,
            len,
            group,
        }
    }

    /// A grid's number in the catalogue.
    pub(super) fn number(&self, index: u64) -> u64 {
        if let Some(blocks) = &self.plan.blocks {
            return blocks.original(self.all, index);
        } else if self.group == 1 {
            return self.all.by_key(self.first + index);
        }
        let (form, block) = (index % self.all.forms(), index / self.all.forms());
        form * self.all.orders() + self.order(form, block * self.group)
    }

    pub(super) fn grid(&self, index: u64) -> Board {
        self.all.grid(self.number(index))
    }

    /// Blocks are made of the grids that are left.
    fn has_struck_grids(&self) -> bool {
        self.plan.keys_grids() && self.plan.blocks.is_none()
    }

    /// Whether the grid itself is excluded.
    pub(super) fn is_struck(&self, index: u64) -> bool {
        let key = (self.first + index) * self.all.key_step();
        self.has_struck_grids() && self.plan.within.excludes(key)
    }

    /// The indices of all such grids, ascending.
    pub(super) fn struck(&self) -> Vec<u64> {
        let (step, excluded) = (self.all.key_step(), self.plan.within.excluded.iter());
        let keys = excluded.filter(|&key| key % step == 0 && self.has_struck_grids());
        let indices = keys.map(|key| (key / step).wrapping_sub(self.first));
        let mut struck = Vec::from_iter(indices.filter(|&index| index < self.len));
        struck.dedup();
        struck
    }

    /// Each form's blocks start somewhere else, so that all first rows are equally likely.
    fn shift(&self, form: u64) -> u64 {
        let mut generator = self.plan.generator(Purpose::Shift, form, 0);
        generator.below(self.all.orders())
    }

    fn order(&self, form: u64, place: u64) -> u64 {
        (self.shift(form) + place) % self.all.orders()
    }

    /// The transform that makes a copy of the row with this solution.
    pub(super) fn copy(&self, solution: &Board, copy: u64) -> Transform {
        if let Some(blocks) = &self.plan.blocks {
            return blocks.copy(self.all, solution, copy);
        }
        let (plan, orders) = (self.plan, self.all.orders());
        let number = self.all.number(solution);
        let place = (number + orders - self.shift(number / orders)) % orders + copy;
        let mut generator = self.plan.generator(Purpose::Augmentation, place, 0);
        let moves = Transform::moves(plan.size, plan.symmetry, &mut generator);
        let form = self.all.number(&moves.apply(solution)) / orders;
        let first_row = order::numbered(plan.size.side(), self.order(form, place));
        moves.showing(solution, &first_row)
    }
}
