//! What a finished JSON value amounts to, and how arrays of cells and rows become boards.

use sudoku_support::count;
use sudoku_support::spelling::option;

use crate::board::{Cells, Shape};
use crate::causes::{FROM_ZERO, MISSING_BOARD};
use crate::cells::Content;
use crate::prose;

pub(super) enum Value<'a> {
    /// A string or a number that is none of the things below.
    Text(&'a str),
    Cell(u8),
    Null,
    Row(Cells),
    NullRow,
    Board(Cells),
    /// The remains of a board, and what is wrong with it.
    Damaged(String),
    /// An array or an object that has no board, and what it has.
    Other(String),
    /// A long array of something else.
    Opaque(String),
    EmptyArray,
    /// An array or an object whose boards have been handed over.
    Done,
}

impl<'a> Value<'a> {
    pub(super) fn of_text(text: &'a str, shape: Shape) -> Self {
        if let &[digit @ b'0'..=b'9'] = text.as_bytes()
            && shape.allows(&[digit - b'0'])
        {
            Self::Cell(digit - b'0')
        } else if let Some(board) = shape.board(text.as_bytes()) {
            match shape.counts_from_zero(text, &board) {
                true => Self::Damaged(FROM_ZERO.to_owned()),
                false => Self::Board(board),
            }
        } else if let Some(cell) = shape.lone_cell(text) {
            Self::Cell(cell)
        } else if let Some(row) = shape.exactly(text, shape.side()) {
            match shape.counts_from_zero(text, &row) {
                true => Self::Other(FROM_ZERO.to_owned()),
                false => Self::Row(row),
            }
        } else if shape.content(text.as_bytes()) == Content::Damaged
            && prose::content(text.as_bytes(), shape) != Content::Prose
        {
            Self::Damaged(shape.why_no_board(text))
        } else {
            Self::Text(text)
        }
    }

    pub(super) fn content(&self) -> Content {
        match self {
            Self::Board(board) => Content::of_board(board),
            Self::Damaged(_) => Content::Damaged,
            Self::Opaque(_) => Content::Opaque,
            Self::Null => Content::Missing,
            _ => Content::Other,
        }
    }

    /// The board, or why this is none.
    pub(super) fn into_board(self, shape: Shape) -> Result<Cells, String> {
        Err(match self {
            Self::Board(board) => return Ok(board),
            Self::Text(text) => shape.why_no_board(text),
            Self::Damaged(cause) | Self::Other(cause) | Self::Opaque(cause) => cause,
            Self::Cell(0) | Self::Null | Self::EmptyArray => MISSING_BOARD.to_owned(),
            Self::Cell(_) => "one cell is not a board".to_owned(),
            Self::Row(_) | Self::NullRow => "one row is not a board".to_owned(),
            Self::Done => "a list of boards is not a board".to_owned(),
        })
    }
}

/// The items of an array that may be a row or a board.
#[derive(Default)]
pub(super) struct Items {
    /// No more than a board's worth.
    digits: Cells,
    cells: usize,
    rows: usize,
    /// The place, from 1, of the first item that is neither a cell nor a row, and what it is.
    odd: Option<(usize, String)>,
    pub(super) count: usize,
    nulls: usize,
    /// The only item, if that is a board.
    pub(super) lone_board: Option<Cells>,
}

impl Items {
    pub(super) fn push(&mut self, item: Value<'_>, shape: Shape) {
        self.count += 1;
        self.lone_board = None;
        match item {
            Value::Board(board) if self.count == 1 => self.lone_board = Some(board),
            Value::Null => {
                self.nulls += 1;
                self.cells += 1;
                self.digits.0.push(0);
            }
            Value::NullRow => {
                self.nulls += 1;
                self.rows += 1;
                self.digits.0.extend(std::iter::repeat_n(0, shape.side()));
            }
            Value::Cell(cell) => {
                self.cells += 1;
                self.digits.0.push(cell);
            }
            Value::Row(row) => {
                self.rows += 1;
                self.digits.0.extend_from_slice(&row);
            }
            _ if self.odd.is_some() => {}
            Value::Text(text) => {
                let text = crate::error::excerpt(text);
                self.odd = Some((
                    self.count,
                    format!("{text} is not a cell, a row or a board"),
                ));
            }
            other => {
                self.odd = other
                    .into_board(shape)
                    .err()
                    .map(|cause| (self.count, cause))
            }
        }
        self.digits.0.truncate(shape.cells());
    }

    /// What is wrong with these items, now that they turn out to stand among boards.
    pub(super) fn why_no_boards(self, shape: Shape) -> String {
        let cause = (self.nulls < self.count).then(|| self.finish(shape).into_board(shape).err());
        cause.flatten().unwrap_or_else(|| MISSING_BOARD.to_owned())
    }

    pub(super) fn finish(self, shape: Shape) -> Value<'static> {
        let Self {
            digits,
            cells,
            rows,
            odd,
            count,
            nulls,
            ..
        } = self;
        let side = shape.side();
        if (count, cells) == (side, side) {
            return if nulls == side {
                Value::NullRow
            } else {
                Value::Row(digits)
            };
        } else if (count, cells) == (shape.cells(), shape.cells()) || (count, rows) == (side, side)
        {
            return match nulls == count {
                true => Value::Damaged(MISSING_BOARD.to_owned()),
                false => Value::Board(digits),
            };
        }
        let cause = match odd {
            _ if count == 0 => return Value::EmptyArray,
            Some((place, cause)) if rows > 0 => format!("row {place}: {cause}"),
            Some((_, cause)) => cause,
            None if cells == 0 => format!(
                "the board ends after {}, not {side}",
                count::of(rows as u64, "row")
            ),
            None if rows > 0 => "an array mixes cells and rows".to_owned(),
            None => format!(
                "an array has {}, so it is no {shape} board; {} names another size",
                count::of(cells as u64, "cell"),
                option("size")
            ),
        };
        if rows > side / 2 || cells >= shape.many_cells() {
            Value::Damaged(cause)
        } else if count >= side && cells + rows < count {
            Value::Opaque(cause)
        } else {
            Value::Other(cause)
        }
    }
}
