//! Canonical forms: one board to stand for all that are equivalent to it.
//!
//! Two boards are **equivalent**, or of one **class**, if a [`Transform`] turns one into the
//! other. The class's **minlex form** is its smallest member in reading order, blanks lowest.
//! [`grid`] finds it by table look-up, and [`puzzle`] by a search that settles a row at a time.

mod bands;
mod columns;
mod grid;
mod hashes;
mod puzzle;
mod routes;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use rand_core::Rng;

use crate::{
    Backend, Grid, Puzzle, Transform,
    random::{Purpose, SeededRng},
};
pub(crate) use hashes::class_hashes;

/// A board's minlex form, from [`Grid::canonical`] or [`Puzzle::canonical`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canonical<B> {
    /// The smallest equivalent board in reading order, blanks lowest.
    pub form: B,
    /// A transform that turns the board into `form`. Where several do, it is the same one in every
    /// release.
    pub transform: Transform,
    /// How many transforms leave the board as it is, the identity included. The class has
    /// [`Transform::COUNT`] ÷ `automorphisms` boards, so swaps of digits that a puzzle lacks count.
    pub automorphisms: u64,
}

/// Equivalence. The first call derives small tables, in about a millisecond.
impl Grid {
    /// Every [class hash](Self::class_hash) is below this, 2⁶³, and so fits an `i64` too.
    pub const CLASS_HASHES: u64 = 1 << 63;

    /// The minlex form, which two grids share exactly if a [`Transform`] turns one into the other.
    ///
    /// ```
    /// use sudoku_core::{Grid, Transform};
    ///
    /// let disguised = Transform::from_seed(1, 0).apply(&Grid::first());
    /// let canonical = disguised.canonical();
    /// assert_eq!(canonical.form, Grid::first());
    /// assert_eq!(canonical.transform.apply(&disguised), canonical.form);
    /// assert_eq!(canonical.automorphisms, 3);
    /// ```
    pub fn canonical(&self) -> Canonical<Self> {
        grid::canonical(Backend::best(), self)
    }

    /// A hash of the minlex form, the same for equivalent grids and in every release.
    ///
    /// Two classes share a hash with a chance of 2⁻⁶³.
    pub fn class_hash(&self) -> u64 {
        let form = self.canonical().form;
        // The first row is always the same, and the last row and column follow from the rest.
        let words: [u64; 7] = core::array::from_fn(|row| {
            u64::from_le_bytes(core::array::from_fn(|column| form.0[9 + row * 9 + column]))
        });
        SeededRng::new(Purpose::ClassHash, &words).next_u64() >> 1
    }

    /// Each grid's [class hash](Self::class_hash) and [band classes](Self::band_classes), several
    /// times faster than one by one.
    pub fn classify(grids: &[Self]) -> Vec<(u64, [u8; 6])> {
        hashes::classify(Backend::best(), grids)
    }
}

impl Puzzle {
    /// The minlex form, which two puzzles share exactly if a [`Transform`] turns one into the
    /// other. The puzzle may have any number of solutions, and its clues may clash.
    ///
    /// ```
    /// use sudoku_core::{Cell, Digit, Puzzle};
    ///
    /// let mut puzzle = Puzzle::EMPTY;
    /// puzzle.set(Cell::at(4, 4)?, Some(Digit::new(7)?));
    /// assert!(puzzle.canonical().form.to_string().ends_with("....1"));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn canonical(&self) -> Canonical<Self> {
        if !self.0.contains(&0)
            && let Ok(grid) = Grid::try_from(*self)
        {
            let found = grid.canonical();
            return Canonical {
                form: found.form.into(),
                transform: found.transform,
                automorphisms: found.automorphisms,
            };
        }
        puzzle::canonical(self)
    }
}
