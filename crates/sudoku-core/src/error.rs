//! The error type of this crate, and of sudoku-sizes and sudoku-dataset.

use alloc::string::String;
use core::fmt;

use crate::parts::{Candidate, Cell, Clash};

/// Why there is no answer. Fields count from 0; messages count lines and cells from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A number that is not from 1 to 9 was given as a digit.
    InvalidDigit(u8),
    /// A position lies outside the board.
    InvalidCell,
    /// A board's text has this character, which is neither a digit nor a blank.
    InvalidCharacter(char),
    /// A board's text has this many cells instead of 81.
    WrongLength(usize),
    /// A grid has a blank in this cell.
    Incomplete(Cell),
    /// Two cells of a row, column or box hold the same digit.
    Clash(Clash),
    /// A puzzle that must have exactly one solution has none.
    NoSolution,
    /// A puzzle that must have exactly one solution has more.
    SeveralSolutions,
    /// A search on a board of another size reached its limit of work, so the answer is unknown.
    GaveUp,
    /// A candidate that was ruled out belongs to the solution.
    WronglyRuledOut(Candidate),
    /// A move in a [`Game`](crate::game::Game) would change this cell, which holds a given.
    Given(Cell),
    /// A row lies past the end of a stream, which has this many.
    PastEndOfStream(u64),
    /// A filtered row or its attempt is past the limits that [`Stream`](crate::Stream) states.
    /// The name has nothing to do with pencil marks.
    NoSuchCandidate,
    /// Any other value is wrong, or a request is impossible or out of practical reach. The text
    /// says why, and what can be had. A later release may accept more requests, but never fewer.
    Refused(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidDigit(value) => write!(f, "{value} is not a digit from 1 to 9"),
            Self::InvalidCell => f.write_str("the cell lies outside the 9×9 board"),
            Self::InvalidCharacter(found) => {
                write!(f, "{found:?} is neither a digit nor a blank ('.' or '0')")
            }
            Self::WrongLength(cells) => write!(f, "a board has 81 cells, but this has {cells}"),
            Self::Incomplete(cell) => write!(f, "not a complete grid: {cell} is blank"),
            Self::Clash(clash) => clash.fmt(f),
            Self::NoSolution => f.write_str("the puzzle has no solution"),
            Self::SeveralSolutions => f.write_str("the puzzle has more than one solution"),
            Self::GaveUp => f.write_str("the search gave up at its limit of work"),
            Self::WronglyRuledOut(Candidate { cell, digit }) => {
                write!(f, "{digit} was wrongly ruled out of {cell}")
            }
            Self::Given(cell) => write!(f, "{cell} holds a given, which can't be changed"),
            Self::PastEndOfStream(rows) => write!(f, "the stream has only {rows} rows"),
            Self::NoSuchCandidate => f.write_str("a filtered stream has no such row or attempt"),
            Self::Refused(reason) => f.write_str(reason),
        }
    }
}

impl core::error::Error for Error {}

/// Returns an [`Error::Refused`] with this message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::Error::Refused(alloc::format!($($message)+)))
    };
}
pub(crate) use refuse;
