use core::ops::RangeInclusive;

use crate::{Symmetry, rating::Rating};

/// What kind of puzzle to make. Every puzzle has exactly one solution.
///
/// It is checked when a [`PuzzleStream`](crate::PuzzleStream) or [`Carver`](crate::Carver) is made
/// from it.
///
/// ```
/// use sudoku_core::{Request, Symmetry, rating::Tier};
///
/// let newspaper = Request::new()
///     .clues(28..=32)
///     .symmetry(Symmetry::HalfTurn)
///     .rating(Tier::Medium.ratings());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Request {
    pub(super) clues: Option<RangeInclusive<u8>>,
    pub(super) symmetry: Symmetry,
    pub(super) ratings: Option<RangeInclusive<Rating>>,
}

impl Request {
    /// Minimal puzzles, which can spare no clue, of any pattern and rating.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for these numbers of clues, which rows take in turn. The puzzles need not be minimal.
    /// Counts that the symmetry can't give are left out.
    pub fn clues(mut self, counts: RangeInclusive<u8>) -> Self {
        self.clues = Some(counts);
        self
    }

    /// Asks for a symmetric pattern of clues. Minimal then means that no orbit can be spared.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Asks for a rating in this range. Within it, ratings are as frequent as carving makes them.
    pub fn rating(mut self, ratings: RangeInclusive<Rating>) -> Self {
        self.ratings = Some(ratings);
        self
    }

    /// The numbers of clues asked for; none for minimal puzzles.
    pub fn clue_ranges(&self) -> &[RangeInclusive<u8>] {
        self.clues.as_slice()
    }

    /// The symmetry asked for.
    pub fn clue_symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The ratings asked for; none if any will do.
    pub fn rating_ranges(&self) -> &[RangeInclusive<Rating>] {
        self.ratings.as_slice()
    }
}
