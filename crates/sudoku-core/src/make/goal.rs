use core::ops::RangeInclusive;

use crate::climb::Effort;
use crate::rating::{Difficulty, Rating, Technique};
use crate::{Grid, Puzzle};

/// Carving is too unlikely to give a rating above this.
pub(super) const HARDEST_CARVED: Rating = Rating::from_tenths(90);
/// Trading clues within one grid is too unlikely to give fewer than this.
pub(super) const FEWEST_CARVED: u8 = 19;
/// Climbs keep the number of clues, and get furthest with this one.
pub(super) const USUAL_CLUES: u8 = 23;
const ANY_RATING: RangeInclusive<Rating> = Rating::from_tenths(0)..=Rating::BEYOND;

pub(super) fn needs_descent(target: Option<u8>) -> bool {
    target.is_some_and(|clues| clues < FEWEST_CARVED)
}

/// How hard one row has to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub(super) ratings: RangeInclusive<Rating>,
    pub(super) technique: Option<Technique>,
    /// 0 is exact, and any other is the least.
    pub(super) depth: Option<u8>,
}

impl Goal {
    pub(super) const ANY: Self = Self::rated(ANY_RATING);

    pub(super) const fn rated(ratings: RangeInclusive<Rating>) -> Self {
        Self {
            ratings,
            technique: None,
            depth: None,
        }
    }

    pub(super) fn needing(technique: Technique) -> Self {
        Self {
            technique: Some(technique),
            ..Self::rated(technique.ratings())
        }
    }

    pub(super) fn at_depth(&self, depth: Option<u8>) -> Self {
        Self {
            depth,
            ..self.clone()
        }
    }

    /// Whether its rows come from climbs, and not from carving.
    pub(super) fn needs_climbing(&self) -> bool {
        self.depth > Some(1) || *self.ratings.start() > HARDEST_CARVED
    }

    /// Whether its rows with this many clues come from a search of either kind.
    pub(super) fn needs_search(&self, target: Option<u8>) -> bool {
        self.needs_climbing() || needs_descent(target)
    }

    pub(super) fn effort(&self) -> Effort {
        let tenths = |rating: &Rating| rating.tenths().unwrap_or(u8::MAX);
        Effort::for_ratings(tenths(self.ratings.start()), tenths(self.ratings.end()))
    }

    /// For a carved puzzle. The quick filter spares most of them a full rating.
    pub(super) fn accepts(&self, puzzle: &Puzzle, solution: &Grid) -> bool {
        let ratings = || self.ratings.clone();
        let rate = || puzzle.rate_unnested_within(ratings());
        (self.ratings == ANY_RATING || puzzle.is_unnested_within(solution, ratings()))
            && (self.technique.is_none() || rate().is_some_and(|found| self.is_met_by(found)))
            && self.is_depth_met(puzzle)
    }

    pub(super) fn is_met_by(&self, difficulty: Difficulty) -> bool {
        self.ratings.contains(&difficulty.rating)
            && (self.technique.is_none() || self.technique == difficulty.technique)
    }

    pub(super) fn is_depth_met(&self, puzzle: &Puzzle) -> bool {
        (self.depth).is_none_or(|depth| puzzle.depth_up_to(depth.max(1)) == Ok(depth))
    }

    pub(super) fn is_rating_met(&self, puzzle: &Puzzle) -> bool {
        self.ratings == ANY_RATING || puzzle.is_rated_within(self.ratings.clone())
    }
}
