use core::ops::RangeInclusive;

use crate::rating::{Difficulty, Rating, Technique};

/// How hard one row has to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub(super) ratings: RangeInclusive<Rating>,
    pub(super) technique: Option<Technique>,
}

impl Goal {
    pub(super) fn rated(ratings: RangeInclusive<Rating>) -> Self {
        let technique = None;
        Self { ratings, technique }
    }

    pub(super) fn needing(technique: Technique) -> Self {
        let (ratings, technique) = (technique.ratings(), Some(technique));
        Self { ratings, technique }
    }

    pub(super) fn is_met_by(&self, difficulty: Difficulty) -> bool {
        self.ratings.contains(&difficulty.rating)
            && (self.technique.is_none() || self.technique == difficulty.technique)
    }
}
