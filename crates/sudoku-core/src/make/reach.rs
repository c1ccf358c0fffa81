//! The fixed limits of what can be asked for, which need no trial. `docs/spec/puzzles.md` has them.

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use super::goal::{Goal, HARDEST_CARVED, USUAL_CLUES};
use crate::rating::{Rating, Technique};
use crate::{Error, Symmetry, error::refuse};

const CLIMBED_CLUES: RangeInclusive<u8> = 22..=25;
/// The highest start of a climbed range, with the usual clues and with the others.
const HARDEST: Rating = Rating::from_tenths(112);
const HARDEST_WITH_OTHER_CLUES: Rating = Rating::from_tenths(99);
/// With depth 2, a range must reach this, since few such puzzles rate lower.
const EASIEST_DEEP: Rating = Rating::from_tenths(94);
/// The highest rating of a puzzle that singles solve.
const HARDEST_SINGLE: Rating = *Technique::NakedSingle.ratings().end();

pub(super) const EMPTY_RANGE: &str = "a range must start with its lower end";
pub(super) const SEARCH: &str = "a search, which makes puzzles of 22 to 25 clues with the uniform \
    method, and can't keep a symmetry, a hardest technique or a given grid";

/// The counts of a range that the symmetry can give.
pub(super) fn clue_targets(
    counts: &RangeInclusive<u8>,
    symmetry: Symmetry,
) -> Result<Vec<Option<u8>>, Error> {
    let (first, fewest) = (*counts.start(), fewest_clues(symmetry));
    let in_fours = matches!(symmetry, Symmetry::QuarterTurn | Symmetry::Dihedral);
    let possible = counts.clone().filter(|clues| !in_fours || clues % 4 < 2);
    let lowest = possible.clone().next();
    if counts.is_empty() {
        refuse!("{EMPTY_RANGE}");
    } else if first < 17 {
        refuse!(
            "no puzzle with fewer than 17 clues has a unique solution, as McGuire, Tugemann and \
             Civario proved; the fewest that can be had are {fewest}"
        );
    } else if *counts.end() > 81 {
        refuse!("a board has 81 cells, so 81 clues are the most");
    } else if lowest.is_none() && first > fewest {
        let (below, above) = (first / 4 * 4 + 1, first / 4 * 4 + 4);
        refuse!(
            "with {symmetry} symmetry, clues come in fours besides the centre; \
             the nearest counts that can be had are {below} and {above}"
        );
    } else if lowest < Some(fewest) {
        let clues = lowest.unwrap_or(first);
        let pattern = match symmetry {
            Symmetry::None => String::new(),
            _ => format!(" with {symmetry} symmetry"),
        };
        refuse!(
            "{clues} clues are out of practical reach{pattern}; \
             the fewest that can be had are {fewest}"
        );
    }
    Ok(possible.map(Some).collect())
}

pub(super) fn check_depth(goal: &Goal) -> Result<(), Error> {
    if goal.depth == Some(0) && *goal.ratings.start() > HARDEST_SINGLE {
        refuse!(
            "depth 0 means that singles are enough, so it goes only with ratings up to \
             {HARDEST_SINGLE}, which are easy or medium"
        );
    }
    Ok(())
}

/// Whether climbs meet a goal that needs them; `false` leaves its refusal to a trial. `is_plain`
/// says that the method and the symmetry allow climbs.
pub(super) fn climbs_meet(
    goal: &Goal,
    targets: &[Option<u8>],
    is_plain: bool,
) -> Result<bool, Error> {
    const SELDOM: &str = "the search seldom finds such puzzles; the nearest that can be had is";
    let (counts, easiest) = (|| targets.iter().flatten(), *goal.ratings.start());
    let can_climb = is_plain && counts().all(|clues| CLIMBED_CLUES.contains(clues));
    if goal.ratings.is_empty() {
        refuse!("{EMPTY_RANGE}");
    } else if goal.depth > Some(2) {
        refuse!("that depth is out of practical reach; the most that can be had is 2");
    } else if !can_climb || goal.technique.is_some() {
        // A trial names the nearest rating that carving gives. At most clue counts that would take
        // it many seconds.
        if goal.depth < Some(2) && targets == [None] {
            return Ok(false);
        }
        refuse!("depth 2 and ratings above {HARDEST_CARVED} take {SEARCH}");
    } else if easiest > HARDEST_WITH_OTHER_CLUES && counts().any(|&clues| clues != USUAL_CLUES) {
        refuse!("{SELDOM} {HARDEST_WITH_OTHER_CLUES}, or {HARDEST} with {USUAL_CLUES} clues");
    } else if easiest > HARDEST {
        refuse!("{SELDOM} {HARDEST}");
    } else if goal.depth == Some(2) && *goal.ratings.end() < EASIEST_DEEP {
        refuse!("{SELDOM} {EASIEST_DEEP}");
    }
    Ok(true)
}

pub(super) fn check_shuffled(
    sparsest: Option<u8>,
    symmetry: Symmetry,
    goals: &[Goal],
) -> Result<(), Error> {
    let fewest = fewest_clues_of_shuffled_grids(symmetry);
    let is_too_sparse = sparsest.is_some_and(|clues| clues < fewest);
    if is_too_sparse || (symmetry != Symmetry::None && !goals.is_empty()) {
        refuse!(
            "the shuffle method gives each row a single grid, which may have no such puzzle; \
             use the uniform method, or ask for {fewest} clues or more, \
             and not for both a symmetry and a rating"
        );
    }
    Ok(())
}

/// The lowest count from which every count that the symmetry gives is found in practical time.
pub(super) const fn fewest_clues(symmetry: Symmetry) -> u8 {
    match symmetry {
        Symmetry::None => 19,
        Symmetry::HalfTurn | Symmetry::Mirror | Symmetry::Diagonal => 21,
        Symmetry::QuarterTurn | Symmetry::Dihedral => 24,
    }
}

/// Likewise for a row that can't move on to another grid.
pub(super) const fn fewest_clues_of_shuffled_grids(symmetry: Symmetry) -> u8 {
    match symmetry {
        Symmetry::None => 20,
        Symmetry::HalfTurn | Symmetry::Mirror | Symmetry::Diagonal => 28,
        Symmetry::QuarterTurn | Symmetry::Dihedral => 36,
    }
}
