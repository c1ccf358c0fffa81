//! Randomness whose values never change: part of every seeded stream's definition.

use core::convert::Infallible;

use rand_core::{Rng, TryRng, utils::fill_bytes_via_next_word};

/// What a generator is for. Each use has its own number, so that no two share values.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    UniformKeys = 1,
    ShuffleKeys = 2,
    Transform = 3,
    Carving = 4,
    Trading = 5,
    ClassHash = 8,
    Within = 9,
    Augmentation = 10,
    Climbing = 11,
    Disguise = 12,
    Descending = 13,
}

/// SplitMix64 (Steele, Lea and Flood), started from a hash of a purpose and some words.
#[derive(Clone)]
pub struct SeededRng(u64);

impl SeededRng {
    #[inline]
    pub(crate) fn new(purpose: Purpose, words: &[u64]) -> Self {
        Self::numbered(purpose as u64, words)
    }

    /// The generator for a purpose and some words, such as a seed and a row. This crate numbers its
    /// purposes from 1, and sudoku-sizes from 64.
    #[inline]
    pub fn numbered(purpose: u64, words: &[u64]) -> Self {
        let mut rng = Self(purpose);
        for word in words {
            rng.0 = rng.next_u64() ^ word;
        }
        Self(rng.next_u64())
    }

    /// The first value of each of `N` generators, whose words lie side by side.
    #[inline(always)]
    pub(crate) fn first_values<const N: usize>(purpose: Purpose, words: &[[u64; N]]) -> [u64; N] {
        let mut states = [purpose as u64; N];
        // Two more rounds without a word end the seeding and draw the value.
        for words in words.iter().chain(&[[0; N]; 2]) {
            for (state, word) in states.iter_mut().zip(words) {
                *state = Self(*state).next_u64() ^ word;
            }
        }
        states
    }
}

impl TryRng for SeededRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Ok(mixed ^ mixed >> 31)
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_u64() >> 32) as u32)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

/// The high and low words of `a × b`.
#[inline(always)]
pub(crate) const fn wide_product(a: u64, b: u64) -> (u64, u64) {
    let product = a as u128 * b as u128;
    ((product >> 64) as u64, product as u64)
}

/// An exactly uniform number in `0..bound`, by Lemire's multiplication with rejection.
#[inline]
pub fn below<R: Rng + ?Sized>(rng: &mut R, bound: u64) -> u64 {
    loop {
        let (value, fraction) = wide_product(rng.next_u64(), bound);
        if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
            return value;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_core::SeedableRng;

    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        let mut reference = rand_xoshiro::SplitMix64::seed_from_u64(7);
        let mut ours = SeededRng(7);
        for _ in 0..100 {
            assert_eq!(ours.next_u64(), reference.next_u64());
        }
    }

    #[test]
    fn a_large_bound_is_met_without_bias() {
        // Without rejection, multiples of 3 would come up half of the time.
        let mut rng = SeededRng(1);
        let multiples = (0..9000).filter(|_| below(&mut rng, 3 << 62).is_multiple_of(3));
        assert!((2800..3200).contains(&multiples.count()));
    }
}
