//! Runs many searches side by side, refilling each lane as soon as its search ends.

use alloc::{boxed::Box, vec::Vec};
use core::ops::ControlFlow;

use fearless_simd::Simd;

use super::{
    guess,
    layout::Position,
    round::{Boards, LANES},
};
use crate::bits::Bits;

/// A supply of searches, and what becomes of their solutions.
pub(crate) trait Searches {
    /// Where the lane's next search starts, or `None` if it has no more. Its last search has ended.
    fn next<S: Simd>(&mut self, simd: S, lane: usize) -> Option<Position>;

    /// The lane has found a solution. `Break` ends its search.
    fn solved<S: Simd>(
        &mut self,
        simd: S,
        lane: usize,
        solution: impl FnOnce() -> Position,
    ) -> ControlFlow<()>;

    /// Offers the lane's search back, as it has run long or most lanes are idle. `true` ends it.
    fn take_back(&mut self, _lane: usize) -> bool {
        false
    }
}

/// Several times the rounds that a very hard puzzle needs.
const LONG_SEARCH: u64 = 1 << 13;
/// The rounds between offers to give searches back.
const OFFER_INTERVAL: u64 = 16;

pub(crate) struct Engine {
    boards: Box<Boards>,
    /// For each lane, the positions in which its guesses are wrong.
    alternatives: [Vec<Position>; LANES],
}

impl Engine {
    pub(crate) fn new() -> Self {
        Self {
            boards: Box::default(),
            alternatives: Default::default(),
        }
    }

    /// Runs every search, and returns the total guesses.
    #[inline(always)]
    pub(crate) fn run<S: Simd>(&mut self, simd: S, searches: &mut impl Searches) -> u64 {
        let boards = &mut *self.boards;
        let (mut round, mut guesses) = (0u64, 0);
        let mut started = [0; LANES];
        let mut busy = (1 << LANES) - 1;
        let mut backtracking = busy;
        self.alternatives.iter_mut().for_each(Vec::clear);
        loop {
            for lane in lanes_in(backtracking) {
                let alternatives = &mut self.alternatives[lane];
                if let Some(position) = alternatives.last() {
                    boards.set(lane, position);
                    alternatives.pop();
                } else if let Some(position) = searches.next(simd, lane) {
                    boards.set(lane, &position);
                    started[lane] = round;
                } else {
                    busy ^= 1 << lane;
                }
            }
            if busy == 0 {
                return guesses;
            }

            let stopped = boards.round(simd);
            for lane in lanes_in(stopped.solved & busy) {
                if searches
                    .solved(
                        simd,
                        lane,
                        #[inline(always)]
                        || boards.get(lane),
                    )
                    .is_break()
                {
                    self.alternatives[lane].clear();
                }
            }
            for lane in lanes_in(stopped.stuck & busy) {
                let alternatives = &mut self.alternatives[lane];
                alternatives.push(boards.get(lane));
                if let Some(alternative) = alternatives.last_mut() {
                    guess_in(simd, boards, lane, alternative, round - started[lane]);
                }
                guesses += 1;
            }
            backtracking = (stopped.dead | stopped.solved) & busy;

            round += 1;
            if round.is_multiple_of(OFFER_INTERVAL) {
                let mostly_idle = busy.count_ones() as usize <= LANES / 4;
                for lane in lanes_in(busy & !backtracking) {
                    if (mostly_idle || round - started[lane] > LONG_SEARCH)
                        && searches.take_back(lane)
                    {
                        self.alternatives[lane].clear();
                        backtracking |= 1 << lane;
                    }
                }
            }
        }
    }
}

/// Settles a cell of the lane on one candidate, and strikes that from `alternative`, its copy.
#[inline(always)]
fn guess_in<S: Simd>(
    simd: S,
    boards: &mut Boards,
    lane: usize,
    alternative: &mut Position,
    rounds: u64,
) {
    let guess::Guess { band, cell, digits } =
        guess::choose(simd, alternative, boards.pairs(lane), rounds);
    let others = digits & (digits - 1);
    for other in others.ones() {
        boards.candidates[other][band].0[lane] ^= cell;
    }
    boards.singles[band].0[lane] |= cell;
    alternative.candidates[band][digits.trailing_zeros() as usize] ^= cell;
    if others.is_power_of_two() {
        alternative.singles[band] |= cell;
    }
}

#[inline(always)]
fn lanes_in(set: u32) -> impl Iterator<Item = usize> {
    set.ones().map(|lane| lane % LANES)
}
