//! A trial run settles whether ratings are within reach.
//!
//! Its grids are fixed and its budget counts work, not time, so the answer is the same for every
//! seed and machine. A request passes only on real finds, made by the rows' own method, and a row
//! has thousands of times the attempts of a whole trial, so it never runs out.
//!
//! The costs and budgets decide which requests are refused, so they can't follow the code's real
//! speed. `docs/puzzles.md` defines them.

use alloc::{collections::BTreeMap, vec::Vec};
use core::ops::RangeInclusive;

use super::attempt::{self, Attempt};
use super::refusal::Refusal;
use crate::{Method, Stream, Symmetry, rating::Rating};

const SEED: u64 = 0;
const FINDS: u32 = 3;
/// Work is counted in thirds of the time that a minimal puzzle takes to carve.
const CARVING: u32 = 3;
/// What a trial may spend on one clue count.
const BUDGET: u32 = 150_000 * CARVING;
/// What a refusal may spend on naming a harder rating.
const ADVICE_BUDGET: u32 = BUDGET / 10;

/// Ranges that start above this are too rare for any trial.
const HARDEST: Rating = Rating::from_tenths(90);

/// What a row takes at the costliest of its clue counts.
pub(super) struct Cost {
    /// Decides when a carver gives up.
    pub(super) attempts: u32,
    /// All work, counted in carvings. It only paces the work.
    pub(super) carvings: u32,
}

/// What a row takes, if the ratings are within reach at every clue target.
pub(super) fn cost(
    method: Method,
    symmetry: Symmetry,
    targets: &[Option<u8>],
    ratings: &RangeInclusive<Rating>,
) -> Result<Cost, Refusal> {
    check_scale(ratings)?;
    let mut most = Cost {
        attempts: 1,
        carvings: 1,
    };
    for (index, &target) in targets.iter().enumerate() {
        let trial = Trial {
            stream: Stream::new(method, SEED),
            symmetry,
            target,
        };
        match trial.settle(ratings) {
            Ok(cost) => {
                most.attempts = most.attempts.max(cost.attempts);
                most.carvings = most.carvings.max(cost.carvings);
            }
            Err(below) => {
                let last_good = index.checked_sub(1).and_then(|index| targets[index]);
                return Err(Refusal::RatingOutOfReach {
                    clues: target,
                    good_clues: targets[0].zip(last_good),
                    below,
                    above: trial.nearest_above(*ratings.end()),
                });
            }
        }
    }
    Ok(most)
}

fn check_scale(ratings: &RangeInclusive<Rating>) -> Result<(), Refusal> {
    let full_board = Rating::from_tenths(0);
    if ratings.is_empty() {
        Err(Refusal::EmptyRange)
    } else if ratings.contains(&full_board) || Rating::all().any(|r| ratings.contains(&r)) {
        Ok(())
    } else {
        Err(Refusal::NoSuchRating {
            below: Rating::all().filter(|r| r < ratings.start()).last(),
            above: Rating::all().find(|r| r > ratings.end()),
        })
    }
}

struct Trial {
    stream: Stream,
    symmetry: Symmetry,
    target: Option<u8>,
}

impl Trial {
    /// What a row takes, or else the nearest easier rating within reach.
    fn settle(&self, ratings: &RangeInclusive<Rating>) -> Result<Cost, Option<Rating>> {
        if *ratings.start() > HARDEST {
            self.settle(&(HARDEST..=HARDEST))?;
            return Err(Some(HARDEST));
        }
        self.run(ratings, BUDGET).map_err(|mut easier| easier.pop())
    }

    /// What a find in the range took, if there were enough. Otherwise the ratings below the range
    /// that were found often enough, in ascending order.
    fn run(&self, ratings: &RangeInclusive<Rating>, budget: u32) -> Result<Cost, Vec<Rating>> {
        let ceiling = *ratings.end();
        let (mut spent, mut finds, mut easier) = (0, 0, BTreeMap::new());
        for (attempts, attempt) in (1..).zip(self.attempts()) {
            spent += self.attempt_cost() + attempt.trades * CARVING;
            if let Some(puzzle) = attempt.puzzle() {
                let difficulty = puzzle.rate_within(Rating::from_tenths(0)..=ceiling);
                let rating = difficulty.map(|difficulty| difficulty.rating);
                spent += chain_cost(rating.unwrap_or(ceiling));
                match rating {
                    Some(rating) if ratings.contains(&rating) => finds += 1,
                    Some(rating) => *easier.entry(rating).or_insert(0) += 1,
                    None => {}
                }
            }
            if finds == FINDS {
                return Ok(Cost {
                    attempts: attempts / FINDS,
                    carvings: spent.div_ceil(FINDS * CARVING),
                });
            } else if spent >= budget {
                break;
            }
        }
        easier.retain(|_, finds| *finds >= FINDS);
        Err(easier.into_keys().collect())
    }

    fn nearest_above(&self, rating: Rating) -> Option<Rating> {
        let above_all = Rating::from_tenths(u8::MAX);
        if rating >= above_all {
            return None;
        }
        let common = self.run(&(above_all..=above_all), ADVICE_BUDGET).err()?;
        common.into_iter().find(|&common| common > rating)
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
                Some(Attempt::new(
                    self.symmetry,
                    grid,
                    self.target,
                    [SEED, row, 0],
                ))
            };
            let mut attempts: Vec<_> = rows.filter_map(new).collect();
            attempt::run(self.symmetry, &mut attempts);
            attempts
        });
        batches.flatten()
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
            let cost = cost(Method::Uniform, Symmetry::None, &[target], &ratings).unwrap();
            assert_eq!((cost.attempts, cost.carvings), released);
        }
        // Trials that reach these edges take seconds.
        let chains = [64, 65, 74, 75].map(|tenths| chain_cost(Rating::from_tenths(tenths)));
        assert_eq!(chains, [0, 30, 30, 300]);
        assert_eq!((BUDGET, ADVICE_BUDGET), (450_000, 45_000));
        assert_eq!(HARDEST.tenths(), Some(90));
    }
}
