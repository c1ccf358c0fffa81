//! Which goals climbs can meet. The limits are fixed, as a trial would take minutes.

use core::ops::RangeInclusive;

use super::goal::{Goal, HARDEST, HARDEST_WITH_OTHER_CLUES, USUAL_CLUES};
use super::refusal::Refusal;
use crate::rating::Rating;

const CLIMBED_CLUES: RangeInclusive<u8> = 22..=25;
/// With depth 2, a range must reach this, since few such puzzles rate lower.
const EASIEST_DEEP: Rating = Rating::from_tenths(94);

/// Checks a goal that needs climbing. `is_plain` says that the rest of the request allows it.
pub(super) fn check(goal: &Goal, targets: &[Option<u8>], is_plain: bool) -> Result<(), Refusal> {
    let counts = || targets.iter().flatten();
    let can_climb = is_plain && counts().all(|clues| CLIMBED_CLUES.contains(clues));
    let hardest = match counts().all(|&clues| clues == USUAL_CLUES) {
        true => HARDEST,
        false => HARDEST_WITH_OTHER_CLUES,
    };
    let out_of_reach = |nearest| Err(Refusal::SearchOutOfReach { nearest });
    if goal.ratings.is_empty() {
        Err(Refusal::EmptyRange)
    } else if goal.depth > Some(2) {
        Err(Refusal::TooDeep)
    } else if !can_climb || goal.technique.is_some() {
        Err(Refusal::NeedsSearch)
    } else if *goal.ratings.start() > hardest {
        out_of_reach(hardest)
    } else if goal.depth == Some(2) && *goal.ratings.end() < EASIEST_DEEP {
        out_of_reach(EASIEST_DEEP)
    } else {
        Ok(())
    }
}
