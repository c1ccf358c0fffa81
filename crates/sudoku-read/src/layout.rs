//! Where the boards are among a record's fields.

use std::borrow::Cow;
use std::ops::Range;

use crate::board::Cells;
use crate::error::excerpt;
use crate::fields::Fields;
use crate::grammar::causes::MISSING_BOARD;
use crate::grammar::cells::Content;
use crate::grammar::prose;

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
    /// Whether the puzzle's column holds answers, as when it was chosen by name or is the only one.
    pub(crate) reads_answers: bool,
    /// Whether full boards were taken only because the first row showed no puzzle.
    pub(crate) is_tentative: bool,
    /// What follows the cause of an error in the puzzle's column.
    pub(crate) advice: String,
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
                // Nearly always, each field is one digit.
                let marks = fields.single_bytes(first..first + shape.cells());
                if let Some(board) = marks.and_then(|marks| shape.compact_board(marks)) {
                    return Some(board);
                }
                let texts = self.fields(fields).map(|index| fields.text(index));
                shape.board_of_fields(texts)?.ok()
            }
        }
    }

    /// The fields that it takes up.
    pub(crate) fn fields(self, fields: &Fields) -> Range<usize> {
        match self {
            Self::Field(index) => index..index + 1,
            Self::Cells(first) => first..first + fields.shape.cells(),
        }
    }

    pub(crate) fn content(self, fields: &Fields, is_named: bool) -> Content {
        match self {
            Self::Field(index) if fields.cells(index).is_none() && is_named => {
                prose::content(fields.get(index), fields.shape)
            }
            Self::Field(index) if fields.cells(index).is_none() => {
                fields.shape.content(fields.get(index))
            }
            _ => self
                .board(fields)
                .as_deref()
                .map_or(Content::Damaged, Content::of_board),
        }
    }

    /// Its text, unless it is an array or many fields.
    pub(crate) fn text(self, fields: &Fields) -> Option<Cow<'_, str>> {
        match self {
            Self::Field(index) if fields.cells(index).is_none() => Some(fields.text(index)),
            _ => None,
        }
    }

    pub(crate) fn bad_cell(self, fields: &Fields) -> Option<usize> {
        (self.fields(fields)).find(|&index| fields.shape.lone_cell(&fields.text(index)).is_none())
    }

    /// Why an array, or fields of a cell each, are no board.
    pub(crate) fn why_no_cells(self, fields: &Fields) -> String {
        let span = self.fields(fields);
        let texts = span.clone().map(|index| fields.text(index));
        if let Some(Err(cause)) = fields.shape.board_of_fields(texts) {
            return cause;
        }
        match (self, self.bad_cell(fields)) {
            (Self::Field(index), _) => {
                (fields.value(index).board(fields.shape).err()).unwrap_or_default()
            }
            (_, Some(index)) => format!("{} is not a cell", excerpt(&fields.text(index))),
            _ if span.end <= fields.len() => MISSING_BOARD.to_owned(),
            _ => {
                let count = fields.len().saturating_sub(span.start);
                format!("the board has {count} cells, not {}", span.len())
            }
        }
    }
}
