//! The reference search, one move at a time, up to the solution. `docs/spec/reference-search.md`
//! defines the order of the moves, which can never change.

use alloc::{vec, vec::Vec};
use core::fmt;

use crate::Board;
use crate::size::{MAX_CELLS, MAX_SIDE};

/// Bit `d` stands for the digit `d`.
type Digits = u32;

/// A move of [`Board::search_trace`]. It prints as `r9c8=2:naked-single`, `r7c2=9:hidden-single`,
/// `r10c16=G:guess` or `backtrack`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(Option<([u8; 3], &'static str)>);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(([row, column, digit], kind)) = self.0 else {
            return f.write_str("backtrack");
        };
        let digit = char::from(Board::symbol(digit, b'.'));
        write!(f, "r{row}c{column}={digit}:{kind}")
    }
}

impl Board {
    /// The moves of the reference search up to the first solution, wrong guesses included. On a
    /// sparse, large board they can be very many, so they are made as they are asked for.
    pub fn search_trace(&self) -> impl Iterator<Item = Move> + use<> {
        let size = self.size();
        let mut trace = Trace {
            side: size.side(),
            houses: Vec::from_iter((0..size.cells()).map(|cell| size.houses_of(cell))),
            placed: [0; 3 * MAX_SIDE],
            board: Self::empty(size),
            path: vec![],
            retry: None,
        };
        let clues = self.cells().iter().enumerate().filter(|clue| *clue.1 != 0);
        clues.for_each(|(cell, &digit)| trace.toggle(cell, digit));
        trace
    }
}

struct Trace {
    side: usize,
    /// Those of each cell.
    houses: Vec<[usize; 3]>,
    /// The digits that each house has.
    placed: [Digits; 3 * MAX_SIDE],
    board: Board,
    /// The cells filled so far, each guess with the candidates that are left to try.
    path: Vec<(usize, Option<Digits>)>,
    /// The guess that was just taken back.
    retry: Option<(usize, Digits)>,
}

impl Iterator for Trace {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        match self.retry.take() {
            Some((_, 0)) => return self.backtrack(),
            Some((cell, untried)) => return Some(self.guess(cell, untried)),
            None => {}
        }
        let (all, cells) = ((2 << self.side) - 2, self.houses.len());
        let mut candidates: [Digits; MAX_CELLS] = [0; MAX_CELLS];
        let (mut once, mut twice) = ([0; 3 * MAX_SIDE], [0; 3 * MAX_SIDE]);
        let blanks = (0..cells).filter(|&cell| self.board.cells[cell] == 0);
        let tightest = blanks.min_by_key(|&cell| {
            let houses = self.houses[cell];
            candidates[cell] = houses
                .iter()
                .fold(all, |free, &house| free & !self.placed[house]);
            for house in houses {
                twice[house] |= once[house] & candidates[cell];
                once[house] |= candidates[cell];
            }
            candidates[cell].count_ones()
        })?;
        let mut houses = 0..3 * self.side;
        let lacks_a_place = |house: usize| once[house] | self.placed[house] != all;
        if candidates[tightest] == 0 || houses.clone().any(lacks_a_place) {
            self.backtrack()
        } else if candidates[tightest].is_power_of_two() {
            Some(self.fill(tightest, candidates[tightest], None, "naked-single"))
        } else if let Some(house) = houses.find(|&house| once[house] != twice[house]) {
            let digit = 1 << (once[house] ^ twice[house]).trailing_zeros();
            let is_place =
                |&cell: &usize| candidates[cell] & digit != 0 && self.houses[cell].contains(&house);
            Some(self.fill((0..cells).find(is_place)?, digit, None, "hidden-single"))
        } else {
            Some(self.guess(tightest, candidates[tightest]))
        }
    }
}

impl Trace {
    fn guess(&mut self, cell: usize, untried: Digits) -> Move {
        self.fill(cell, untried, Some(untried & (untried - 1)), "guess")
    }

    /// Writes in the smallest of `digits`.
    fn fill(
        &mut self,
        cell: usize,
        digits: Digits,
        rest: Option<Digits>,
        kind: &'static str,
    ) -> Move {
        let digit = digits.trailing_zeros() as u8;
        self.toggle(cell, digit);
        self.path.push((cell, rest));
        let [row, column] = [cell / self.side, cell % self.side].map(|line| line as u8 + 1);
        Move(Some(([row, column, digit], kind)))
    }

    /// Takes back the latest guess. Without one, the search is over, and stays so.
    fn backtrack(&mut self) -> Option<Move> {
        while let Some((cell, rest)) = self.path.pop() {
            self.toggle(cell, self.board.cells[cell]);
            if let Some(untried) = rest {
                self.retry = Some((cell, untried));
                return Some(Move(None));
            }
        }
        self.retry = Some((0, 0));
        None
    }

    fn toggle(&mut self, cell: usize, digit: u8) {
        self.board.cells[cell] ^= digit;
        for house in self.houses[cell] {
            self.placed[house] ^= 1 << digit;
        }
    }
}
