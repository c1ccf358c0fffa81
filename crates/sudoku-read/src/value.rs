//! A value as a file or a caller has it, before it is taken for a board.

use std::borrow::Cow;

use sudoku_sizes::Size;

use crate::board::{Cells, Shape};
use crate::grammar::cells::is_spacer;
use crate::grammar::prose::Exchange;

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
    pub fn of_numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut is_null = true;
        let numbers = numbers.into_iter().inspect(|n| is_null &= n.is_nan());
        let cells = Cells(numbers.map(cell_of_number).collect());
        match is_null {
            true => Self::Text(String::new()),
            false => Self::Numbers(cells),
        }
    }

    /// The value as text. An array is written as in JSON.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Numbers(cells) => format!("{:?}", &cells[..]).into(),
        }
    }

    /// The board that this is, or the puzzle within its text. The error is the reader's cause.
    pub fn board(&self, size: impl Into<Shape>) -> Result<Cells, String> {
        let shape = size.into();
        match self {
            Self::Text(text) => match shape.board(text.as_bytes()) {
                Some(board) => Ok(board),
                None => Ok(Exchange::read(text, None, shape)?.puzzle),
            },
            Self::Numbers(cells) => board_of_numbers(cells, shape),
        }
    }

    /// Its numbers, if it is an array, or text that lists a board's worth and nothing else.
    ///
    /// They may be digits or an HRM trainer's tokens, which only a whole file can show.
    pub fn numbers(&self, size: impl Into<Shape>) -> Option<Cells> {
        let shape = size.into();
        match self {
            Self::Numbers(numbers) => Some(numbers.clone()),
            Self::Text(text) => listed_numbers(text, shape),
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

pub(crate) fn board_of_numbers(cells: &[u8], shape: Shape) -> Result<Cells, String> {
    if cells.len() != shape.cells() {
        let count = sudoku_support::count::of(cells.len() as u64, "cell");
        let is_a_size = Size::ALL.iter().any(|size| size.cells() == cells.len());
        let remedy = is_a_size.then(|| shape.other_size(cells.len().isqrt()));
        Err(format!(
            "the board has {count}, not {}{}",
            shape.cells(),
            remedy.unwrap_or_default()
        ))
    } else if shape.allows(cells) {
        Ok(Cells::from_cells(cells))
    } else {
        let good = cells.iter().take_while(|&&cell| shape.allows(&[cell]));
        let place = good.count() + 1;
        Err(format!("cell {place} is neither a digit nor a blank"))
    }
}

/// A board's worth of numbers that are written apart, with nothing else.
fn listed_numbers(text: &str, shape: Shape) -> Option<Cells> {
    (text.len() + 1 >= 2 * shape.cells()).then_some(())?;
    let words = text.split(is_spacer).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse().ok().map(cell_of_number));
    Cells::collect(numbers.take(shape.cells() + 1)).filter(|cells| cells.len() == shape.cells())
}
