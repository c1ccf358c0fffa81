//! A value as a file or a caller has it, before it is taken for a board.

use std::borrow::Cow;

use sudoku_sizes::{Fpuzzle, Size};

use crate::board::{Cells, are_cells};
use crate::embedded::fpuzzle_within;
use crate::fpuzzles::{check_size, fpuzzle_in};
use crate::grammar::question::Exchange;
use crate::grammar::{alphabet, bare, causes};

/// What stands for a number that can't be a cell of any board.
pub(crate) const NO_CELL: u8 = u8::MAX;

/// The content of a field, or the value of a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldValue {
    /// Text, which is empty for a null. A single number, and an array or object of JSON, are here
    /// as they are written.
    Text(String),
    /// An array, with 0 for a blank and 255 for what is no small whole number.
    Numbers(Cells),
}

impl FieldValue {
    /// A row of numbers of any type, in which 0, −1 and NaN are blanks. A row of only NaN is a null.
    /// One with zeros beside other blanks is spelled out, since its digits may start at 0.
    pub fn of_numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        let numbers = Vec::from_iter(numbers);
        if numbers.iter().all(|number| number.is_nan()) {
            Self::Text(String::new())
        } else if numbers.contains(&0.0) && numbers.iter().any(|&it| it.is_nan() || it == -1.0) {
            Self::Text(
                format!("{numbers:?}")
                    .replace(".0,", ",")
                    .replace(".0]", "]"),
            )
        } else {
            Self::Numbers(numbers.into_iter().map(cell_of_number).collect())
        }
    }

    /// The value as text. An array is written as in JSON.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Numbers(cells) => format!("{:?}", &cells[..]).into(),
        }
    }

    /// The whole puzzle, at the size that it states, if this is or holds f-puzzles' JSON or a link.
    pub fn fpuzzle(&self) -> Option<Result<Fpuzzle, String>> {
        match self {
            Self::Text(text) => fpuzzle_in(text).or_else(|| fpuzzle_within(text)),
            Self::Numbers(_) => None,
        }
    }

    /// Like [`Self::fpuzzle`], but any other size is an error.
    pub fn fpuzzle_of_size(&self, size: Size) -> Option<Result<Fpuzzle, String>> {
        Some((self.fpuzzle()?).and_then(|read| check_size(&read, size).map(|()| read)))
    }

    /// The board that this is, or the puzzle within its text. A variant is an error, since its cells
    /// are not all of it. The error is the reader's cause.
    pub fn board(&self, size: Size) -> Result<Cells, String> {
        if let Some(read) = self.fpuzzle_of_size(size).transpose()? {
            let is_classic = read.rules.is_classic();
            return (is_classic.then(|| Cells::from_cells(read.clues.cells())))
                .ok_or_else(|| "this is a variant, and only classic boards will do here".into());
        }
        match self {
            Self::Text(text) => match bare::board(text.as_bytes(), size) {
                Some(board) => Ok(board),
                None => Ok(Exchange::read(text, None, size)?.puzzle),
            },
            Self::Numbers(cells) if cells.len() != size.cells() => {
                Err(causes::wrong_length(cells.len(), size))
            }
            Self::Numbers(cells) => match cells.iter().position(|&it| !are_cells(&[it], size)) {
                Some(at) => Err(format!("cell {} is neither a digit nor a blank", at + 1)),
                None => Ok(cells.clone()),
            },
        }
    }

    /// Its numbers, if it is an array, or text that lists a board's worth and nothing else.
    ///
    /// They may be digits or an HRM trainer's tokens, which only a whole file can show.
    pub fn numbers(&self, size: Size) -> Option<Cells> {
        match self {
            Self::Numbers(numbers) => Some(numbers.clone()),
            Self::Text(text) if text.len() + 1 < 2 * size.cells() => None,
            Self::Text(text) => {
                let words = alphabet::words(text).map(|word| word.parse().ok().map(cell_of_number));
                alphabet::exactly(size.cells(), words)
            }
        }
    }
}

pub(crate) fn cell_of_number(number: f64) -> u8 {
    match number {
        _ if number.is_nan() || number == -1.0 => 0,
        _ if f64::from(number as u8) == number => number as u8,
        _ => NO_CELL,
    }
}
