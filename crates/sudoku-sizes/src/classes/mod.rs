//! Classes of equivalent boards, and the keys by which rows are split and excluded.

mod invariant;
mod minlex;

use alloc::vec::Vec;
use core::fmt;

pub use minlex::Canonical;
use sudoku_core::Grid;

use crate::catalogue::Catalogue;
use crate::{Board, Size, random};

impl Board {
    /// The minlex form, which two boards share exactly if a transform turns one into the other.
    /// Boards of 12×12 and 16×16 have only a [hash](Self::class_hash).
    pub fn canonical(&self) -> Option<Canonical> {
        let Some(puzzle) = self.to_puzzle() else {
            return self.size().is_small().then(|| minlex::canonical(self));
        };
        let found = puzzle.canonical();
        Some(Canonical {
            form: found.form.into(),
            transform: found.transform.into(),
            automorphisms: found.automorphisms,
        })
    }

    /// A number below 2⁶³ that no transform changes, the same in every release.
    ///
    /// Up to 9×9, two classes share it with a chance of 2⁻⁶³. On larger boards it hashes features
    /// that tell random boards apart, but that very regular ones of different classes may share.
    pub fn class_hash(&self) -> u64 {
        if let Some(Ok(grid)) = self.to_puzzle().map(Grid::try_from) {
            return grid.class_hash();
        }
        let hash = match self.canonical() {
            Some(Canonical { form, .. }) => {
                let push = |word, &cell: &u8| word << 4 | u64::from(cell);
                let rows = form.cells().chunks(self.size().side());
                random::hash(&Vec::from_iter(rows.map(|row| row.iter().fold(0, push))))
            }
            None if self.is_grid() => invariant::of_grid(self),
            None => invariant::of_clues(self),
        };
        hash >> 1
    }
}

/// What splits of 4×4 and 6×6 puzzles keep on one side. Their grids have too few classes for the
/// rule of the larger sizes, which is always the class of the solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SplitBy {
    /// Each puzzle with all its transforms. Both sides may have puzzles of one solution.
    Class,
    /// All puzzles of one solution. Both sides may have transforms of one puzzle.
    Solution,
    /// Both of those, so that sides share neither a class of puzzles nor a solution.
    #[default]
    Both,
}

impl SplitBy {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Both, Self::Class, Self::Solution];

    /// The name in `--split-by`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::Solution => "solution",
            Self::Both => "both",
        }
    }

    /// The rules, of one key each, that a row of this size has to meet.
    pub const fn parts(self, size: Size) -> &'static [Self] {
        match self {
            Self::Both if size.is_small() => &[Self::Class, Self::Solution],
            Self::Solution => &[Self::Solution],
            _ => &[Self::Class],
        }
    }

    /// The number below 2⁶³ that decides the split of a row, and by which it is excluded. A row of
    /// grids has no puzzle.
    ///
    /// At 4×4 and 6×6 it is the puzzle's class hash under [`Class`](Self::Class), and otherwise a
    /// number that only this solution has. At other sizes it is the solution's class hash. It is
    /// `None` if that takes a solution and no grid is given. Under [`Both`](Self::Both) a row has
    /// the keys of the two other rules, of which this is the solution's.
    pub fn key(self, puzzle: Option<&Board>, solution: Option<&Board>) -> Option<u64> {
        let is_keyed = |puzzle: &&Board| self == Self::Class && puzzle.size().is_small();
        if let Some(puzzle) = puzzle.filter(is_keyed) {
            return Some(puzzle.class_hash());
        }
        let grid = solution.filter(|solution| solution.is_grid())?;
        let catalogue = grid.size().is_small().then(|| Catalogue::of(grid.size()));
        Some(catalogue.map_or_else(|| grid.class_hash(), |all| all.key(all.number(grid))))
    }
}

impl fmt::Display for SplitBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
