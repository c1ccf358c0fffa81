//! Permutations of three and of nine things, and their numbers.

use core::array;

/// A permutation of `0..9`.
pub(crate) type Order = [u8; 9];

pub(crate) const UNMOVED: Order = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// The six orders of three things, ascending.
pub(crate) const OF_THREE: [[u8; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// The orders that keep each triple (a band's rows, a stack's columns) in its place: 6³.
pub(crate) const WITHIN_TRIPLES: usize = 216;
/// The orders that keep each triple together: 6⁴.
pub(crate) const OF_TRIPLES: usize = 1296;
/// All orders of nine things: 9!.
pub(crate) const OF_NINE: u32 = 362_880;

/// The place of an order in [`OF_THREE`].
pub(crate) const fn number_of_three(order: [u8; 3]) -> usize {
    order[0] as usize * 2 + (order[1] > order[2]) as usize
}

/// The order numbered `number` among those that keep triples together.
///
/// Written in base 6, its four digits order the triples, then the things within the first, second
/// and third. So the numbers below [`WITHIN_TRIPLES`] leave the triples in place.
pub(crate) const fn of_triples(number: usize) -> Order {
    let triples = OF_THREE[number / 216];
    let within = [number / 36 % 6, number / 6 % 6, number % 6];
    let mut order = [0; 9];
    let mut place = 0;
    while place < 9 {
        order[place] = triples[place / 3] * 3 + OF_THREE[within[place / 3]][place % 3];
        place += 1;
    }
    order
}

/// The order numbered `number` among all 9! in ascending order.
#[inline]
pub(crate) const fn of_nine(number: u32) -> Order {
    const FACTORIALS: [u32; 9] = [40_320, 5_040, 720, 120, 24, 6, 2, 1, 1];
    // The things not yet taken, four bits each, smallest lowest.
    let mut left = 0x8_7654_3210_u64;
    let (mut order, mut place) = ([0; 9], 0);
    while place < 9 {
        let shift = number / FACTORIALS[place] % (9 - place as u32) * 4;
        order[place] = (left >> shift & 15) as u8;
        let below = (1 << shift) - 1;
        left = left & below | left >> 4 & !below;
        place += 1;
    }
    order
}

/// The place of an order of up to 20 things among all of theirs, which ascend. Only how the things
/// compare matters.
#[inline]
pub fn number(order: &[u8]) -> u64 {
    (0..order.len()).fold(0, |number, place| {
        let smaller_later = order[place..].iter().filter(|&&thing| thing < order[place]);
        number * (order.len() - place) as u64 + smaller_later.count() as u64
    })
}

/// Three values in ascending order, without a branch.
#[inline(always)]
pub(crate) fn sorted_three<T: Ord + Copy>(a: T, b: T, c: T) -> [T; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(c).min(high), high.max(c)]
}

pub(crate) fn inverse(order: &Order) -> Order {
    let mut inverse = [0; 9];
    for (place, &thing) in order.iter().enumerate() {
        inverse[usize::from(thing)] = place as u8;
    }
    inverse
}

/// `table[index]` for each index: the scalar form of a byte shuffle.
#[inline]
pub(crate) fn look_up(table: &Order, indices: &Order) -> Order {
    array::from_fn(|place| table[usize::from(indices[place])])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_of_nine_are_ascending_permutations() {
        let mut previous = None;
        for order in (0..OF_NINE).map(of_nine) {
            assert_eq!(look_up(&order, &inverse(&order)), UNMOVED);
            assert!(previous < Some(order));
            previous = Some(order);
        }
    }

    #[test]
    fn orders_of_three_know_their_numbers() {
        assert_eq!(OF_THREE.map(number_of_three), [0, 1, 2, 3, 4, 5]);
    }
}
