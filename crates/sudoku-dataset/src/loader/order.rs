//! An epoch's order of the rows, which takes no memory.

use sudoku_core::seeded::{Pair, Permutation, SeededRng};

const PURPOSE: u64 = 160;
/// A Feistel network mixes badly on fewer.
const LEAST_SIDE: u64 = 32;

/// Turns places in an order of `0..rows` into the rows that stand there. The `key`, such as a seed
/// and an epoch, fixes the order. Each `stretch` of rows is shuffled apart from the others.
///
/// # Panics
///
/// If a place isn't below `rows`, or `stretch` is 0 or above 2⁶³.
pub fn shuffle(places: &mut [u64], rows: u64, stretch: u64, key: &[u64]) {
    assert!(stretch <= 1 << 63 && places.iter().all(|&place| place < rows));
    let mut left = places;
    while let Some(place) = left.first() {
        let nth = place / stretch;
        let first = nth * stretch;
        let count = stretch.min(rows - first);
        let is_within = |place: &&u64| place.wrapping_sub(first) < count;
        let (own, rest) = left.split_at_mut(left.iter().take_while(is_within).count());
        let keys = SeededRng::numbered(PURPOSE, &[key, &[nth]].concat());
        permute(own, first, count, Permutation::drawn(keys));
        left = rest;
    }
}

/// Permutes a square that holds the `count` numbers from `first`, until each lands on one of them.
fn permute(numbers: &mut [u64], first: u64, count: u64, permutation: Permutation) {
    let side = (count.isqrt() + 1).max(LEAST_SIDE);
    let pair = |major, minor| Pair { major, minor };
    let offsets = numbers.iter().map(|number| number - first);
    let mut pairs = Vec::from_iter(offsets.map(|offset| pair(offset % side, offset / side)));
    permutation.apply(pair(side, side), &mut pairs);
    for (number, at) in numbers.iter_mut().zip(pairs.chunks_exact_mut(1)) {
        while at[0].major + at[0].minor * side >= count {
            permutation.apply(pair(side, side), at);
        }
        *number = first + at[0].major + at[0].minor * side;
    }
}
