//! Where the boards are among a record's fields.

use crate::board::{Cells, FromCells};
use crate::cells::Content;
use crate::fields::Fields;

/// How a table is laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The byte between fields. A space stands for any number of them.
    pub delimiter: u8,
    /// The column names as written.
    pub header: Option<Vec<Vec<u8>>>,
    /// Where the puzzle is.
    pub puzzle: FieldSpan,
    /// Where its solution is.
    pub solution: Option<FieldSpan>,
    /// Where further boards may be.
    pub(crate) others: Vec<FieldSpan>,
    /// The field named `group`.
    pub group: Option<usize>,
    /// The fields of `Options::keep`.
    pub(crate) kept: Vec<Option<usize>>,
    /// The number of fields.
    pub width: usize,
}

/// Where a board is in a record, by fields counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldSpan {
    /// All in this field.
    Field(usize),
    /// A cell to a field, from this one on.
    Cells(usize),
}

impl FieldSpan {
    pub(crate) fn board(self, fields: &Fields) -> Option<Cells> {
        let shape = fields.shape;
        match self {
            Self::Field(index) => match fields.cells(index) {
                Some(cells) => shape.allows(cells).then(|| Cells::from_cells(cells)),
                None => shape.board(fields.get(index)),
            },
            Self::Cells(first) if first + shape.cells() > fields.len() => None,
            Self::Cells(first) => {
                let cell = |index| match fields.get(index) {
                    &[byte] if byte.is_ascii_digit() => shape.cell(byte.into()),
                    _ => shape.lone_cell(&fields.text(index)),
                };
                Cells::collect((first..first + shape.cells()).map(cell))
            }
        }
    }

    pub(crate) fn content(self, fields: &Fields) -> Content {
        match self {
            Self::Field(index) if fields.cells(index).is_none() => {
                fields.shape.content(fields.get(index))
            }
            _ => self
                .board(fields)
                .as_deref()
                .map_or(Content::Damaged, Content::of_board),
        }
    }
}
