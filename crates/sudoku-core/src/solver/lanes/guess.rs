//! Where a stuck lane guesses: in one of its **choices**, the cells with the fewest candidates.
//!
//! Surveying and choosing are separate steps, each a long chain of dependent instructions, so that
//! the chains of different lanes overlap.

use fearless_simd::{Simd, i8x32, prelude::*, u8x32, u32x8};

use super::layout::{FIELD, Position, Quarters, but_lowest, occupied, spot_of, units_of};
use crate::bits::Bits;

/// By word and band, the other cells of a cell's row, column and box; and of its two triads.
static PEERS: [[[u128; 2]; 4]; 32] = {
    let (mut peers, mut cell) = ([[[0; 2]; 4]; 32], 0);
    while cell < 81 {
        let ([row, column, block], spot) = (units_of(cell), spot_of(cell));
        let (units, triads) = (row | column | block, (row | column) & block);
        peers[spot % 32][spot / 32] = [units ^ 1 << spot, triads ^ 1 << spot];
        cell += 1;
    }
    peers
};

/// The set of the choices follows those of the nine digits.
const CHOICES: usize = 9;

/// A word of a position, and the candidates of one of its cells.
pub(super) struct Guess {
    pub(super) word: usize,
    pub(super) digits: u32,
}

/// What a guess needs to know of a position.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Survey {
    /// By word, the lowest bit of each choice's field. Only a word's first choice is considered.
    choices: [u32; 32],
    /// The words that have one.
    words: u32,
    /// Whether the sets below are filled in.
    is_careful: bool,
    /// The spots that have each digit, split into the upper two bands and the bottom one.
    upper: [u64; 16],
    bottom: [u32; 16],
}

impl Survey {
    #[inline(always)]
    pub(super) fn take<S: Simd>(&mut self, simd: S, mut words: Quarters<S>, is_careful: bool) {
        // The last words are not cells.
        words[3] &= u32x8::load_array(simd, [!0, !0, !0, 0, 0, 0, 0, 0]);
        let (mut left, mut choices) = (words, words);
        for left in &mut left {
            *left = but_lowest(*left);
        }
        // Every cell loses a further candidate a turn, until some run out.
        for _ in 0..8 {
            self.words = 0;
            for nth in 0..4 {
                let before = left[nth];
                left[nth] = but_lowest(before);
                choices[nth] = occupied(before) ^ occupied(left[nth]);
                self.words |= (choices[nth].simd_ne(0).to_bitmask() as u32) << (8 * nth);
            }
            if self.words != 0 {
                break;
            }
        }
        for (choices, stored) in choices.iter().zip(self.choices.as_chunks_mut().0) {
            choices.store_array(stored);
        }

        self.is_careful = is_careful;
        if is_careful {
            for (words, choices) in words.iter_mut().zip(choices) {
                *words |= choices << CHOICES as u32;
            }
            let bytes = byte_planes(words);
            for bit in 0..FIELD as usize {
                let (top, middle) = (with_bit(&bytes, 0, bit), with_bit(&bytes, 1, bit));
                self.upper[bit] = top | middle << 32;
                self.bottom[bit] = with_bit(&bytes, 2, bit) as u32;
            }
        }
    }

    /// The guess for the position surveyed, unless no cell has several candidates.
    #[inline(always)]
    pub(super) fn choose(&self, position: &Position) -> Option<Guess> {
        let mut word = self.words.ones().next()?;
        if self.is_careful {
            let mut best = 0;
            for word in self.words.ones() {
                best = best.max(self.reach(position, word) << 5 | word as u32);
            }
            word = best as usize % 32;
        }
        Some(Guess {
            word,
            digits: position.0[word] & 0o777 << self.choices[word].lowest(),
        })
    }

    /// How far a guess in a word's choice should reach. A peer that shares one of its first two
    /// digits counts 1, and 2 more if it is a choice too. Within the cell's own triads that 1 counts
    /// against it, since a digit that only moves along a triad tells the other boxes little.
    #[inline(always)]
    fn reach(&self, position: &Position, word: usize) -> u32 {
        let shift = self.choices[word].lowest();
        let digits = position.0[word] >> shift;
        let (first, second) = (digits.lowest() % 16, (digits & (digits - 1)).lowest() % 16);
        let [peers, triads] = PEERS[word][shift / 8 % 4];
        let upper = (self.upper[first] | self.upper[second]) & peers as u64;
        let bottom = (self.bottom[first] | self.bottom[second]) & (peers >> 64) as u32;
        let sharing =
            (upper ^ triads as u64).count_ones() + (bottom ^ (triads >> 64) as u32).count_ones();
        let choices = (upper & self.upper[CHOICES]).count_ones()
            + (bottom & self.bottom[CHOICES]).count_ones();
        sharing + 2 * choices
    }
}

/// The words' first bytes, their second bytes and so on.
#[inline(always)]
fn byte_planes<S: Simd>([a, b, c, d]: Quarters<S>) -> [u8x32<S>; 4] {
    let (even_low, odd_low) = a
        .bitcast::<u8x32<S>>()
        .deinterleave(b.bitcast::<u8x32<S>>());
    let (even_high, odd_high) = c
        .bitcast::<u8x32<S>>()
        .deinterleave(d.bitcast::<u8x32<S>>());
    let (first, third) = even_low.deinterleave(even_high);
    let (second, fourth) = odd_low.deinterleave(odd_high);
    [first, second, third, fourth]
}

/// The set of the words that have a bit in a band's field.
#[inline(always)]
fn with_bit<S: Simd>(bytes: &[u8x32<S>; 4], band: usize, bit: usize) -> u64 {
    let bit = band * FIELD as usize + bit;
    let on_top = bytes[bit / 8].bitcast::<u32x8<S>>() << (7 - bit as u32 % 8);
    on_top.bitcast::<i8x32<S>>().simd_lt(0).to_bitmask()
}
