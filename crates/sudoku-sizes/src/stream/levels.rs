//! Distinct 6×6 puzzles, more of them than there are grids.
//!
//! Each grid has a carving on each of endless *levels*. A carving counts only if no lower level of
//! its grid gives the same puzzle, so all that count differ. They are numbered level by level, and
//! each row has numbers of its own to try.

use super::plan::{Plan, Row};
use super::pool::Pool;
use crate::Error;
use crate::random::{Purpose, Shuffle};

/// The most rows for each grid.
const PASSES: u64 = 4;
/// The puzzles that a trial has to find, and the attempts that it may make.
const TRIAL_HITS: u64 = 16;
const TRIAL_ATTEMPTS: u64 = 1 << 16;
/// Checking a carving against more levels than this would cost more than finding it.
const HIGHEST_LEVEL: u64 = 1 << 14;

#[derive(Debug)]
pub(super) struct Levels {
    pub(super) rows: u64,
    /// About how many attempts the rarest rows take.
    pub(super) attempts: u64,
}

impl Levels {
    pub(super) fn new(plan: &Plan) -> Result<Self, Error> {
        let (trial, grids) = (plan.for_trial(), Pool::new(plan).len);
        if grids == 0 {
            return Err(plan.too_rare(plan.target(0)));
        }
        let mut unexcluded = trial.clone();
        unexcluded.within.excluded = Default::default();
        let mut targets = plan.targets.clone();
        targets.sort_unstable();
        targets.dedup();
        let mut levels = Self {
            rows: u64::MAX,
            attempts: 1,
        };
        for target in targets {
            let too_rare = || plan.too_rare(target);
            let made =
                attempts_made(&unexcluded, target, 0, TRIAL_ATTEMPTS).ok_or_else(too_rare)?;
            // A row may need this level, at odds of about e⁻³². Few puzzles may be left for it.
            let level = |rows| 4 * made * rows / grids;
            let has_enough = |&rows: &u64| {
                level(rows) <= HIGHEST_LEVEL
                    && attempts_made(&unexcluded, target, level(rows), 2 * made).is_some()
            };
            let quartered = (0..).map(|times| (PASSES * grids) >> (2 * times));
            let rows = quartered
                .take_while(|&rows| rows > 0)
                .find(has_enough)
                .ok_or_else(too_rare)?;
            if !plan.within.excluded.is_empty() {
                attempts_made(&trial, target, level(rows), 4 * made).ok_or_else(too_rare)?;
            }
            levels.rows = levels.rows.min(rows);
            levels.attempts = levels.attempts.max(made / TRIAL_HITS);
        }
        if plan.targets == [0] && plan.depth.is_none() && !plan.within.is_filtered() {
            // Every carving of the first level counts.
            levels.rows = levels.rows.max(grids);
        }
        Ok(levels)
    }

    pub(super) fn get(&self, plan: &Plan, row: u64) -> Result<Row, Error> {
        let mut numbers = (0..1024 * (self.attempts + 1)).map(|attempt| attempt * self.rows + row);
        (numbers.find_map(|number| carving(plan, plan.target(row), number))).ok_or(Error::GaveUp)
    }
}

/// How many carvings from the start of a level it takes to pass a trial, unless over `most`.
fn attempts_made(plan: &Plan, target: u16, level: u64, most: u64) -> Option<u64> {
    let start = level * Pool::new(plan).len;
    let mut hits = (1..=most).filter(|nth| carving(plan, target, start + nth - 1).is_some());
    hits.nth(TRIAL_HITS as usize - 1)
}

/// The carving with this number, if it counts and fits the request.
fn carving(plan: &Plan, target: u16, number: u64) -> Option<Row> {
    let pool = Pool::new(plan);
    let level = number / pool.len;
    let shuffle = Shuffle::new(pool.len, plan.generator(Purpose::Rows, level, 0));
    let index = Some(shuffle.get(number % pool.len)).filter(|&index| !pool.is_struck(index))?;
    let order = |level| plan.generator(Purpose::Carving, index, level);
    let solution = pool.grid(index);
    let puzzle = plan.carve(&solution, target, order(level))?;
    let fits = !plan.keys_puzzles() || plan.within.admits(|| puzzle.class_hash());
    let expected = Some(&puzzle);
    let repeats =
        |lower| plan.orbits.carve(&solution, target, order(lower), expected) == Some(puzzle);
    (fits && !(0..level).any(repeats)).then_some(Row { puzzle, solution })
}
