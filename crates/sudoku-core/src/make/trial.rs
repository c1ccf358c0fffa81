//! A trial run settles whether ratings are within reach.
//!
//! Its grids are fixed and its budget counts work, not time, so the answer is the same for every
//! seed and machine. A request passes only on real finds, made by the rows' own method, and a row
//! has thousands of times the attempts of a whole trial, so it never runs out.
//!
//! The costs and budgets decide which requests are refused, so they can't follow the code's real
//! speed. `docs/spec/puzzles.md` defines them.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::{fmt::Display, ops::RangeInclusive};

use super::attempt::{self, Attempt};
use super::goal::{Goal, HARDEST_CARVED as HARDEST};
use super::reach::{EMPTY_RANGE, SEARCH};
use crate::rating::{Rating, Technique};
use crate::{Error, Method, Stream, Symmetry, error::refuse};

const SEED: u64 = 0;
const FINDS: u32 = 3;
/// Work is counted in thirds of the time that a minimal puzzle takes to carve.
const CARVING: u32 = 3;
/// What a trial may spend on one clue count.
const BUDGET: u32 = 150_000 * CARVING;
/// Few minimal puzzles have more clues than this.
const MINIMAL_CLUES: u8 = 26;

/// Trials whose ratings end between the same two of these spend alike.
const CEILINGS: [Rating; 3] = [Rating::from_tenths(64), Rating::from_tenths(74), HARDEST];

/// What a row takes at the costliest of its clue counts.
pub(super) struct Cost {
    /// Decides when a carver gives up.
    pub(super) attempts: u32,
    /// All work, counted in carvings. It only paces the work.
    pub(super) carvings: u32,
}

/// What a row takes, if every goal is within reach at every clue target of the `ranges`.
pub(super) fn cost(
    method: Method,
    symmetry: Symmetry,
    ranges: &[Vec<Option<u8>>],
    goals: &[Goal],
) -> Result<Cost, Error> {
    for goal in goals {
        check_scale(&goal.ratings)?;
    }
    let mut most = Cost {
        attempts: 1,
        carvings: 1,
    };
    for (goal, targets) in distinct(goals).flat_map(|goal| distinct(ranges).map(move |r| (goal, r)))
    {
        for (index, &target) in targets.iter().enumerate() {
            let trial = Trial {
                stream: Stream::new(method, SEED),
                symmetry,
                target,
            };
            let Some(cost) = trial.run(goal) else {
                let last_good = index.checked_sub(1).and_then(|index| targets[index]);
                return Err(Error::Refused(
                    trial.refusal(goal, targets[0].zip(last_good)),
                ));
            };
            most.attempts = most.attempts.max(cost.attempts);
            most.carvings = most.carvings.max(cost.carvings);
        }
    }
    Ok(most)
}

/// A list may repeat an entry to make it more frequent.
fn distinct<T: PartialEq>(list: &[T]) -> impl Iterator<Item = &T> {
    let is_first = |(index, entry)| (!list[..index].contains(entry)).then_some(entry);
    list.iter().enumerate().filter_map(is_first)
}

fn check_scale(ratings: &RangeInclusive<Rating>) -> Result<(), Error> {
    let full_board = Rating::from_tenths(0);
    if ratings.is_empty() {
        refuse!("{EMPTY_RANGE}");
    } else if !ratings.contains(&full_board) && !Rating::all().any(|r| ratings.contains(&r)) {
        let nearest = offer("on the scale", around(Rating::all(), ratings));
        refuse!("no puzzle has such a rating{nearest}");
    }
    Ok(())
}

struct Trial {
    stream: Stream,
    symmetry: Symmetry,
    target: Option<u8>,
}

impl Trial {
    /// What a find took, if there were enough.
    fn run(&self, goal: &Goal) -> Option<Cost> {
        if *goal.ratings.start() > HARDEST {
            return None;
        }
        let ceiling = *goal.ratings.end();
        let (mut spent, mut finds) = (0, 0);
        for (attempts, attempt) in (1..).zip(self.attempts()) {
            spent += self.attempt_cost() + attempt.trades * CARVING;
            if let Some(puzzle) = attempt.puzzle() {
                let difficulty = puzzle.rate_unnested_within(Rating::from_tenths(0)..=ceiling);
                spent += chain_cost(difficulty.map_or(ceiling, |found| found.rating));
                let is_met = difficulty.is_some_and(|found| goal.is_met_by(found));
                finds += u32::from(is_met && goal.is_depth_met(&puzzle));
            }
            if finds == FINDS {
                return Some(Cost {
                    attempts: attempts / FINDS,
                    carvings: spent.div_ceil(FINDS * CARVING),
                });
            } else if spent >= BUDGET {
                break;
            }
        }
        None
    }

    /// Says what can be had. `good_clues` are the counts before this one, which are within reach.
    fn refusal(&self, goal: &Goal, good_clues: Option<(u8, u8)>) -> String {
        let fault = match self.target {
            Some(clues) => format!("is out of practical reach with {clues} clues"),
            None => "is out of practical reach among minimal puzzles".into(),
        };
        let rest = goal.at_depth(None);
        if goal.depth.is_some() && (rest == Goal::ANY || self.run(&rest).is_some()) {
            return match goal.depth {
                Some(0) => {
                    format!("depth 0 {fault}; it goes with more clues, and with easier ratings")
                }
                _ => {
                    format!("depth 1 {fault}; it goes with fewer clues, and with ratings from 2.6")
                }
            };
        } else if let Some(technique) = goal.technique {
            let nearest = around(common(self.survey().1), &(technique..=technique));
            let nearest = offer("that can be had", nearest);
            return format!("{technique} as the hardest technique {fault}{nearest}");
        }
        let nearest = match *goal.ratings.start() > HARDEST {
            true if self.run(&Goal::rated(HARDEST..=HARDEST)).is_some() => (Some(HARDEST), None),
            _ => around(common(self.survey().0), &goal.ratings),
        };
        let advice = match (good_clues, nearest) {
            (Some((first, last)), _) if first == last => &format!("; or ask for {first} clues"),
            (Some((first, last)), _) => &format!("; or ask for {first} to {last} clues"),
            (_, (Some(HARDEST), None)) => &format!("; higher ones take {SEARCH}"),
            (_, (None, Some(_))) => "; more clues give easier puzzles",
            (_, (Some(_), None)) if self.target > Some(MINIMAL_CLUES) => {
                "; fewer clues give harder puzzles"
            }
            (_, (None, None)) => "; more clues leave a wider choice",
            _ => "",
        };
        let nearest = offer("that can be had", nearest);
        format!("that rating {fault}{nearest}{advice}")
    }

    /// Runs the trials of all single ratings and techniques at once, and counts each one's finds.
    fn survey(&self) -> (BTreeMap<Rating, u32>, BTreeMap<Technique, u32>) {
        let (mut ratings, mut techniques) = (BTreeMap::new(), BTreeMap::new());
        let mut spent = CEILINGS.map(|_| 0);
        for attempt in self.attempts() {
            // The trials with the highest ceiling are the first to run out.
            let live = spent.iter().take_while(|&&spent| spent < BUDGET).count();
            let Some(&ceiling) = CEILINGS[..live].last() else {
                break;
            };
            let rated = attempt
                .puzzle()
                .map(|puzzle| puzzle.rate_unnested_within(Rating::from_tenths(0)..=ceiling));
            let rating = rated.map(|found| found.map_or(ceiling, |found| found.rating));
            for (spent, own_ceiling) in spent.iter_mut().zip(CEILINGS).take(live) {
                *spent += self.attempt_cost() + attempt.trades * CARVING;
                *spent += rating.map_or(0, |rating| chain_cost(rating.min(own_ceiling)));
            }
            if let Some(found) = rated.flatten() {
                *ratings.entry(found.rating).or_default() += 1;
                let is_live = |each: &Technique| HARDEST.min(*each.ratings().end()) <= ceiling;
                if let Some(technique) = found.technique.filter(is_live) {
                    *techniques.entry(technique).or_default() += 1;
                }
            }
        }
        (ratings, techniques)
    }

    /// Carving and rating without chains. Both are nearly free while many clues are left.
    fn attempt_cost(&self) -> u32 {
        if self.target >= Some(30) {
            1
        } else {
            2 * CARVING
        }
    }

    /// Finished attempts on rows 0, 1, 2 and so on, made in growing batches.
    fn attempts(&self) -> impl Iterator<Item = Attempt> {
        let mut next_row = 0;
        let batches = core::iter::repeat_with(move || {
            let rows = next_row..next_row + (next_row / 2).clamp(FINDS.into(), 256);
            next_row = rows.end;
            let new = |row| {
                let grid = self.stream.get(row).ok()?;
                let key = [SEED, row, 0];
                Some(Attempt::new(self.symmetry, grid, self.target, key))
            };
            let mut attempts: Vec<_> = rows.filter_map(new).collect();
            attempt::run(self.symmetry, &mut attempts);
            attempts
        });
        batches.flatten()
    }
}

/// The values that were found often enough.
fn common<T>(finds: BTreeMap<T, u32>) -> impl Iterator<Item = T> {
    let enough = finds.into_iter().filter(|(_, finds)| *finds >= FINDS);
    enough.map(|(value, _)| value)
}

/// The nearest of some ascending values on either side of a range.
fn around<T: Ord>(
    all: impl Iterator<Item = T>,
    range: &RangeInclusive<T>,
) -> (Option<T>, Option<T>) {
    let (mut below, rest): (Vec<_>, _) = all.partition(|value| value < range.start());
    (below.pop(), rest.into_iter().find(|it| it > range.end()))
}

fn offer<T: Display>(which: &str, nearest: (Option<T>, Option<T>)) -> String {
    match nearest {
        (Some(below), Some(above)) => format!("; the nearest {which} are {below} and {above}"),
        (Some(only), None) | (None, Some(only)) => format!("; the nearest {which} is {only}"),
        (None, None) => String::new(),
    }
}

/// Roughly what the chains take in rating a puzzle up to this rating.
fn chain_cost(rating: Rating) -> u32 {
    match rating.tenths() {
        Some(..=64) => 0,
        Some(65..=74) => 10 * CARVING,
        _ => 100 * CARVING,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn released_costs_and_budgets_stay() {
        for (target, [least, most], released) in [
            (None, [66, 70], (17, 89)),
            (None, [75, 85], (60, 454)),
            (Some(22), [20, 30], (2, 35)),
            (Some(29), [32, 40], (147, 294)),
            (Some(30), [32, 40], (146, 49)),
        ] {
            let ratings = Rating::from_tenths(least)..=Rating::from_tenths(most);
            let (ranges, goals) = ([alloc::vec![target]], [Goal::rated(ratings)]);
            let cost = cost(Method::Uniform, Symmetry::None, &ranges, &goals).unwrap();
            assert_eq!((cost.attempts, cost.carvings), released);
        }
        // Trials that reach these edges take seconds.
        let chains = [64, 65, 74, 75].map(|tenths| chain_cost(Rating::from_tenths(tenths)));
        assert_eq!(chains, [0, 30, 30, 300]);
        assert_eq!(BUDGET, 450_000);
        assert_eq!(HARDEST.tenths(), Some(90));
    }
}
