//! Sets of lanes.

use core::{array, ops};

use fearless_simd::{Simd, prelude::*, u64x4};

pub(crate) const LANES: usize = 256;

/// A bit for each lane. The compiler makes one vector of it, or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Lanes([u64; LANES / 64]);

impl Lanes {
    pub(crate) const NONE: Self = Self([0; _]);
    pub(crate) const ALL: Self = Self([!0; _]);

    /// The lanes numbered below `count`.
    #[inline(always)]
    pub(crate) fn first(count: usize) -> Self {
        let word = |nth: usize| count.saturating_sub(64 * nth).min(64) as u32;
        Self(array::from_fn(|nth| !u64::MAX.unbounded_shl(word(nth))))
    }

    /// A loop over these stays as written. Over plain words, the compiler may gather across turns.
    #[inline(always)]
    pub(super) fn vector<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, lanes: u64x4<S>) {
        lanes.store_array(&mut self.0);
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, lane: usize) {
        self.0[lane % LANES / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    pub(crate) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Calls `visit` with each lane's number.
    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (nth, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * nth + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident) => {
        impl ops::$trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }

        impl ops::$assign_trait for Lanes {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, BitOrAssign bitor_assign);
operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl ops::Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
