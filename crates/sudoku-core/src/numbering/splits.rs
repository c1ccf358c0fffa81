//! The lower bands' layouts under a top band.
//!
//! Under a box of the top band, each digit steps one or two columns to the right (cyclically) in
//! the first lower band, and to the remaining column in the second. Columns keep three digits
//! only if each sends as many digits two steps, which leaves 56 **moves**. Move `55 - m` is the
//! opposite of move `m`. A split is one move for each box, the first below 28; the other half are
//! the same splits with the lower bands swapped.

use alloc::vec::Vec;

use super::layout::{self, Layouts, Listing};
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

/// A lower band, relabelled so that its first box has layout 0. Its second and third boxes each
/// give a **share**: a layout, and an order of its three columns.
///
/// ```text
/// bit    22         14              6 5                  0
///                  ┌─────────────────┬────────────────────┐
/// share            │     layout      │       order        │
///       ┌──────────┴─────────────────┼────────────────────┤
/// band  │ key = 280 × second + third │ 6 × second + third │
///       └────────────────────────────┴────────────────────┘
/// ```
#[derive(Clone, Copy)]
pub(super) struct Lower(u32);

const ORDER_BITS: u32 = 6;
const ORDER_MASK: u32 = (1 << ORDER_BITS) - 1;

impl Lower {
    pub(super) const NONE: Self = Self(0);

    /// The first and the second lower band, from what [`ClassShares::of`] gives.
    #[inline(always)]
    pub(super) fn both([second, third]: [[u16; 2]; 2]) -> [Self; 2] {
        [
            Self::from_shares(second[0], third[0]),
            Self::from_shares(second[1], third[1]),
        ]
    }

    #[inline(always)]
    fn from_shares(second: u16, third: u16) -> Self {
        const LAYOUTS: u32 = layout::COUNT as u32;
        // The whole share is scaled as its layout must be, and its order's excess taken back.
        let second = u32::from(second);
        Self(second * LAYOUTS - (second & ORDER_MASK) * (LAYOUTS - 6) + u32::from(third))
    }

    #[inline(always)]
    pub(super) fn key(self) -> usize {
        (self.0 >> ORDER_BITS) as usize % KEY_ROOM
    }

    /// The number of the order, within triples, in which the band has its key's columns.
    #[inline(always)]
    pub(super) fn column_order(self) -> usize {
        (self.0 & ORDER_MASK) as usize
    }
}

/// One box's shares of both lower bands, by the first box's move and its own. It is padded to the
/// sizes of a split's fields, so that indices need no check.
pub(super) struct Shares([[[u16; 2]; 64]; 32]);

impl Shares {
    pub(super) fn derive(layouts: &Layouts, moves: &[Listing], top: &Listing) -> Self {
        let boxes: Vec<Listing> = moves.iter().map(|moved| look_up(top, moved)).collect();
        let mut shares = [[[0; 2]; _]; _];
        for (first, shares) in shares[..FIRST_MOVES].iter_mut().enumerate() {
            let to_zero = opposites(first).map(|first| layout::powers(&inverse(&moves[first])));
            for (own, shares) in shares[..MOVES].iter_mut().enumerate() {
                for (band, own) in opposites(own).into_iter().enumerate() {
                    let placed = layouts.find(&boxes[own], &to_zero[band]);
                    shares[band] = placed.layout << ORDER_BITS | u16::from(placed.order);
                }
            }
        }
        Self(shares)
    }
}

/// The shares of a class's second and third boxes. Boxes with equal layouts have them in common.
pub(super) struct ClassShares<'a>(pub(super) [&'a Shares; 2]);

impl ClassShares<'_> {
    /// The second and the third box's shares of both lower bands.
    #[inline(always)]
    pub(super) fn of(&self, split: Split) -> [[u16; 2]; 2] {
        let [first, second, third] = split.moves();
        [self.0[0].0[first][second], self.0[1].0[first][third]]
    }

    pub(super) fn lower_bands(&self, split: Split) -> [Lower; 2] {
        Lower::both(self.of(split))
    }

    /// For each split in order, what `by_key` holds for its two lower bands, combined.
    pub(super) fn by_split<T: Copy>(&self, by_key: &[T], combine: impl Fn([T; 2]) -> T) -> Vec<T> {
        let layout_of = |share: u16| usize::from(share >> ORDER_BITS);
        let mut values = Vec::with_capacity(SPLITS);
        for (seconds, thirds) in self.0[0].0.iter().zip(&self.0[1].0).take(FIRST_MOVES) {
            for second in &seconds[..MOVES] {
                let [upper, lower] =
                    second.map(|share| &by_key[layout_of(share) * layout::COUNT..]);
                values.extend(thirds[..MOVES].iter().map(|third| {
                    combine([upper[layout_of(third[0])], lower[layout_of(third[1])]])
                }));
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
