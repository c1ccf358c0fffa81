//! The [permutation](super::permutation) of many pairs at once, with AVX-512's multiplications of
//! 52-bit numbers. Narrower vectors multiply only 32 bits, and gain nothing on plain code.
//!
//! A 128-bit product is summed in three overlapping limbs, of which the upper two give its high half:
//!
//! ```text
//! bit  128     104              64   52                   0
//!       ┌───────┬─────────────────────┬────────────────────┐
//!       │ third │       second        │       first        │
//!       ├───────┴────────────────┬────┴────────────────────┤
//!       │          high          │           low           │
//!       └────────────────────────┴─────────────────────────┘
//! ```

use core::arch::x86_64::{_mm512_madd52hi_epu64, _mm512_madd52lo_epu64};

use fearless_simd::{Avx512, kernel, prelude::*, u64x8};

use super::permutation::{MULTIPLIER, Pair, Permutation};

const LIMB: u32 = 52;
/// One vector's steps wait on each other, so several go side by side.
const VECTORS: usize = 4;

type Numbers = u64x8<Avx512>;

/// Does what [`Permutation::apply`] does, for sizes below 2⁵².
#[inline(always)]
pub(super) fn apply(simd: Avx512, permutation: &Permutation, sizes: Pair, pairs: &mut [Pair]) {
    debug_assert!(sizes.major.max(sizes.minor) >> LIMB == 0);
    let (groups, rest) = pairs.as_chunks_mut::<{ 8 * VECTORS }>();
    for group in groups {
        let mut majors = [Numbers::splat(simd, 0); VECTORS];
        let mut minors = majors;
        for (nth, eight) in group.as_chunks::<8>().0.iter().enumerate() {
            majors[nth] = Numbers::from_fn(simd, |lane| eight[lane].major);
            minors[nth] = Numbers::from_fn(simd, |lane| eight[lane].minor);
        }
        for [minor_key, major_key] in permutation.keys {
            for (minor, &major) in minors.iter_mut().zip(&majors) {
                *minor = add_hash(simd, *minor, major, minor_key, sizes.minor);
            }
            for (major, &minor) in majors.iter_mut().zip(&minors) {
                *major = add_hash(simd, *major, minor, major_key, sizes.major);
            }
        }
        for (nth, eight) in group.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            for (lane, pair) in eight.iter_mut().enumerate() {
                (pair.major, pair.minor) = (majors[nth][lane], minors[nth][lane]);
            }
        }
    }
    permutation.apply(sizes, rest);
}

/// `value` plus a hash of `other ^ key`, modulo `size`.
#[inline(always)]
fn add_hash(simd: Avx512, value: Numbers, other: Numbers, key: u64, size: u64) -> Numbers {
    let (input, zero) = (other ^ key, Numbers::splat(simd, 0));
    let size = Numbers::splat(simd, size);
    let multiplier = Numbers::splat(simd, MULTIPLIER);
    // Above its first limb, the input is the key alone.
    let known = u128::from(key >> LIMB) * u128::from(MULTIPLIER);
    let second = Numbers::splat(simd, known as u64 % (1 << LIMB));
    let third = Numbers::splat(simd, (known >> LIMB) as u64);
    let [first, second] = add_product(simd, [zero, second], input, multiplier);
    let [second, third] = add_product(simd, [second, third], input, multiplier >> LIMB);
    let hash = (high_half(second, third) ^ (second << LIMB | first)) * multiplier;

    let [_, second] = add_product(simd, [zero, zero], hash, size);
    let [second, third] = add_product(simd, [second, zero], hash >> LIMB, size);
    let sum = value + high_half(second, third);
    sum.min(sum - size)
}

#[inline(always)]
fn high_half(second: Numbers, third: Numbers) -> Numbers {
    (second >> (64 - LIMB)) + (third << (2 * LIMB - 64))
}

kernel!(
    /// Adds the product of the first limbs of `a` and `b` to two neighbouring limbs.
    #[inline(always)]
    fn add_product(simd: Avx512, limbs: [Numbers; 2], a: Numbers, b: Numbers) -> [Numbers; 2] {
        [
            _mm512_madd52lo_epu64(limbs[0].into(), a.into(), b.into()).simd_into(simd),
            _mm512_madd52hi_epu64(limbs[1].into(), a.into(), b.into()).simd_into(simd),
        ]
    }
);
