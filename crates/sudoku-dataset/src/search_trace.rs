//! The reference search, one move at a time, up to the solution. `docs/teaching.md` defines the
//! order of the moves, which can never change.

use std::fmt::{self, Write};

use sudoku_core::Puzzle;

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;

/// Bit `d` stands for the digit `d`.
type Digits = u16;
const ALL: Digits = 0b11_1111_1110;

/// The cells of each row, then of each column, then of each box.
const HOUSES: [[usize; SIDE]; 3 * SIDE] = {
    let mut houses = [[0; SIDE]; 3 * SIDE];
    let mut cell = 0;
    while cell < CELLS {
        let [row, column, own_box] = houses_of(cell);
        houses[row][cell % SIDE] = cell;
        houses[column][cell / SIDE] = cell;
        houses[own_box][row % 3 * 3 + cell % 3] = cell;
        cell += 1;
    }
    houses
};

const fn houses_of(cell: usize) -> [usize; 3] {
    let (row, column) = (cell / SIDE, cell % SIDE);
    [row, SIDE + column, 2 * SIDE + row / 3 * 3 + column / 3]
}

#[derive(Clone, Copy)]
struct Position {
    is_filled: [bool; CELLS],
    /// The digits that each house has.
    placed: [Digits; 3 * SIDE],
}

enum Move {
    Single(usize, u32, &'static str),
    Guess(usize, Digits),
    Dead,
    Solved,
}

pub(crate) fn write_search_trace(puzzle: &Puzzle, text: &mut String) -> fmt::Result {
    let mut position = Position {
        is_filled: [false; CELLS],
        placed: [0; 3 * SIDE],
    };
    let clues = puzzle
        .digits()
        .iter()
        .enumerate()
        .filter(|clue| *clue.1 != 0);
    clues.for_each(|(cell, &digit)| position.place(cell, digit.into()));
    position.search(text)?;
    text.pop();
    Ok(())
}

impl Position {
    /// Returns whether the solution was reached.
    fn search(mut self, text: &mut String) -> Result<bool, fmt::Error> {
        loop {
            match self.next_move() {
                Move::Solved => return Ok(true),
                Move::Dead => return Ok(false),
                Move::Single(cell, digit, kind) => self = self.after(cell, digit, kind, text)?,
                Move::Guess(cell, digits) => {
                    for digit in (1..=SIDE as u32).filter(|digit| digits >> digit & 1 == 1) {
                        if self.after(cell, digit, "guess", text)?.search(text)? {
                            return Ok(true);
                        }
                        text.push_str("backtrack ");
                    }
                    return Ok(false);
                }
            }
        }
    }

    fn after(
        mut self,
        cell: usize,
        digit: u32,
        kind: &str,
        text: &mut String,
    ) -> Result<Self, fmt::Error> {
        write!(
            text,
            "r{}c{}={digit}:{kind} ",
            cell / SIDE + 1,
            cell % SIDE + 1
        )?;
        self.place(cell, digit);
        Ok(self)
    }

    fn place(&mut self, cell: usize, digit: u32) {
        self.is_filled[cell] = true;
        for house in houses_of(cell) {
            self.placed[house] |= 1 << digit;
        }
    }

    fn next_move(&self) -> Move {
        let candidates: [Digits; CELLS] = std::array::from_fn(|cell| {
            let free = houses_of(cell)
                .iter()
                .fold(ALL, |free, &house| free & !self.placed[house]);
            if self.is_filled[cell] { 0 } else { free }
        });
        let blanks = (0..CELLS).filter(|&cell| !self.is_filled[cell]);
        let Some(tightest) = blanks.min_by_key(|&cell| candidates[cell].count_ones()) else {
            return Move::Solved;
        };
        let mut hidden = None;
        for (cells, placed) in HOUSES.iter().zip(self.placed) {
            let (once, twice) = cells.iter().fold((0, 0), |(once, twice), &cell| {
                (once | candidates[cell], twice | once & candidates[cell])
            });
            if once | placed != ALL {
                return Move::Dead;
            } else if hidden.is_none() && once != twice {
                let digit = Digits::trailing_zeros(once & !twice);
                let place = cells
                    .iter()
                    .find(|&&cell| candidates[cell] >> digit & 1 == 1);
                hidden = place.map(|&cell| Move::Single(cell, digit, "hidden-single"));
            }
        }
        match candidates[tightest] {
            0 => Move::Dead,
            one if one.is_power_of_two() => Move::Single(tightest, one.ilog2(), "naked-single"),
            several => hidden.unwrap_or(Move::Guess(tightest, several)),
        }
    }
}
