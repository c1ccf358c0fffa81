//! A keyed permutation of the pairs in `0..major × 0..minor`.
//!
//! It is a Feistel network that adds modulo each factor in turn, so every step lands in the
//! domain and none is repeated. It is statistically sound, not cryptographic.

use fearless_simd::{Simd, prelude::*};
use rand_core::Rng;

use crate::numbering::BATCH;
use crate::random::{Purpose, SeededRng, wide_product};

const ROUNDS: usize = 3;
/// The first 64 bits of the fractional part of √3, which is odd and has balanced bits.
const MULTIPLIER: u64 = 0xBB67_AE85_84CA_A73B;

/// A keyed permutation of the [`Pair`]s below any two sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permutation {
    keys: [[u64; 2]; ROUNDS],
}

/// Something in each of the two factors: their sizes, or a value below each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    /// In the first factor.
    pub major: u64,
    /// In the second factor.
    pub minor: u64,
}

impl Pair {
    /// The `nth` pair below these sizes, when the major part counts fastest.
    #[inline(always)]
    pub(crate) fn split(self, nth: u64) -> Self {
        Self {
            major: nth % self.major,
            minor: nth / self.major,
        }
    }
}

impl Permutation {
    pub(crate) fn new(purpose: Purpose, seed: u64) -> Self {
        Self::drawn(SeededRng::new(purpose, &[seed]))
    }

    /// The permutation whose keys are the next values of a generator.
    pub fn drawn(mut rng: SeededRng) -> Self {
        Self {
            keys: core::array::from_fn(|_| [rng.next_u64(), rng.next_u64()]),
        }
    }

    /// Permutes each pair in place. Its parts must be below the `sizes`.
    // It goes a round at a time, since one pair's steps wait on each other.
    // Inlined into vector code, its wide multiplications would be vectorised at a loss.
    #[inline(never)]
    pub fn apply(&self, sizes: Pair, pairs: &mut [Pair]) {
        for [minor_key, major_key] in self.keys {
            for pair in &mut *pairs {
                pair.minor = add_hash(pair.minor, pair.major ^ minor_key, sizes.minor);
            }
            for pair in &mut *pairs {
                pair.major = add_hash(pair.major, pair.minor ^ major_key, sizes.major);
            }
        }
    }

    /// Does what [`apply`](Self::apply) does, in vectors if they are wide enough to gain.
    #[inline(always)]
    pub(crate) fn apply_in_lanes<S: Simd>(&self, simd: S, sizes: Pair, pairs: &mut [Pair]) {
        if S::u64s::LEN < 4 {
            return self.apply(sizes, pairs);
        }
        let (batches, rest) = pairs.as_chunks_mut::<BATCH>();
        for batch in batches {
            let (mut majors, mut minors) = ([0; BATCH], [0; BATCH]);
            for (nth, pair) in batch.iter().enumerate() {
                (majors[nth], minors[nth]) = (pair.major, pair.minor);
            }
            for [minor_key, major_key] in self.keys {
                add_hashes(simd, &mut minors, &majors, minor_key, sizes.minor);
                add_hashes(simd, &mut majors, &minors, major_key, sizes.major);
            }
            for (nth, pair) in batch.iter_mut().enumerate() {
                (pair.major, pair.minor) = (majors[nth], minors[nth]);
            }
        }
        self.apply(sizes, rest);
    }

    /// The pair that [`apply`](Self::apply) turns into this one.
    pub fn undo(&self, sizes: Pair, mut pair: Pair) -> Pair {
        let less_hash = |value, input, size| (value + size - add_hash(0, input, size)) % size;
        for [minor_key, major_key] in self.keys.into_iter().rev() {
            pair.major = less_hash(pair.major, pair.minor ^ major_key, sizes.major);
            pair.minor = less_hash(pair.minor, pair.major ^ minor_key, sizes.minor);
        }
        pair
    }
}

/// `value` plus a hash of `input`, modulo `size`.
#[inline(always)]
fn add_hash(value: u64, input: u64, size: u64) -> u64 {
    let (high, low) = wide_product(input, MULTIPLIER);
    let (step, _) = wide_product((high ^ low).wrapping_mul(MULTIPLIER), size);
    let sum = value + step;
    sum.min(sum.wrapping_sub(size))
}

/// [`add_hash`] for each value, with its partner in `others` and the key as the input.
#[inline(always)]
fn add_hashes<S: Simd>(simd: S, values: &mut [u64], others: &[u64], key: u64, size: u64) {
    let lanes = S::u64s::LEN;
    for (values, others) in values
        .chunks_exact_mut(lanes)
        .zip(others.chunks_exact(lanes))
    {
        let (high, low) = wide_products::<S>(S::u64s::from_slice(simd, others) ^ key, MULTIPLIER);
        let (step, _) = wide_products::<S>((high ^ low) * MULTIPLIER, size);
        let sum = S::u64s::from_slice(simd, values) + step;
        let wrapped = sum.simd_lt(size).select(sum, sum - size);
        wrapped.store_slice(values);
    }
}

/// [`wide_product`] in each lane, by long multiplication of halves, which is all that vectors have.
#[inline(always)]
fn wide_products<S: Simd>(a: S::u64s, b: u64) -> (S::u64s, S::u64s) {
    const HALF: u32 = 32;
    const LOW: u64 = u32::MAX as u64;
    let ((a_high, a_low), (b_high, b_low)) = ((a >> HALF, a & LOW), (b >> HALF, b & LOW));
    let lowest = a_low * b_low;
    let middle = a_high * b_low + (lowest >> HALF);
    let crossed = a_low * b_high + (middle & LOW);
    let high = a_high * b_high + (middle >> HALF) + (crossed >> HALF);
    (high, crossed << HALF | lowest & LOW)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use fearless_simd::dispatch;

    use super::*;
    use crate::{Backend, random::below};

    #[test]
    fn every_back_end_permutes_alike_for_any_keys_and_sizes() {
        let mut rng = SeededRng::new(Purpose::Transform, &[64]);
        for seed in 0..1000 {
            let mut permutation = Permutation::new(Purpose::UniformKeys, seed);
            if seed % 4 == 0 {
                // So that the first products carry as much as they can.
                permutation.keys[0] = [u64::MAX; 2];
            }
            let size = |_| (rng.next_u64() >> (1 + below(&mut rng, 63))).max(1);
            let [major, minor] = [0; 2].map(size);
            let sizes = Pair { major, minor };
            let pairs = Vec::from_iter((0..seed % 200).map(|nth| Pair {
                major: below(&mut rng, major) * (nth % 2),
                minor: below(&mut rng, minor),
            }));
            let mut expected = pairs.clone();
            permutation.apply(sizes, &mut expected);
            for backend in Backend::available() {
                let mut found = pairs.clone();
                dispatch!(backend.0, simd => permutation.apply_in_lanes(simd, sizes, &mut found));
                assert_eq!(found, expected, "seed {seed} on {backend:?}");
            }
        }
    }

    #[test]
    fn every_small_domain_is_permuted() {
        let small = (1..=12).flat_map(|major| (1..=12).map(move |minor| (major, minor)));
        for (seed, (major, minor)) in (0..).zip(small.chain([(257, 100), (3, 5000)])) {
            let all: Vec<Pair> = (0..major * minor)
                .map(|n| Pair {
                    major: n / minor,
                    minor: n % minor,
                })
                .collect();
            let mut moved = all.clone();
            Permutation::new(Purpose::UniformKeys, seed).apply(Pair { major, minor }, &mut moved);
            assert!(all.len() < 12 || moved != all);
            moved.sort();
            assert_eq!(moved, all);
        }
    }

    /// Flipping any bit of the position or the seed should flip each output bit half the time.
    #[test]
    fn one_changed_bit_changes_every_output_bit() {
        const SAMPLES: u64 = 2000;
        let sizes = Pair {
            major: 1 << 48,
            minor: 1 << 24,
        };
        let output = |seed, position: u128| {
            let mut pair = [Pair {
                major: position as u64 % sizes.major,
                minor: (position >> 48) as u64,
            }];
            Permutation::new(Purpose::UniformKeys, seed).apply(sizes, &mut pair);
            u128::from(pair[0].minor) << 48 | u128::from(pair[0].major)
        };
        for input_bit in 0..72 + 64 {
            let mut flips = [0u64; 72];
            for sample in 0..SAMPLES {
                // Samples differ in the word whose bit is not flipped, so no pair comes twice.
                let changed = match input_bit {
                    0..72 => output(sample, 5) ^ output(sample, 5 ^ 1 << input_bit),
                    _ => {
                        output(5, sample.into()) ^ output(5 ^ 1 << (input_bit - 72), sample.into())
                    }
                };
                for (bit, flips) in flips.iter_mut().enumerate() {
                    *flips += (changed >> bit & 1) as u64;
                }
            }
            // Five standard deviations.
            assert!(
                flips.iter().all(|n| n.abs_diff(SAMPLES / 2) < 112),
                "{input_bit}: {flips:?}"
            );
        }
    }
}
