//! The fixed limits of what can be asked for, which need no trial. `docs/spec/puzzles.md` has them.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::goal::{FEWEST_CARVED, Goal, HARDEST_CARVED, USUAL_CLUES, needs_descent};
use super::request::Request;
use crate::rating::{Rating, Technique};
use crate::{Error, Method, Stream, Symmetry, error::refuse};

const CLIMBED_CLUES: RangeInclusive<u8> = 22..=25;
/// The highest start of a climbed range, with the usual clues and with the others.
const HARDEST: Rating = Rating::from_tenths(112);
const HARDEST_WITH_OTHER_CLUES: Rating = Rating::from_tenths(99);
/// With depth 2, a range must reach this, since few such puzzles rate lower.
const EASIEST_DEEP: Rating = Rating::from_tenths(94);
/// The highest rating of a puzzle that singles solve.
const HARDEST_SINGLE: Rating = *Technique::NakedSingle.ratings().end();

const FEWEST_POSSIBLE: u8 = 17;
/// A rating in tenths and a depth, and about how many finds of a descent it takes to have both.
const COMMON_WHEN_SPARSE: [(u8, u8, u64); 5] = [
    (15, 0, 3),
    (20, 0, 10),
    (20, 1, 10),
    (26, 1, 7),
    (66, 1, 40),
];

pub(super) const EMPTY_RANGE: &str = "a range must start with its lower end";
pub(super) const SEARCH: &str = "a search, which makes puzzles of 22 to 25 clues with the uniform \
    method, and can't keep a symmetry, a hardest technique or a given grid";

/// The counts of a range that the symmetry can give.
pub(super) fn clue_targets(
    counts: &RangeInclusive<u8>,
    symmetry: Symmetry,
) -> Result<Vec<Option<u8>>, Error> {
    let first = *counts.start();
    let fewest = match symmetry {
        Symmetry::None => FEWEST_POSSIBLE,
        _ => fewest_carved(symmetry),
    };
    let in_fours = matches!(symmetry, Symmetry::QuarterTurn | Symmetry::Dihedral);
    let possible = counts.clone().filter(|clues| !in_fours || clues % 4 < 2);
    let lowest = possible.clone().next();
    if counts.is_empty() {
        refuse!("{EMPTY_RANGE}");
    } else if first < FEWEST_POSSIBLE {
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
        refuse!(
            "{clues} clues are out of practical reach with {symmetry} symmetry; \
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

/// Refuses what descents can't give from these grids, or from the caller's.
pub(super) fn check_descents(request: &Request, grids: Option<&Stream>) -> Result<(), Error> {
    let Some(clues) = request.fewest_clues().filter(|&it| needs_descent(Some(it))) else {
        return Ok(());
    };
    let Some(grids) = grids.filter(|grids| grids.method() == Method::Uniform) else {
        refuse!(
            "{clues} clues take a search, which needs the uniform method and can't keep a given \
             grid; without it, the fewest that can be had are {FEWEST_CARVED}"
        );
    };
    let mut rarity = 1;
    for goal in request.goals() {
        let meets = |&&(tenths, depth, _): &&(u8, u8, u64)| {
            goal.ratings.contains(&Rating::from_tenths(tenths))
                && goal.depth.is_none_or(|wanted| wanted == depth)
                && goal.technique.is_none()
        };
        let Some(finds) = COMMON_WHEN_SPARSE.iter().filter(meets).map(|it| it.2).min() else {
            refuse!(
                "with {clues} clues a technique can't be chosen, and ratings must take in a \
                 common one: 1.5 at depth 0, 2.0, or 2.6 or 6.6 at depth 1"
            );
        };
        rarity = rarity.max(finds);
    }
    // A family never repeats a class, and descents reach only so many in good time.
    let (classes, remedy) = match clues {
        FEWEST_POSSIBLE => (2000, ", or take them from the public list"),
        _ => (10_000_000, ""),
    };
    match classes / grids.draws_per_grid() / rarity {
        0 => refuse!("such puzzles of {clues} clues are too rare; use a larger split{remedy}"),
        most if most < request.per_family.into() => refuse!(
            "such puzzles of {clues} clues are rare; ask for at most {most} per family{remedy}"
        ),
        _ => Ok(()),
    }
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

/// The lowest count from which every count that the symmetry gives is carved in practical time.
pub(super) const fn fewest_carved(symmetry: Symmetry) -> u8 {
    match symmetry {
        Symmetry::None => FEWEST_CARVED,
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
