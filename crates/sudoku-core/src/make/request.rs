use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::goal::{Goal, needs_descent};
use crate::Symmetry;
use crate::rating::{Rating, Technique};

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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Request {
    pub(super) clues: Vec<RangeInclusive<u8>>,
    pub(super) symmetry: Symmetry,
    pub(super) ratings: Vec<RangeInclusive<Rating>>,
    pub(super) techniques: Vec<Technique>,
    pub(super) depth: Option<u8>,
    pub(super) per_family: u32,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            clues: Vec::new(),
            symmetry: Symmetry::None,
            ratings: Vec::new(),
            techniques: Vec::new(),
            depth: None,
            per_family: 100,
        }
    }
}

impl Request {
    /// Minimal puzzles, which can spare no clue, of any pattern and rating.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for these numbers of clues, which rows take in turn. The puzzles need not be minimal.
    /// Counts that the symmetry can't give are left out. Rows of 17 or 18 clues come in
    /// [families](Self::per_family).
    pub fn clues(self, counts: RangeInclusive<u8>) -> Self {
        self.clues_in_turn([counts])
    }

    /// Like [`clues`](Self::clues), for the counts of several ranges, one range after the other.
    pub fn clues_in_turn(mut self, ranges: impl IntoIterator<Item = RangeInclusive<u8>>) -> Self {
        self.clues = ranges.into_iter().collect();
        self
    }

    /// Asks for a symmetric pattern of clues. Minimal then means that no orbit can be spared.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Asks for a rating in this range. Within it, ratings are as frequent as carving makes them.
    ///
    /// The rows of a range that starts above 9.0 come in [families](Self::per_family).
    pub fn rating(self, ratings: RangeInclusive<Rating>) -> Self {
        self.ratings_in_turn([ratings])
    }

    /// Asks for ranges of ratings that rows take in turn, in place of any techniques. With several
    /// numbers of clues too, every pair is equally frequent.
    pub fn ratings_in_turn(
        mut self,
        ranges: impl IntoIterator<Item = RangeInclusive<Rating>>,
    ) -> Self {
        (self.ratings, self.techniques) = (ranges.into_iter().collect(), Vec::new());
        self
    }

    /// Asks for hardest techniques that rows take in turn, in place of any ratings.
    pub fn techniques_in_turn(mut self, hardest: impl IntoIterator<Item = Technique>) -> Self {
        (self.ratings, self.techniques) = (Vec::new(), hardest.into_iter().collect());
        self
    }

    /// Asks for a [depth](crate::Puzzle::depth). With 0, singles are enough; any other is the least
    /// that a puzzle needs. Rows of depth 2 come in [families](Self::per_family).
    pub fn depth(mut self, depth: u8) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Sets how many rows one search gives, from 1 to 100,000. The default is 100.
    ///
    /// Depth 2, ratings above 9.0 and puzzles of 17 or 18 clues are found by a search that moves a
    /// clue or two at a time, so the rows of one search are relatives, though no two have equivalent
    /// solutions. With 1, rows are independent, and far slower. Carved rows are always independent.
    pub fn per_family(mut self, rows: u32) -> Self {
        self.per_family = rows;
        self
    }

    /// Whether some rows take a search, and so come in [families](Self::per_family).
    pub fn needs_search(&self) -> bool {
        self.goals().iter().any(Goal::needs_climbing) || needs_descent(self.fewest_clues())
    }

    /// Whether all rows take a search.
    pub fn needs_only_search(&self) -> bool {
        let goals = self.goals();
        !goals.is_empty() && goals.iter().all(Goal::needs_climbing)
            || needs_descent(self.clues.iter().map(|counts| *counts.end()).max())
    }

    /// The fewest clues asked for; none for minimal puzzles.
    pub fn fewest_clues(&self) -> Option<u8> {
        self.clues.iter().map(|counts| *counts.start()).min()
    }

    /// What rows take in turn; none if any difficulty will do.
    pub(super) fn goals(&self) -> Vec<Goal> {
        let rated = self.ratings.iter().cloned().map(Goal::rated);
        let techniques = self.techniques.iter().copied().map(Goal::needing);
        let mut goals: Vec<_> = rated.chain(techniques).collect();
        if goals.is_empty() && self.depth.is_some() {
            goals.push(Goal::ANY);
        }
        goals.iter().map(|goal| goal.at_depth(self.depth)).collect()
    }

    /// The [depth](Self::depth) asked for; none if any will do.
    pub fn wanted_depth(&self) -> Option<u8> {
        self.depth
    }

    /// How many rows one search gives.
    pub fn family_rows(&self) -> u32 {
        self.per_family
    }

    /// The numbers of clues asked for; none for minimal puzzles.
    pub fn clue_ranges(&self) -> &[RangeInclusive<u8>] {
        &self.clues
    }

    /// The symmetry asked for.
    pub fn clue_symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The ratings asked for; none if any will do.
    pub fn rating_ranges(&self) -> &[RangeInclusive<Rating>] {
        &self.ratings
    }

    /// The hardest techniques asked for; none if any will do.
    pub fn hardest_techniques(&self) -> &[Technique] {
        &self.techniques
    }
}
