//! Permutations of up to sixteen things, and their numbers in lexicographic order.

pub(crate) use sudoku_core::seeded::number_of_order as number;

use crate::size::MAX_SIDE;

/// A permutation of the first few things. The others stay in place.
pub(crate) type Order = [u8; MAX_SIDE];

pub(crate) const UNMOVED: Order = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// How many orders this many things have.
pub(crate) const fn count(things: usize) -> u64 {
    match things {
        0 => 1,
        _ => things as u64 * count(things - 1),
    }
}

pub(crate) fn numbered(things: usize, mut number: u64) -> Order {
    let mut order = UNMOVED;
    // From the right, each place says how many of the later things are smaller.
    for place in (0..things).rev() {
        let choices = (things - place) as u64;
        let thing = (number % choices) as u8;
        number /= choices;
        order[place] = thing;
        for later in &mut order[place + 1..things] {
            *later += u8::from(*later >= thing);
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_ascend_and_know_their_numbers() {
        for nth in 0..count(6) {
            assert_eq!(number(&numbered(6, nth)[..6]), nth);
            assert!(nth == 0 || numbered(6, nth - 1) < numbered(6, nth));
        }
        assert!(numbered(16, count(16) - 1).into_iter().eq((0..16).rev()));
    }
}
