//! Which goals climbs can meet. The limits are measured once, so no trial has to run.

use core::ops::RangeInclusive;

use super::goal::{Goal, HARDEST_CARVED};
use super::refusal::Refusal;
use crate::rating::Rating;

/// Climbs keep the number of clues, and get nowhere with others.
pub(super) const CLIMBED_CLUES: RangeInclusive<u8> = 22..=25;
/// A range may start at this at most.
pub(super) const HARDEST_CLIMBED: Rating = Rating::from_tenths(112);
/// With depth 2, a range must reach this, since few such puzzles rate lower.
pub(super) const EASIEST_DEEP: Rating = Rating::from_tenths(93);

/// Checks a goal that needs climbing. `is_plain` says that the rest of the request lets it be used.
pub(super) fn check(goal: &Goal, targets: &[Option<u8>], is_plain: bool) -> Result<(), Refusal> {
    let (first, last) = goal.ratings.clone().into_inner();
    let mut counts = targets.iter().flatten();
    let can_climb = is_plain && counts.all(|clues| CLIMBED_CLUES.contains(clues));
    if goal.ratings.is_empty() {
        Err(Refusal::EmptyRange)
    } else if goal.least_depth > 2 {
        Err(Refusal::TooDeep)
    } else if !can_climb || goal.technique.is_some() {
        Err(Refusal::NeedsSearch)
    } else if first > HARDEST_CLIMBED || goal.least_depth == 2 && last < EASIEST_DEEP {
        let is_too_hard = first > HARDEST_CARVED && last >= EASIEST_DEEP;
        Err(Refusal::SearchOutOfReach {
            nearest: if is_too_hard {
                HARDEST_CLIMBED
            } else {
                EASIEST_DEEP
            },
        })
    } else {
        Ok(())
    }
}
