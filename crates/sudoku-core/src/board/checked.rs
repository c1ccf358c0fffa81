//! Cells and digits from a caller's numbers and texts, which may be wrong.

use core::{num::NonZeroU8, str::FromStr};

use crate::{Cell, Digit, Error, error::refuse};

impl Digit {
    /// The digit with this value, which must be from 1 to 9.
    #[inline]
    pub const fn new(value: u8) -> Result<Self, Error> {
        match NonZeroU8::new(value) {
            Some(digit) if value <= 9 => Ok(Self(digit)),
            _ => Err(Error::InvalidDigit(value)),
        }
    }
}

impl Cell {
    /// The cell at this place in reading order, from 0 to 80.
    #[inline]
    pub const fn new(index: usize) -> Result<Self, Error> {
        if index < 81 {
            Ok(Self::from_index(index))
        } else {
            Err(Error::InvalidCell)
        }
    }

    /// The cell in this row and column, each from 0 to 8.
    #[inline]
    pub const fn at(row: usize, column: usize) -> Result<Self, Error> {
        if row < 9 && column < 9 {
            Ok(Self::from_index(row * 9 + column))
        } else {
            Err(Error::InvalidCell)
        }
    }
}

impl FromStr for Cell {
    type Err = Error;

    /// Reads `r4c7` or `R4C7`, where both numbers count from 1. White space around it is ignored.
    fn from_str(text: &str) -> Result<Self, Error> {
        match *text.trim().to_ascii_lowercase().as_bytes() {
            [b'r', row @ b'1'..=b'9', b'c', column @ b'1'..=b'9'] => {
                Self::at((row - b'1').into(), (column - b'1').into())
            }
            _ => refuse!("a cell is named by its row and column, from r1c1 to r9c9"),
        }
    }
}
