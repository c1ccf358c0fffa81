//! Runs many searches side by side, refilling each lane as soon as its search ends.

use alloc::{boxed::Box, vec::Vec};
use core::ops::ControlFlow;

use fearless_simd::Simd;

use super::{
    guess::{Guess, Survey},
    layout::{Position, SETTLED, digits_of},
    round::{Boards, LANES, Progress},
};
use crate::bits::Bits;

/// A supply of searches, and what becomes of their solutions.
pub(crate) trait Searches {
    /// Whether most searches that come to a guess will end at a solution. Guesses are then seldom
    /// wrong, so it pays to make them early and without much thought.
    const EXPECTS_SOLUTIONS: bool;

    /// Writes where the lane's next search starts, if it has another. Its last search has ended.
    fn next<S: Simd>(&mut self, simd: S, lane: usize, start: &mut Position) -> bool;

    /// The lane has found a solution. `Break` ends its search.
    fn solved<S: Simd>(
        &mut self,
        simd: S,
        lane: usize,
        solution: impl FnOnce() -> [u8; 81],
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

/// A careful guess costs as much as several rounds. It is worth that with this few cells settled,
/// or once a search has lasted this many rounds.
const FEW_SETTLED: u32 = 33;
const MANY_ROUNDS: u64 = 24;

pub(crate) struct Engine {
    boards: Box<Boards>,
    surveys: Box<[Survey; LANES]>,
    /// For each lane, the positions in which its guesses are wrong. Slots are reused, so that
    /// positions go straight to their places.
    alternatives: [Vec<Position>; LANES],
}

impl Engine {
    pub(crate) fn new() -> Self {
        Self {
            boards: Box::default(),
            surveys: Box::default(),
            alternatives: Default::default(),
        }
    }

    /// Runs every search, and returns the total guesses.
    #[inline(always)]
    pub(crate) fn run<S: Simd, T: Searches>(&mut self, simd: S, searches: &mut T) -> u64 {
        let boards = &mut *self.boards;
        let (mut round, mut guesses) = (0u64, 0);
        let (mut started, mut depths) = ([0; LANES], [0; LANES]);
        let mut busy = (1 << LANES) - 1;
        let (mut backtracking, mut stuck) = (busy, 0);
        loop {
            for lane in lanes_in(backtracking) {
                let mut start = Position::default();
                if depths[lane] > 0 {
                    depths[lane] -= 1;
                    boards.set(lane, &self.alternatives[lane][depths[lane]]);
                } else if searches.next(simd, lane, &mut start) {
                    boards.set(lane, &start);
                    started[lane] = round;
                } else {
                    busy ^= 1 << lane;
                }
            }
            for lane in lanes_in(stuck) {
                let alternative = &mut self.alternatives[lane][depths[lane]];
                if let Some(guess) = self.surveys[lane].choose(alternative) {
                    split(boards, lane, alternative, guess, !T::EXPECTS_SOLUTIONS);
                    depths[lane] += 1;
                    guesses += 1;
                }
            }
            if busy == 0 {
                return guesses;
            }

            // Counting triads in every other round finds nearly all that it would in each.
            let counts_triads = !T::EXPECTS_SOLUTIONS && round.is_multiple_of(2);
            let Progress { dead, full, idle } = boards.round(simd, counts_triads);
            backtracking = (dead | full) & busy;
            for lane in lanes_in(backtracking & !dead) {
                let solved = searches.solved(
                    simd,
                    lane,
                    #[inline(always)]
                    || digits_of(boards.get(simd, lane)),
                );
                if solved.is_break() {
                    depths[lane] = 0;
                }
            }
            let idle = match T::EXPECTS_SOLUTIONS {
                true => idle[2],
                false => idle[0] & idle[1] & idle[2],
            };
            stuck = idle & busy & !backtracking;
            for lane in lanes_in(stuck) {
                let alternatives = &mut self.alternatives[lane];
                if alternatives.len() <= depths[lane] {
                    alternatives.resize(depths[lane] + 8, Position::default());
                }
                let alternative = &mut alternatives[depths[lane]];
                let words = boards.get(simd, lane);
                alternative.set(words);
                let is_careful = round - started[lane] >= MANY_ROUNDS
                    || !T::EXPECTS_SOLUTIONS && alternative.settled_count() <= FEW_SETTLED;
                self.surveys[lane].take(simd, words, is_careful);
            }

            round += 1;
            if round.is_multiple_of(OFFER_INTERVAL) {
                let mostly_idle = busy.count_ones() as usize <= LANES / 4;
                for lane in lanes_in(busy & !backtracking) {
                    if (mostly_idle || round - started[lane] > LONG_SEARCH)
                        && searches.take_back(lane)
                    {
                        depths[lane] = 0;
                        backtracking |= 1 << lane;
                        stuck &= !backtracking;
                    }
                }
            }
        }
    }
}

/// Settles a cell of the lane on its first candidate, and strikes that from `alternative`, its copy.
///
/// A settled digit leaves the rest of its box at once, since other boxes would otherwise learn of it
/// a round late. That is not worth doing in an alternative that will seldom be needed.
#[inline(always)]
fn split(
    boards: &mut Boards,
    lane: usize,
    alternative: &mut Position,
    guess: Guess,
    tidies_alternative: bool,
) {
    let Guess { word, digits } = guess;
    let (before, diagonal) = (alternative.0[word], word % 3);
    let others = digits & (digits - 1);
    let first = digits ^ others;
    let second = if tidies_alternative && !others.has_several() {
        others
    } else {
        0
    };
    for place in 0..9 {
        let cell = &mut alternative.0[3 * place + diagonal];
        *boards.word(lane, 3 * place + diagonal) = *cell & !first;
        *cell &= !second;
    }
    *boards.word(lane, word) = before ^ others;
    *boards.word(lane, SETTLED + diagonal) |= first;
    alternative.0[word] = before ^ first;
    alternative.0[SETTLED + diagonal] |= second;
}

#[inline(always)]
fn lanes_in(set: u32) -> impl Iterator<Item = usize> {
    set.ones().map(|lane| lane % LANES)
}
