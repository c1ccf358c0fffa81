//! Where a stuck lane guesses: in a cell with as few candidates as can be found.

use fearless_simd::{Simd, i8x32, prelude::*, u8x32, u32x8};

use super::layout::{FIELD, Position, SETTLED, but_lowest, occupied, spot_of, units_of};
use crate::bits::Bits;

/// By word and band, a cell's peers, and those of them that share a triad with it.
static PEERS: [[[u128; 2]; 4]; 32] = {
    let (mut peers, mut cell) = ([[[0; 2]; 4]; 32], 0);
    while cell < 81 {
        let ([row, column, block], spot) = (units_of(cell), spot_of(cell));
        peers[spot % 32][spot / 32] = [
            (row | column | block) ^ 1 << spot,
            (row | column) & block ^ 1 << spot,
        ];
        cell += 1;
    }
    peers
};

/// The first and the last of a set of digits.
static ENDS: [[u8; 2]; 512] = {
    let (mut ends, mut digits) = ([[0; 2]; 512], 1usize);
    while digits < 512 {
        ends[digits] = [digits.trailing_zeros() as u8, digits.ilog2() as u8];
        digits += 1;
    }
    ends
};

/// A word of a position, and the candidates of one of its cells.
pub(super) struct Guess {
    pub(super) word: usize,
    pub(super) digits: u32,
}

/// A position's words, in order.
type Quarters<S> = [u32x8<S>; 4];

/// `None` if no cell has several candidates.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, position: &Position, is_careful: bool) -> Option<Guess> {
    let zero = u32x8::splat(simd, 0);
    let mut words = [zero; 4];
    for (words, stored) in words.iter_mut().zip(position.0.as_chunks().0) {
        *words = u32x8::load_array_ref(simd, stored);
    }
    words[3] &= u32x8::load_array(simd, [!0, !0, !0, 0, 0, 0, 0, 0]);

    // Every cell loses a candidate a turn, until some have just one more to lose.
    let (mut left, mut choices) = (words, [zero; 4]);
    for left in &mut left {
        *left = but_lowest(*left);
    }
    let mut turns = 0;
    let with_choices = loop {
        let mut with_choices = 0;
        for nth in 0..4 {
            let before = left[nth];
            left[nth] = but_lowest(before);
            choices[nth] = occupied(before) ^ occupied(left[nth]);
            with_choices |= (choices[nth].simd_ne(0).to_bitmask() as u32) << (8 * nth);
        }
        turns += 1;
        match (with_choices, turns) {
            (0, 8) => return None,
            (0, _) => {}
            _ => break with_choices,
        }
    };

    let mut marks = [0; 32];
    for nth in 0..4 {
        choices[nth].store_slice(&mut marks[8 * nth..][..8]);
    }
    let word = if is_careful {
        for nth in 0..4 {
            words[nth] |= choices[nth] << 9;
        }
        let (upper, bottom) = transpose(words);
        let mut best = 0;
        for word in with_choices.ones() {
            let shift = marks[word].lowest();
            let [first, last] = ENDS[position.0[word] as usize >> shift & 0o777].map(usize::from);
            let [peers, mates] = PEERS[word][shift / 8 % 4];
            let sharing = (upper[first] | upper[last]) & peers as u64;
            let mut score =
                (sharing ^ mates as u64).count_ones() + 2 * (sharing & upper[9]).count_ones();
            let sharing = (bottom[first] | bottom[last]) & (peers >> 64) as u32;
            score += (sharing ^ (mates >> 64) as u32).count_ones()
                + 2 * (sharing & bottom[9]).count_ones();
            best = best.max(score << 5 | word as u32);
        }
        best as usize % 32
    } else {
        with_choices.lowest()
    };
    Some(Guess {
        word: word.min(SETTLED - 1),
        digits: position.0[word] & 0o777 << marks[word].lowest(),
    })
}

/// For each bit of a field, the set of the cells that have it.
#[inline(always)]
fn transpose<S: Simd>(words: Quarters<S>) -> ([u64; 10], [u32; 10]) {
    let [a, b, c, d] = words;
    let (even_low, odd_low) = a
        .bitcast::<u8x32<S>>()
        .deinterleave(b.bitcast::<u8x32<S>>());
    let (even_high, odd_high) = c
        .bitcast::<u8x32<S>>()
        .deinterleave(d.bitcast::<u8x32<S>>());
    let ((first, third), (second, fourth)) = (
        even_low.deinterleave(even_high),
        odd_low.deinterleave(odd_high),
    );
    let bytes = [first, second, third, fourth];
    let (mut upper, mut bottom) = ([0; 10], [0; 10]);
    for bit in 0..10 {
        upper[bit] = with_bit(&bytes, bit) | with_bit(&bytes, bit + 10) << 32;
        bottom[bit] = with_bit(&bytes, bit + 20) as u32;
    }
    (upper, bottom)
}

/// The set of the words that have a bit, given their first bytes, their second bytes and so on.
#[inline(always)]
fn with_bit<S: Simd>(bytes: &[u8x32<S>; 4], bit: usize) -> u64 {
    let on_top = bytes[bit / 8].bitcast::<u32x8<S>>() << (7 - bit as u32 % 8);
    on_top.bitcast::<i8x32<S>>().simd_lt(0).to_bitmask()
}
