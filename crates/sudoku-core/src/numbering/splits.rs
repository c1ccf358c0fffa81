//! The lower bands' layouts under a top band.
//!
//! Under a box of the top band, each digit steps one or two columns to the right (cyclically) in
//! the first lower band, and to the remaining column in the second. Columns keep three digits
//! only if each sends as many digits two steps, which leaves 56 **moves**. Move `55 - m` is the
//! opposite of move `m`. A split is one move for each box, the first below 28; the other half are
//! the same splits with the lower bands swapped.

use alloc::vec::Vec;

use super::layout::{self, Layouts, Listing, Placed};
use crate::order::{inverse, look_up};

pub(super) const MOVES: usize = 56;
pub(super) const FIRST_MOVES: usize = MOVES / 2;
/// The values of the 17 bits that hold a key.
pub(super) const KEY_ROOM: usize = 1 << 17;
pub(super) const SPLITS: usize = FIRST_MOVES * MOVES * MOVES;

/// The box under layout 0 for each move. Moves ascend by the set of digits that step twice.
pub(super) fn moves() -> Vec<Listing> {
    let in_column = |set: u16, column: u16| (set >> (3 * column) & 7).count_ones();
    let balanced =
        (0..512).filter(|&twice| (1..3).all(|c| in_column(twice, c) == in_column(twice, 0)));
    balanced
        .map(|twice| {
            let mut columns = [0; 3];
            for digit in 0..9 {
                columns[(digit / 3 + 1 + usize::from(twice >> digit & 1)) % 3] |= 1 << digit;
            }
            layout::listing_of(columns)
        })
        .collect()
}

/// Three moves, six bits each, the first box's highest. So 17 bits, ordered as splits are.
#[derive(Clone, Copy)]
pub(super) struct Split(pub(super) u32);

impl Split {
    pub(super) fn new([first, second, third]: [usize; 3]) -> Self {
        Self((first << 12 | second << 6 | third) as u32)
    }

    #[inline(always)]
    pub(super) fn moves(self) -> [usize; 3] {
        let bits = self.0 as usize;
        [bits >> 12 & 31, bits >> 6 & 63, bits & 63]
    }
}

/// A lower band, relabelled so that its first box has layout 0. The second and third boxes each
/// give a share, and the shares add up to the whole.
///
/// ```text
/// bit  31         24 23       17 16        0
///     ┌─────────────┬───────────┬───────────┐
///     │ column order│   zero    │    key    │
///     └─────────────┴───────────┴───────────┘
/// ```
#[derive(Clone, Copy)]
pub(super) struct Lower(u32);

impl Lower {
    pub(super) const NONE: Self = Self(0);

    fn share(placed: Placed, is_second_box: bool) -> Self {
        let (keys, orders) = if is_second_box {
            (layout::COUNT as u32, 6)
        } else {
            (1, 1)
        };
        Self((u32::from(placed.layout) * keys) | (u32::from(placed.order) * orders) << 24)
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    pub(super) fn key(self) -> usize {
        self.0 as usize % KEY_ROOM
    }

    /// The number of the order, within triples, in which the band has its key's columns.
    #[inline(always)]
    pub(super) fn column_order(self) -> usize {
        (self.0 >> 24) as usize
    }
}

/// One box's shares of both lower bands, by the first box's move and its own. It is padded to the
/// sizes of a split's fields, so that indices need no check.
pub(super) struct Shares([[Share; 64]; 32]);

impl Shares {
    pub(super) fn derive(
        layouts: &Layouts,
        moves: &[Listing],
        top: &Listing,
        is_second_box: bool,
    ) -> Self {
        let boxes: Vec<Listing> = moves.iter().map(|moved| look_up(top, moved)).collect();
        let mut shares = [[[Lower::NONE; 2]; _]; _];
        for (first, shares) in shares[..FIRST_MOVES].iter_mut().enumerate() {
            let to_zero = opposites(first).map(|first| layout::powers(&inverse(&moves[first])));
            for (own, shares) in shares[..MOVES].iter_mut().enumerate() {
                for (band, own) in opposites(own).into_iter().enumerate() {
                    let placed = layouts.find(&boxes[own], &to_zero[band]);
                    shares[band] = Lower::share(placed, is_second_box);
                }
            }
        }
        Self(shares)
    }
}

/// The shares of a class's second and third boxes. Classes with equal layouts have them in common.
pub(super) struct ClassShares<'a>(pub(super) [&'a Shares; 2]);

/// A box's shares of the first lower band and of the second.
pub(super) type Share = [Lower; 2];

impl ClassShares<'_> {
    #[inline(always)]
    pub(super) fn of(&self, split: Split) -> [&Share; 2] {
        let [first, second, third] = split.moves();
        [&self.0[0].0[first][second], &self.0[1].0[first][third]]
    }

    #[inline(always)]
    pub(super) fn lower_bands(&self, split: Split) -> [Lower; 2] {
        let [second, third] = self.of(split);
        [second[0].plus(third[0]), second[1].plus(third[1])]
    }

    /// For each split in order, what `by_key` holds for its two lower bands, combined.
    pub(super) fn for_all_splits(&self, by_key: &[u8], combine: impl Fn([u8; 2]) -> u8) -> Vec<u8> {
        let mut values = Vec::with_capacity(SPLITS);
        for (seconds, thirds) in self.0[0].0.iter().zip(&self.0[1].0).take(FIRST_MOVES) {
            for second in &seconds[..MOVES] {
                let [upper, lower] = second.map(|share| &by_key[share.key()..]);
                values.extend(
                    thirds[..MOVES]
                        .iter()
                        .map(|third| combine([upper[third[0].key()], lower[third[1].key()]])),
                );
            }
        }
        values
    }
}

/// A box's move in the first lower band and in the second.
#[inline(always)]
pub(super) fn opposites(first_band: usize) -> [usize; 2] {
    [first_band, MOVES - 1 - first_band]
}
