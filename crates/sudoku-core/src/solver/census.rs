//! Which candidates no solution has, which just one, and which several.
//!
//! A sparse puzzle less a clue or two has too many solutions to list. But each one vouches for 81
//! candidates, so a few dozen short searches settle them all.

use alloc::vec::Vec;

use super::layout::{ALL_DIGITS, Board, position};
use super::{bands::Bands, report::continue_if};
use crate::{Backend, Grid, Puzzle, bits::Bits};

/// The candidates that some solutions have at least once, and at least twice.
#[derive(Clone, Copy)]
pub(crate) struct Census {
    once: Board,
    twice: Board,
}

impl Census {
    pub(crate) fn of(solution: &Grid) -> Self {
        Self::of_board(&Board::new(&(*solution).into()))
    }

    #[inline(always)]
    fn of_board(solution: &Board) -> Self {
        Self {
            once: *solution,
            twice: Board::BLANK,
        }
    }

    /// Takes in the census of other solutions.
    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        for place in 0..9 {
            for lane in 0..16 {
                let (once, twice) = (other.once.0[place][lane], other.twice.0[place][lane]);
                self.twice.0[place][lane] |= self.once.0[place][lane] & once | twice;
                self.once.0[place][lane] |= once;
            }
        }
    }

    /// A bit for each digit that exactly one solution has in a cell.
    #[inline(always)]
    pub(crate) fn lone_digits(&self, cell: usize) -> u16 {
        let (place, lane) = position(cell);
        self.once.0[place][lane] ^ self.twice.0[place][lane]
    }
}

pub(crate) struct Enumerator {
    solver: Bands,
    met: Vec<Board>,
}

impl Enumerator {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            solver: Bands::new(backend),
            met: Vec::new(),
        }
    }

    /// Counts the solutions that have another digit in the cell of each of the `changed` clues, and
    /// keep the rest. It passes over those that would add nothing to a `known` census of other
    /// solutions, and gives `None` if it meets none.
    pub(crate) fn count(
        &mut self,
        puzzle: &Puzzle,
        changed: &[usize],
        known: &Census,
    ) -> Option<Census> {
        let mut start = Board::new(puzzle);
        for (place, lane) in changed.iter().map(|&clue| position(clue)) {
            start.0[place][lane] ^= ALL_DIGITS;
        }
        let (mut all, met) = (*known, &mut self.met);
        met.clear();
        let mut is_alive = self.solver.narrow(&mut start);
        for (place, lane) in (0..81).map(position) {
            while is_alive {
                let open = start.0[place][lane] & !all.twice.0[place][lane];
                let Some(digit) = open.ones().next() else {
                    break;
                };
                let mut assumed = start;
                assumed.0[place][lane] = 1 << digit;
                self.solver.explore(&assumed, &mut |board| {
                    if !met.iter().any(|other| other.0 == board.0) {
                        met.push(*board);
                        all.add(&Census::of_board(board));
                    }
                    continue_if(!all.twice.0[place][lane].has(digit))
                });
                if !all.twice.0[place][lane].has(digit) {
                    // Every solution that has it was met.
                    start.0[place][lane] ^= 1 << digit;
                    is_alive = self.solver.narrow(&mut start);
                }
            }
        }
        met.iter().map(Census::of_board).reduce(|mut sum, next| {
            sum.add(&next);
            sum
        })
    }
}
