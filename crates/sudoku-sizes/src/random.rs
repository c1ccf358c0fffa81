//! Randomness whose values never change, on the generator and the permutation of sudoku-core.

use sudoku_core::rand_core::Rng;
use sudoku_core::seeded::{Pair, Permutation, SeededRng, below};

/// What a generator is for. Each use has its own number, so that no two share values.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Seed = 64,
    Rows = 65,
    Keys = 66,
    Chain = 67,
    Carving = 68,
    Transform = 69,
    Augmentation = 70,
    Shift = 71,
    Hash = 72,
    Blocks = 73,
    VariantRows = 96,
    VariantAttempt = 97,
}

pub(crate) struct Generator(SeededRng);

impl Generator {
    pub(crate) fn new(purpose: Purpose, words: &[u64]) -> Self {
        Self(SeededRng::numbered(purpose as u64, words))
    }

    pub(crate) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        below(&mut self.0, bound)
    }

    pub(crate) fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// Draws one of the things from `place` on, and swaps it into that place.
    pub(crate) fn draw_into<T>(&mut self, things: &mut [T], place: usize) {
        things.swap(place, place + self.index(things.len() - place));
    }

    pub(crate) fn shuffle<T>(&mut self, things: &mut [T]) {
        (0..things.len()).for_each(|place| self.draw_into(things, place));
    }
}

pub(crate) fn hash(words: &[u64]) -> u64 {
    Generator::new(Purpose::Hash, words).word()
}

/// A keyed permutation of `0..count`. It permutes a square that holds them, again and again until
/// the result is one of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffle {
    permutation: Permutation,
    side: u64,
    count: u64,
}

impl Shuffle {
    /// A Feistel network mixes badly on fewer.
    const LEAST_SIDE: u64 = 32;

    pub(crate) fn new(count: u64, keys: Generator) -> Self {
        Self {
            permutation: Permutation::drawn(keys.0),
            side: (count.isqrt() + 1).max(Self::LEAST_SIDE),
            count,
        }
    }

    pub(crate) fn get(&self, number: u64) -> u64 {
        self.walk(number, |sizes, pair| {
            let mut pairs = [pair];
            self.permutation.apply(sizes, &mut pairs);
            pairs[0]
        })
    }

    pub(crate) fn undo(&self, number: u64) -> u64 {
        self.walk(number, |sizes, pair| self.permutation.undo(sizes, pair))
    }

    fn walk(&self, number: u64, step: impl Fn(Pair, Pair) -> Pair) -> u64 {
        let pair = |major, minor| Pair { major, minor };
        let mut at = pair(number % self.side, number / self.side);
        loop {
            at = step(pair(self.side, self.side), at);
            let number = at.major + at.minor * self.side;
            if number < self.count {
                return number;
            }
        }
    }

    /// Like [`get`](Self::get), onto the numbers that remain when some are struck out. `struck`
    /// gives such a number's place among them. In its stead comes one of those past the first
    /// `remaining` places, so all other places keep their numbers.
    pub(crate) fn get_remaining(
        &self,
        place: u64,
        remaining: u64,
        struck: impl Fn(u64) -> Option<u64>,
    ) -> u64 {
        let mut number = self.get(place);
        while let Some(nth) = struck(number) {
            number = self.get(remaining + nth);
        }
        number
    }
}
