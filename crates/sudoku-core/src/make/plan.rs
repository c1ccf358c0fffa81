//! A request that is within reach, and what each row asks for.
//!
//! Every figure here decides a refusal or when a carver gives up: see `docs/spec/puzzles.md`.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::goal::{Goal, needs_descent};
use super::trial::{self, Cost};
use super::{attempt::Attempt, pace, reach, request::Request};
use crate::{Error, Method, Puzzle, Stream, Symmetry, error::refuse};

const MOST_PER_FAMILY: u32 = 100_000;

/// A request that is known to be within reach.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) symmetry: Symmetry,
    /// The clue counts that rows take in turn. `None` stands for minimal.
    targets: Vec<Option<u8>>,
    /// Rows take these in turn too. There are none if any difficulty will do.
    goals: Vec<Goal>,
    /// The attempts after which a grid is taken to have no such puzzle.
    pub(super) attempts_on_one_grid: u32,
    pub(super) batch_rows: usize,
    pub(super) has_searches: bool,
    pub(super) per_family: u64,
}

impl Plan {
    /// Without a stream, the grids are the caller's.
    pub(super) fn new(request: &Request, grids: Option<&Stream>) -> Result<Self, Error> {
        if !(1..=MOST_PER_FAMILY).contains(&request.per_family) {
            refuse!("a family has 1 to 100,000 rows");
        }
        let (method, symmetry) = (grids.map(Stream::method), request.symmetry);
        let mut ranges = Vec::new();
        for counts in &request.clues {
            ranges.push(reach::clue_targets(counts, symmetry)?);
        }
        if ranges.is_empty() {
            ranges.push(vec![None]);
        }
        let (goals, targets, mut carved) = (request.goals(), ranges.concat(), Vec::new());
        goals.iter().try_for_each(reach::check_depth)?;
        let is_plain = method == Some(Method::Uniform) && symmetry == Symmetry::None;
        for goal in &goals {
            if !(goal.needs_climbing() && reach::climbs_meet(goal, &targets, is_plain)?) {
                carved.push(goal.clone());
            }
        }

        reach::check_descents(request, grids)?;
        for targets in &mut ranges {
            targets.retain(|&target| !needs_descent(target));
        }
        ranges.retain(|targets| !targets.is_empty());

        let sparsest = ranges.iter().filter_map(|targets| targets[0]).min();
        let method = method.unwrap_or(Method::Uniform);
        if method == Method::Shuffle {
            reach::check_shuffled(sparsest, symmetry, &goals)?;
        }
        let spare_clues = sparsest.map_or(u8::MAX, |clues| clues - reach::fewest_carved(symmetry));
        let cost = match goals.is_empty() {
            false => trial::cost(method, symmetry, &ranges, &carved)?,
            true => Cost {
                attempts: if symmetry == Symmetry::None { 1 } else { 8 },
                carvings: pace::unrated_carvings(spare_clues),
            },
        };
        let turns = targets.len() * goals.len().max(1);
        let has_searches = request.needs_search();
        Ok(Self {
            symmetry,
            batch_rows: match has_searches {
                false => pace::batch_rows(cost.carvings),
                true => turns.saturating_mul(request.per_family as usize),
            },
            has_searches,
            targets,
            goals,
            attempts_on_one_grid: 32 * cost.attempts,
            per_family: request.per_family.into(),
        })
    }

    /// For a number of clues that is known to be within reach.
    pub(super) fn with_clues(clues: u8) -> Self {
        Self {
            symmetry: Symmetry::None,
            targets: vec![Some(clues)],
            goals: Vec::new(),
            attempts_on_one_grid: 32,
            batch_rows: pace::MOST_ROWS,
            has_searches: false,
            per_family: 1,
        }
    }

    /// The goal of a row, if it takes a search.
    pub(super) fn searched_goal(&self, row: u64) -> Option<&Goal> {
        Some(self.goal(row).unwrap_or(&Goal::ANY)).filter(|it| it.needs_search(self.target(row)))
    }

    /// A family is rows of one target and goal, which come round again after all the turns. In a
    /// list that mixes them with searched rows, carved ones are grouped alike.
    pub(super) fn seat(&self, row: u64) -> (u64, usize) {
        if !self.has_searches {
            return (row, 0);
        }
        let turns = self.turns();
        let (round, turn) = (row / turns, row % turns);
        let member = (round % self.per_family) as usize;
        (round / self.per_family * turns + turn, member)
    }

    pub(super) fn last_of_families(&self, rows: Range<u64>) -> impl Iterator<Item = u64> {
        let (turns, cycle) = (self.turns(), self.turns() * self.per_family);
        (rows.start / cycle..rows.end.div_ceil(cycle)).flat_map(move |nth| {
            let end = rows.end.min((nth + 1) * cycle);
            end.saturating_sub(turns).max(rows.start.max(nth * cycle))..end
        })
    }

    fn turns(&self) -> u64 {
        (self.targets.len() * self.goals.len().max(1)) as u64
    }

    pub(super) fn target(&self, row: u64) -> Option<u8> {
        self.targets[(row % self.targets.len() as u64) as usize]
    }

    /// Each time that both lists start over together, the goals slip by one until every goal has
    /// met every target.
    fn goal(&self, row: u64) -> Option<&Goal> {
        let (targets, goals) = (self.targets.len() as u64, self.goals.len() as u64);
        let common = (1..=goals).rfind(|each| targets % each == 0 && goals % each == 0)?;
        let slip = row / (targets / common * goals) % common;
        self.goals.get(((row % goals + slip) % goals) as usize)
    }

    /// The puzzle of a finished attempt, if it is all that was asked of the row.
    pub(super) fn accept(&self, row: u64, attempt: &Attempt) -> Option<Puzzle> {
        let is_wanted = |puzzle: &Puzzle| {
            self.goal(row)
                .is_none_or(|goal| goal.accepts(puzzle, &attempt.grid))
        };
        attempt.puzzle().filter(is_wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::make::reach::{fewest_carved, fewest_clues_of_shuffled_grids};
    use crate::rating::Rating;

    #[test]
    fn released_limits_stay() {
        let rated = Request::new().rating(Rating::from_tenths(66)..=Rating::from_tenths(70));
        let attempts = |request| Plan::new(&request, None).unwrap().attempts_on_one_grid;
        assert_eq!(attempts(rated), 544);
        for (symmetry, limits) in [
            (Symmetry::None, (19, 20, 32)),
            (Symmetry::HalfTurn, (21, 28, 256)),
            (Symmetry::Mirror, (21, 28, 256)),
            (Symmetry::Diagonal, (21, 28, 256)),
            (Symmetry::QuarterTurn, (24, 36, 256)),
            (Symmetry::Dihedral, (24, 36, 256)),
        ] {
            let shuffled = fewest_clues_of_shuffled_grids(symmetry);
            let attempts = attempts(Request::new().symmetry(symmetry));
            assert_eq!((fewest_carved(symmetry), shuffled, attempts), limits);
        }
    }

    #[test]
    fn each_family_of_some_rows_is_listed_once_with_its_last() {
        let request = Request::new().depth(2).clues(22..=24).per_family(4);
        let plan = Plan::new(&request, Some(&Stream::new(Method::Uniform, 0))).unwrap();
        for rows in (0..14).flat_map(|start| (start..40).map(move |end| start..end)) {
            let is_last =
                |&row: &u64| (row + 1..rows.end).all(|it| plan.seat(it).0 != plan.seat(row).0);
            let expected = rows.clone().filter(is_last);
            assert!(plan.last_of_families(rows.clone()).eq(expected), "{rows:?}");
        }
    }
}
