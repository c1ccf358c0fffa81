//! What a finished JSON value amounts to, and how arrays of cells and rows become boards.

use sudoku_core::Puzzle;
use sudoku_support::count;

use crate::cells::{self, Look, MANY_CELLS, ONLY_NINE};

pub(super) enum Value<'a> {
    /// A string or a number that is none of the things below.
    Text(&'a str),
    Cell(u8),
    Row([u8; 9]),
    Board(Puzzle),
    /// The remains of a board, and what is wrong with it.
    Damaged(String),
    /// An array or an object that has no board, and what it has.
    Other(String),
    EmptyArray,
    /// An array or an object whose boards have been handed over.
    Done,
}

impl<'a> Value<'a> {
    pub(super) fn of_text(text: &'a str) -> Self {
        if let &[digit @ b'0'..=b'9'] = text.as_bytes() {
            Self::Cell(digit - b'0')
        } else if let Some(board) = cells::board(text.as_bytes()) {
            Self::Board(board)
        } else if let Some(cell) = cells::lone_cell(text) {
            Self::Cell(cell)
        } else if let Some(row) = cells::exactly(text) {
            Self::Row(row)
        } else if Look::of_text(text.as_bytes()) == Look::Damaged {
            Self::Damaged(cells::why_no_board(text))
        } else {
            Self::Text(text)
        }
    }

    pub(super) fn look(&self) -> Look {
        match self {
            Self::Board(board) => Look::of_board(board),
            Self::Damaged(_) => Look::Damaged,
            _ => Look::Other,
        }
    }

    /// The board, or why this is none.
    pub(super) fn into_board(self) -> Result<Puzzle, String> {
        Err(match self {
            Self::Board(board) => return Ok(board),
            Self::Text(text) => cells::why_no_board(text),
            Self::Damaged(cause) | Self::Other(cause) => cause,
            Self::Cell(0) | Self::EmptyArray => cells::why_no_board(""),
            Self::Cell(_) => "one cell is not a board".to_owned(),
            Self::Row(_) => "one row is not a board".to_owned(),
            Self::Done => "a list of boards is not a board".to_owned(),
        })
    }
}

/// The items of an array that may be a row or a board.
#[derive(Default)]
pub(super) struct Items {
    /// No more than a board's worth.
    digits: Vec<u8>,
    cells: usize,
    rows: usize,
    /// The place, from 1, of the first item that is neither a cell nor a row, and what it is.
    odd: Option<(usize, String)>,
    count: usize,
}

impl Items {
    pub(super) fn push(&mut self, item: Value<'_>) {
        self.count += 1;
        match item {
            Value::Cell(cell) => {
                self.cells += 1;
                self.digits.push(cell);
            }
            Value::Row(row) => {
                self.rows += 1;
                self.digits.extend(row);
            }
            _ if self.odd.is_some() => {}
            Value::Text(text) => {
                let text = crate::error::excerpt(text);
                self.odd = Some((
                    self.count,
                    format!("{text} is not a cell, a row or a board"),
                ));
            }
            other => self.odd = other.into_board().err().map(|cause| (self.count, cause)),
        }
        self.digits.truncate(81);
    }

    pub(super) fn finish(self) -> Value<'static> {
        let Self {
            digits,
            cells,
            rows,
            odd,
            count,
        } = self;
        if let (9, 9, Ok(row)) = (count, cells, digits.as_slice().try_into()) {
            return Value::Row(row);
        }
        if matches!((count, cells, rows), (81, 81, _) | (9, _, 9))
            && let Some(board) = digits
                .try_into()
                .ok()
                .and_then(|digits| Puzzle::new(digits).ok())
        {
            return Value::Board(board);
        }
        let cause = match odd {
            _ if count == 0 => return Value::EmptyArray,
            Some((place, cause)) if rows > 0 => format!("row {place}: {cause}"),
            Some((_, cause)) => cause,
            None if cells == 0 => format!(
                "the board ends after {}, not 9",
                count::of(rows as u64, "row")
            ),
            None if rows > 0 => "an array mixes cells and rows".to_owned(),
            None => format!(
                "an array has {}; {ONLY_NINE}",
                count::of(cells as u64, "cell")
            ),
        };
        if rows > 4 || cells >= MANY_CELLS {
            Value::Damaged(cause)
        } else {
            Value::Other(cause)
        }
    }
}
