//! Sets of numbered candidates or assumptions.

use core::{array, ops};

use fearless_simd::{Simd, prelude::*, u64x2};

/// A set of numbers below `64 × W`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
pub struct Set<const W: usize>(pub [u64; W]);

impl<const W: usize> Set<W> {
    pub const WIDTH: usize = 64 * W;
    pub const EMPTY: Self = Self([0; W]);
    pub const ALL: Self = Self([!0; W]);

    /// Built in registers, since a vector load has to wait for a store to one of its words.
    #[inline(always)]
    pub fn one(member: usize) -> Self {
        Self(array::from_fn(|word| {
            u64::from(word == member / 64) << (member % 64)
        }))
    }

    #[inline]
    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    #[inline(always)]
    pub fn union(sets: impl Iterator<Item = Self>) -> Self {
        sets.fold(Self::EMPTY, |all, set| all | set)
    }

    #[inline(always)]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        *self |= Self::one(member);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// The lowest member of a set that is not empty.
    #[inline(always)]
    pub fn lowest(self) -> usize {
        self.ones().next().expect("the set has a member")
    }

    /// The members, lowest first.
    #[inline(always)]
    pub fn ones(mut self) -> impl Iterator<Item = usize> + Clone {
        // Picking the next word from a mask leaves one branch to mispredict, not one for each word.
        let mut words = (0..W).fold(0u32, |all, word| all | u32::from(self.0[word] != 0) << word);
        core::iter::from_fn(move || {
            let word = (words != 0).then(|| words.trailing_zeros() as usize)?;
            let bits = self.0[word];
            self.0[word] = bits & (bits - 1);
            words ^= u32::from(self.0[word] == 0) << word;
            Some(64 * word + bits.trailing_zeros() as usize)
        })
    }
}

impl Set<2> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x2<S> {
        u64x2::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, members: u64x2<S>) {
        members.store_array(&mut self.0);
    }
}

impl<const W: usize> ops::BitAnd for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> ops::BitOr for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> ops::BitOrAssign for Set<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
