//! What games of any size speak of.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use sudoku_core::rating::{self, Rating, Terms};

use super::board::RuledBoard;
use crate::error::{Error, refuse};
use crate::size::MAX_SIDE;
use crate::{Board, Size};

/// A digit in a cell.
pub type Candidate = rating::Candidate<Cell, Digit>;
/// That a cell holds a digit, or that it does not.
pub type Claim = rating::Claim<Cell, Digit>;
/// One deduction. It has a rating only if its board has.
pub type Step = rating::Step<RuledBoard>;

impl Terms for RuledBoard {
    type Cell = Cell;
    type Digit = Digit;
    type Technique = Technique;
    type Rating = Option<Rating>;
}

/// A cell from `r1c1` to `r16c16`, which is its text. Cells are ordered as they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in this row and column, each from 0 to 15.
    pub fn at(row: usize, column: usize) -> Result<Self, Error> {
        if row.max(column) >= MAX_SIDE {
            refuse!("no board has more than {MAX_SIDE} rows and columns");
        }
        Ok(Self::of(Size::Sixteen, row * MAX_SIDE + column))
    }

    pub(super) fn of(size: Size, index: usize) -> Self {
        Self {
            row: (index / size.side()) as u8,
            column: (index % size.side()) as u8,
        }
    }

    /// The row, from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Its place in reading order, if boards of this size have it.
    pub fn index(self, size: Size) -> Option<usize> {
        let side = size.side();
        (self.row().max(self.column()) < side).then(|| self.row() * side + self.column())
    }
}

impl From<sudoku_core::Cell> for Cell {
    fn from(cell: sudoku_core::Cell) -> Self {
        Self::of(Size::Nine, cell.index())
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().strip_prefix(['r', 'R']);
        let line = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let lines = text.and_then(|text| text.split_once(['c', 'C']));
        match lines.and_then(|(row, column)| line(row).zip(line(column))) {
            Some((row, column)) => Self::at(row, column),
            None => refuse!("a cell is named by its row and column, from r1c1 to r16c16"),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A digit from 1 to 16. It prints 10 to 16 as `A` to `G`, and is parsed from either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(pub(super) u8);

impl Digit {
    /// The digit with this value.
    pub fn new(value: u8) -> Result<Self, Error> {
        if !(1..=MAX_SIDE).contains(&value.into()) {
            refuse!("{value} is not a digit from 1 to {MAX_SIDE}");
        }
        Ok(Self(value))
    }

    /// The value, from 1 to 16.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl From<sudoku_core::Digit> for Digit {
    fn from(digit: sudoku_core::Digit) -> Self {
        Self(digit.get())
    }
}

impl FromStr for Digit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let radix = if text.len() == 1 { 17 } else { 10 };
        match u8::from_str_radix(text, radix) {
            Ok(value) => Self::new(value),
            Err(_) => refuse!("a digit is a number from 1 to 16, or a letter from A to G"),
        }
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(Board::symbol(self.0, b'.')).fmt(f)
    }
}

/// A kind of deduction. They are ordered from the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// One of Sudoku Explainer's. Boards without ratings have only its singles.
    Known(rating::Technique),
    /// `marks`: a single that shows once some marks have each taken candidates from their cells.
    Marks,
    /// `trial-and-error`: a candidate is assumed, and singles and marks lead to a contradiction.
    Trial,
    /// `search`: nothing else applies, so the solution gives one digit.
    Search,
}

impl From<rating::Technique> for Technique {
    fn from(technique: rating::Technique) -> Self {
        match technique {
            rating::Technique::Search => Self::Search,
            known => Self::Known(known),
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Known(known) => known.name(),
            Self::Marks => "marks",
            Self::Trial => "trial-and-error",
            Self::Search => rating::Technique::Search.name(),
        })
    }
}

/// Digits that break a rule together. It is displayed as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    pub(super) cells: Vec<Cell>,
    pub(super) text: String,
}

impl Clash {
    /// Their cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
