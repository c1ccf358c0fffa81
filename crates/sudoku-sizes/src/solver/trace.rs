//! The reference search, one move at a time, up to the solution. `docs/spec/reference-search.md`
//! defines the order of the moves, which can never change.
//!
//! A **group** is a cell's candidates, or a digit's places in a house. They are numbered in the
//! order in which singles are taken, so the next single is the lowest group with one member:
//!
//! ```text
//! cells in reading order | row 1: digit 1, 2, … | row 2 … | columns … | boxes …
//! 0                      | cells                | cells + 16
//! ```

use alloc::{vec, vec::Vec};
use core::{fmt, str};

use sudoku_core::kernel::Bits;

use crate::Board;
use crate::size::{MAX_CELLS, MAX_SIDE};

const MAX_HOUSES: usize = 3 * MAX_SIDE;
const MAX_GROUPS: usize = MAX_CELLS + MAX_HOUSES * MAX_SIDE;

/// A cell's digits, counted from 0, or a digit's spots in a house, which are in reading order.
type Members = u32;

/// A move of [`Board::search_trace`]. It prints as `r9c8=2:naked-single`, `r7c2=9:hidden-single`,
/// `r10c16=G:guess` or `backtrack`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(Option<([u8; 3], &'static str)>);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(([row, column, digit], kind)) = self.0 else {
            return f.write_str("backtrack");
        };
        let symbol = Board::symbol(digit, b'.');
        if row.max(column) > 9 {
            return write!(f, "r{row}c{column}={}:{kind}", char::from(symbol));
        }
        // Formatting the numbers would take as long as finding the move.
        let head = [b'r', b'0' + row, b'c', b'0' + column, b'=', symbol, b':'];
        f.write_str(str::from_utf8(&head).map_err(|_| fmt::Error)?)?;
        f.write_str(kind)
    }
}

impl Board {
    /// The moves of the reference search up to the first solution, wrong guesses included. On a
    /// sparse, large board they can be very many, so they are made as they are asked for.
    pub fn search_trace(&self) -> impl Iterator<Item = Move> + use<> {
        Trace::new(self)
    }
}

struct Trace {
    /// Each cell's houses, with its spot in each.
    seats: Vec<[(u8, u8); 3]>,
    /// Each house's cells.
    houses: [[u8; MAX_SIDE]; MAX_HOUSES],
    /// A group that a move has settled keeps its one member, and one that a clue has, none.
    groups: Vec<Members>,
    /// A bit for each unsettled group that has at most one member.
    singles: [u64; MAX_GROUPS / 64],
    /// Whether one of those has none.
    is_dead: bool,
    /// The cell of each open guess, with the candidates that are left to try.
    guesses: Vec<(usize, Members)>,
    /// The groups as they were before each of those.
    saved: Vec<Members>,
    /// The guess that was just taken back, if it has candidates left.
    retry: Option<(usize, Members)>,
}

impl Iterator for Trace {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        if self.is_dead {
            return self.backtrack();
        } else if let Some((cell, untried)) = self.retry.take() {
            return Some(self.guess(cell, untried));
        }
        let cells = self.seats.len();
        let Some(word) = self.singles.iter().position(|&word| word != 0) else {
            let blanks = (0..cells).filter(|&cell| self.groups[cell].has_several());
            let tightest = blanks.min_by_key(|&cell| self.groups[cell].size())?;
            return Some(self.guess(tightest, self.groups[tightest]));
        };
        let group = 64 * word + self.singles[word].lowest();
        let member = self.groups[group].lowest();
        Some(match group.checked_sub(cells) {
            None => self.fill(group, member, "naked-single"),
            Some(places) => {
                let cell = self.houses[places / MAX_SIDE][member];
                self.fill(cell.into(), places % MAX_SIDE, "hidden-single")
            }
        })
    }
}

impl Trace {
    fn new(board: &Board) -> Self {
        let (size, clues) = (board.size(), board.cells());
        let side = size.side();
        let mut trace = Self {
            seats: Vec::with_capacity(clues.len()),
            houses: [[0; MAX_SIDE]; MAX_HOUSES],
            groups: vec![0; clues.len() + 3 * side * MAX_SIDE],
            singles: [0; _],
            is_dead: false,
            guesses: Vec::new(),
            saved: Vec::new(),
            retry: None,
        };
        let mut lacking: [Members; MAX_HOUSES] = [(1 << side) - 1; _];
        let mut seated = [0; MAX_HOUSES];
        for (cell, &clue) in clues.iter().enumerate() {
            trace.seats.push(size.houses_of(cell).map(|house| {
                let spot = seated[house];
                seated[house] += 1;
                trace.houses[house][usize::from(spot)] = cell as u8;
                lacking[house] &= !(1 << clue >> 1);
                (house as u8, spot)
            }));
        }
        for cell in (0..clues.len()).filter(|&cell| clues[cell] == 0) {
            let [row, column, block] = trace.seats[cell].map(|seat| lacking[usize::from(seat.0)]);
            for digit in (row & column & block).ones() {
                for (group, member) in trace.groups_of(cell, digit) {
                    trace.groups[group] |= 1 << member;
                }
            }
            trace.note(cell);
        }
        for (house, digits) in lacking[..3 * side].iter().enumerate() {
            (digits.ones()).for_each(|digit| trace.note(trace.places(house, digit)));
        }
        trace
    }

    /// Writes in the smallest of the `untried`.
    fn guess(&mut self, cell: usize, untried: Members) -> Move {
        self.guesses.push((cell, untried & (untried - 1)));
        self.saved.extend_from_slice(&self.groups);
        self.fill(cell, untried.lowest(), "guess")
    }

    fn fill(&mut self, cell: usize, digit: usize, kind: &'static str) -> Move {
        for other in (self.groups[cell] & !(1 << digit)).ones() {
            self.remove(cell, other);
        }
        for (house, own) in self.seats[cell] {
            let house = usize::from(house);
            for spot in (self.groups[self.places(house, digit)] & !(1 << own)).ones() {
                self.remove(self.houses[house][spot].into(), digit);
            }
        }
        for (group, _) in self.groups_of(cell, digit) {
            self.singles[group / 64] &= !(1 << (group % 64));
        }
        let [(row, column), ..] = self.seats[cell];
        Move(Some(([row + 1, column + 1, digit as u8 + 1], kind)))
    }

    /// Takes back the latest guess. Without one, the search is over, and stays so.
    fn backtrack(&mut self) -> Option<Move> {
        let guess = self.guesses.pop()?;
        let before = self.saved.len() - self.groups.len();
        self.groups.copy_from_slice(&self.saved[before..]);
        self.saved.truncate(before);
        // No guess is made while there is a single.
        self.singles.fill(0);
        // Once its candidates have run out, the board before the guess is dead too.
        (self.is_dead, self.retry) = (guess.1 == 0, Some(guess).filter(|it| it.1 != 0));
        Some(Move(None))
    }

    #[inline(always)]
    fn remove(&mut self, cell: usize, digit: usize) {
        for (group, member) in self.groups_of(cell, digit) {
            self.groups[group] &= !(1 << member);
            self.note(group);
        }
    }

    /// Notes whether an unsettled group has one member left, or none.
    #[inline(always)]
    fn note(&mut self, group: usize) {
        let members = self.groups[group];
        self.singles[group / 64] |= u64::from(!members.has_several()) << (group % 64);
        self.is_dead |= members == 0;
    }

    /// A candidate's four groups, and which member it is of each.
    #[inline(always)]
    fn groups_of(&self, cell: usize, digit: usize) -> [(usize, usize); 4] {
        let of = |(house, spot): (u8, u8)| (self.places(house.into(), digit), spot.into());
        let [row, column, block] = self.seats[cell];
        [(cell, digit), of(row), of(column), of(block)]
    }

    #[inline(always)]
    fn places(&self, house: usize, digit: usize) -> usize {
        self.seats.len() + house * MAX_SIDE + digit
    }
}
