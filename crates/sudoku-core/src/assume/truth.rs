//! What each lane knows of each candidate.

use core::ops::{Index, IndexMut};

use super::lanes::Lanes;
use super::pencil::Mark;

/// Room for all 729 candidates. A power of two spares the bounds checks.
const ROOM: usize = 1024;

/// The lanes in which a candidate is known to be true, and false.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Truth {
    pub(super) placed: Lanes,
    pub(super) struck: Lanes,
}

impl Truth {
    pub(super) const OPEN: Self = Self {
        placed: Lanes::NONE,
        struck: Lanes::NONE,
    };
}

/// Only the entries for candidates of unsolved cells mean anything.
#[derive(Clone)]
pub(super) struct Truths(alloc::boxed::Box<[Truth; ROOM]>);

impl Truths {
    pub(super) fn new() -> Self {
        let truths = alloc::vec![Truth::OPEN; ROOM].try_into().ok();
        Self(truths.expect("the length is right"))
    }
}

impl Index<Mark> for Truths {
    type Output = Truth;

    #[inline(always)]
    fn index(&self, mark: Mark) -> &Truth {
        &self.0[usize::from(mark) % ROOM]
    }
}

impl IndexMut<Mark> for Truths {
    #[inline(always)]
    fn index_mut(&mut self, mark: Mark) -> &mut Truth {
        &mut self.0[usize::from(mark) % ROOM]
    }
}

/// Counts to four in each lane.
#[derive(Clone, Copy)]
pub(super) struct Tally([Lanes; 4]);

impl Tally {
    pub(super) const ZERO: Self = Self([Lanes::NONE; 4]);

    #[inline(always)]
    pub(super) fn add(&mut self, lanes: Lanes) {
        let [a, b, c, d] = self.0;
        self.0 = [a | lanes, b | a & lanes, c | b & lanes, d | c & lanes];
    }

    #[inline(always)]
    pub(super) fn more_than(&self, count: usize) -> Lanes {
        self.0[count]
    }
}
