//! One puzzle in each 32-bit vector lane.
//!
//! A solver that spends a whole core on one puzzle branches unpredictably at every step. With
//! sixteen puzzles side by side, deduction is straight-line code ([`round`]), and only a lane that
//! has stopped needs scalar work ([`engine`]).
//!
//! A round costs the same however few lanes are busy. So single puzzles, the last few of a batch
//! and searches that run long go to [`Bands`].

mod engine;
mod guess;
pub(crate) mod layout;
mod round;

use alloc::vec::Vec;
use core::ops::ControlFlow;

pub(crate) use engine::{Engine, Searches};
use fearless_simd::{Simd, dispatch};
use layout::Position;
pub(crate) use round::LANES;

use super::{GaveUp, Outcome, Report, Solver, bands::Bands, report::continue_if};
use crate::{Backend, Grid, Puzzle};

pub(super) struct Lanes {
    backend: Backend,
    engine: Engine,
    bands: Bands,
}

impl Lanes {
    pub(super) fn new(backend: Backend) -> Self {
        Self {
            backend,
            engine: Engine::new(),
            bands: Bands::new(backend),
        }
    }

    /// Searches each puzzle, and returns the total guesses.
    fn run(&mut self, puzzles: &[Puzzle], wanted: Wanted) -> u64 {
        let mut batch = Batch {
            puzzles,
            next: 0,
            in_lane: [0; LANES],
            wanted,
            taken_back: Vec::new(),
        };
        let mut guesses = 0;
        if Backend::HAS_VECTORS {
            guesses = dispatch!(self.backend.0, simd => self.engine.run(simd, &mut batch));
        } else {
            batch.taken_back.extend(0..puzzles.len());
        }
        for index in batch.taken_back {
            guesses += match &mut batch.wanted {
                Wanted::Counts { counts, limit } => record(
                    self.bands.count(&puzzles[index], *limit),
                    &mut counts[index],
                ),
                Wanted::Outcomes(outcomes) => {
                    record(self.bands.solve(&puzzles[index]), &mut outcomes[index])
                }
            };
        }
        guesses
    }
}

/// Stores the report's answer, and returns its guesses.
fn record<T>(report: Report<T>, answer: &mut Result<T, GaveUp>) -> u64 {
    *answer = report.answer;
    report.guesses
}

impl Solver for Lanes {
    fn search(
        &mut self,
        puzzle: &Puzzle,
        found: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Report<()> {
        self.bands.search(puzzle, found)
    }

    fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Report<u64> {
        self.bands.count(puzzle, limit)
    }

    fn count_batch(
        &mut self,
        puzzles: &[Puzzle],
        limit: u64,
        counts: &mut Vec<Result<u64, GaveUp>>,
    ) -> u64 {
        counts.clear();
        counts.resize(puzzles.len(), Ok(0));
        match limit {
            0 => 0,
            _ => self.run(puzzles, Wanted::Counts { counts, limit }),
        }
    }

    fn solve_batch(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut Vec<Result<Outcome, GaveUp>>,
    ) -> u64 {
        outcomes.clear();
        outcomes.resize(puzzles.len(), Ok(Outcome::Unsolvable));
        self.run(puzzles, Wanted::Outcomes(outcomes))
    }
}

/// What becomes of solutions. It is chosen at run time so that the engine is compiled once.
enum Wanted<'a> {
    Counts {
        counts: &'a mut [Result<u64, GaveUp>],
        limit: u64,
    },
    Outcomes(&'a mut [Result<Outcome, GaveUp>]),
}

struct Batch<'a> {
    puzzles: &'a [Puzzle],
    next: usize,
    /// The index of each lane's puzzle.
    in_lane: [usize; LANES],
    wanted: Wanted<'a>,
    /// The puzzles left to [`Bands`].
    taken_back: Vec<usize>,
}

impl Searches for Batch<'_> {
    const EXPECTS_SOLUTIONS: bool = false;

    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S, lane: usize, start: &mut Position) -> bool {
        let Some(puzzle) = self.puzzles.get(self.next) else {
            return false;
        };
        self.in_lane[lane] = self.next;
        self.next += 1;
        start.set_puzzle(simd, &puzzle.0);
        true
    }

    #[inline(always)]
    fn solved<S: Simd>(
        &mut self,
        _: S,
        lane: usize,
        solution: impl FnOnce() -> [u8; 81],
    ) -> ControlFlow<()> {
        let index = self.in_lane[lane];
        let goes_on = match &mut self.wanted {
            Wanted::Counts { counts, limit } => {
                counts[index] = counts[index].map(|count| count + 1);
                counts[index] != Ok(*limit)
            }
            Wanted::Outcomes(outcomes) => {
                let is_first = matches!(outcomes[index], Ok(Outcome::Unsolvable));
                outcomes[index] = Ok(match is_first {
                    true => Outcome::Unique(Grid(solution())),
                    false => Outcome::Multiple,
                });
                is_first
            }
        };
        continue_if(goes_on)
    }

    fn take_back(&mut self, lane: usize) -> bool {
        self.taken_back.push(self.in_lane[lane]);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_that_are_taken_back_keep_their_place_and_count() {
        let mut few = Puzzle::from(Grid::first());
        few.0[..18].fill(0);
        let expected = few.count_solutions(u64::MAX);
        // Counting the empty boards takes long enough, and they are the last to finish.
        let limit = 20_000;
        let puzzles = [Puzzle::EMPTY, few, few].repeat(7);
        let mut counts = Vec::new();
        Lanes::new(Backend::best()).count_batch(&puzzles, limit, &mut counts);
        assert_eq!(counts, [Ok(limit), Ok(expected), Ok(expected)].repeat(7));
    }
}
