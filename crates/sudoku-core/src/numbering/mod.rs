//! A number for every grid. `docs/spec/numbering.md` defines the order, which can never change.
//!
//! Digits count from 0 here. The terms, each with its module:
//!
//! - A [`layout`] says which of a box's three columns each digit stands in.
//! - A band's **key** names the layouts of its second and third boxes, once the digits are
//!   relabelled so that the first has layout 0. The 78,400 keys fall into 44 [`classes`].
//! - A class's **fillings** are the ways to put its digits into rows. The build script finds them.
//! - A **split** ([`splits`]) gives the lower bands' layouts, seen from the top band's.
//!
//! A rank is `structure × DRESSINGS + dressing`. The **structure** chooses the top band's key, the
//! split and three fillings. The **dressing** chooses what is independent of those: the first
//! box's layout and the order of columns, rows and lower bands.

mod assemble;
mod batch;
mod buckets;
mod classes;
mod divisor;
mod layout;
mod rank;
mod room;
mod splits;
mod tables;
#[cfg(test)]
mod tests;
mod unrank;

use rand_core::Rng;

use crate::{Error, Grid, Transform, error::refuse, order::WITHIN_TRIPLES, random::below};
pub(crate) use batch::Unranker;
use tables::Tables;

pub(crate) const DRESSINGS: u64 = (layout::COUNT * WITHIN_TRIPLES * WITHIN_TRIPLES * 2) as u64;
pub(crate) const STRUCTURES: u64 = (Grid::COUNT / DRESSINGS as u128) as u64;

/// The most grids that are made at once.
pub(crate) const BATCH: usize = 64;

/// A rank in two factors, which spares every grid a 128-bit division.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rank {
    pub(crate) structure: u64,
    pub(crate) dressing: u32,
}

/// The parts of [`Rank::dressing`], most significant first.
struct Dressing {
    first_box: usize,
    column_order: usize,
    row_order: usize,
    lower_bands_swapped: bool,
}

impl Dressing {
    #[inline(always)]
    fn from_number(number: u32) -> Self {
        const ORDERS: u32 = WITHIN_TRIPLES as u32;
        let (columns, rows) = (number / (2 * ORDERS), number % (2 * ORDERS));
        Self {
            first_box: (columns / ORDERS) as usize,
            column_order: (columns % ORDERS) as usize,
            row_order: (rows / 2) as usize,
            lower_bands_swapped: rows % 2 == 1,
        }
    }

    fn number(&self) -> u32 {
        let columns = self.first_box * WITHIN_TRIPLES + self.column_order;
        let rows = columns * WITHIN_TRIPLES + self.row_order;
        rows as u32 * 2 + u32::from(self.lower_bands_swapped)
    }
}

/// The numbering. Its tables are derived on first use, in a few milliseconds, and grow to about
/// 10 MB as grids of more classes are met.
impl Grid {
    /// How many grids there are, as Felgenhauer and Jarvis counted.
    pub const COUNT: u128 = 6_670_903_752_021_072_936_960;

    /// The grid with this rank, which must be below [`Grid::COUNT`].
    ///
    /// Neighbouring ranks give similar grids. For unrelated ones use a [`Stream`](crate::Stream).
    pub fn unrank(rank: u128) -> Result<Self, Error> {
        if rank >= Self::COUNT {
            refuse!("no grid has rank {rank}: the last is {}", Self::COUNT - 1);
        }
        Ok(unrank::unrank(Rank {
            structure: (rank / u128::from(DRESSINGS)) as u64,
            dressing: (rank % u128::from(DRESSINGS)) as u32,
        }))
    }

    /// This grid's number, below [`Grid::COUNT`], so it fits in 10 bytes.
    pub fn rank(&self) -> u128 {
        let rank = rank::rank(self);
        u128::from(rank.structure) * u128::from(DRESSINGS) + u128::from(rank.dressing)
    }

    /// One of all grids, each equally likely.
    ///
    /// ```
    /// use rand_core::SeedableRng;
    /// use sudoku_core::Grid;
    ///
    /// let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    /// assert_ne!(Grid::random(&mut rng), Grid::random(&mut rng));
    /// ```
    pub fn random<R: Rng + ?Sized>(rng: &mut R) -> Self {
        unrank::unrank(Rank {
            structure: below(rng, STRUCTURES),
            dressing: below(rng, DRESSINGS) as u32,
        })
    }

    /// The class, from 0 to 43, of each band and then each stack.
    ///
    /// Two bands share a class if relabelling digits and reordering boxes and columns gives their
    /// columns the same sets of digits. Counting classes tests a generator for uniformity.
    pub fn band_classes(&self) -> [u8; 6] {
        let tables = Tables::get();
        let transposed = Transform::transpose().apply(self);
        let both = [rank::bands(self), rank::bands(&transposed)];
        core::array::from_fn(|index| {
            let band = &both[index / 3][index % 3];
            tables.keys.class_of[rank::Seen::new(tables, band).key]
        })
    }

    /// For each of the [band classes](Self::band_classes), how many grids have it as their top
    /// band. The counts are the same for any other band or stack.
    pub fn band_class_sizes() -> [u128; 44] {
        let classes = &Tables::get().classes;
        core::array::from_fn(|index| {
            u128::from(classes[index].end - classes[index].start) * u128::from(DRESSINGS)
        })
    }
}
