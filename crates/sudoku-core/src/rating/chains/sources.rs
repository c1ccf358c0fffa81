use core::ops;

use fearless_simd::{Simd, prelude::*, u64x2};

use crate::rating::cells::Bits;

/// A set of the assumptions of one spread. Unlike a `u128`, it loads into a vector.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
pub struct Sources([u64; 2]);

impl Sources {
    pub const WIDTH: usize = 128;
    pub const NONE: Self = Self([0; 2]);
    pub const ALL: Self = Self([!0; 2]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x2<S> {
        u64x2::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, sources: u64x2<S>) {
        sources.store_array(&mut self.0);
    }

    #[inline]
    pub fn insert(&mut self, source: usize) {
        self.0[source / 64] |= 1 << (source % 64);
    }

    #[inline]
    pub fn has(&self, source: usize) -> bool {
        self.0[source / 64] >> (source % 64) & 1 != 0
    }

    #[inline]
    pub fn ones(self) -> impl Iterator<Item = usize> {
        (u128::from(self.0[1]) << 64 | u128::from(self.0[0])).ones()
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl ops::BitAnd for Sources {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl ops::BitOr for Sources {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}
