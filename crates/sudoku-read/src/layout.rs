//! Where the boards are among a row's fields.

use std::borrow::Cow;
use std::ops::Range;

use crate::board::{Cells, are_cells};
use crate::grammar::bare;
use crate::grammar::content::Content;
use crate::row::Row;
use crate::signs::Sign;

/// How a table is laid out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The byte between fields. A space stands for any number of them.
    pub delimiter: u8,
    /// The column names as written.
    pub header: Option<Vec<Vec<u8>>>,
    /// Where the puzzle is.
    pub puzzle: FieldSpan,
    /// Where its solution is.
    pub solution: Option<FieldSpan>,
    /// The field named `group`.
    pub group: Option<usize>,
    /// The number of fields.
    pub width: usize,
    /// What may show that a row's puzzle is more than its cells.
    pub(crate) signs: Vec<Sign>,
    /// Where the givens of such a puzzle are repeated.
    pub(crate) givens: Option<FieldSpan>,
    /// Whether the user chose another column, which counts unless the puzzle is a variant.
    pub(crate) is_chosen: bool,
    /// Where further boards may be.
    pub(crate) others: Vec<FieldSpan>,
    /// Where ones may mark the clues, among a player's entries.
    pub(crate) mask: Option<FieldSpan>,
    /// The fields of `Options::keep`.
    pub(crate) kept: Vec<Option<usize>>,
    /// Whether the puzzle's column holds answers, as when it was chosen by name or is the only one.
    pub(crate) reads_answers: bool,
    /// Whether the solution's column may hold a reply in words alone.
    pub(crate) has_replies: bool,
    /// Where a puzzle may yet show, if full boards were taken only because the first row had none.
    pub(crate) doubts: Option<Vec<FieldSpan>>,
    /// What follows the cause of an error in the puzzle's column.
    pub(crate) advice: String,
}

impl Layout {
    /// That of fields without a header, of which the first is the puzzle.
    pub(crate) fn of_width(width: usize) -> Self {
        Self {
            delimiter: b',',
            width,
            ..Self::default()
        }
    }
}

/// Where a board is in a record, by fields counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldSpan {
    /// All in this field.
    Field(usize),
    /// A cell to a field, from this one on.
    Cells(usize),
}

impl Default for FieldSpan {
    fn default() -> Self {
        Self::Field(0)
    }
}

impl FieldSpan {
    pub(crate) fn fields(self, row: &Row) -> Range<usize> {
        match self {
            Self::Field(at) => at..at + 1,
            Self::Cells(first) => first..first + row.size.cells(),
        }
    }

    pub(crate) fn board(self, row: &Row) -> Option<Cells> {
        let Self::Field(at) = self else {
            // Nearly always, each field is one digit.
            let marks = row.single_bytes(self.fields(row));
            let quick = marks.and_then(|marks| bare::compact(marks, row.size));
            return quick.or_else(|| self.cells(row)?.ok());
        };
        match row.cells(at) {
            Some(cells) => are_cells(cells, row.size).then(|| Cells::from_cells(cells)),
            None => bare::board(row.get(at), row.size),
        }
    }

    /// What fields of a cell each spell.
    pub(crate) fn cells(self, row: &Row) -> Option<Result<Cells, String>> {
        let fields = self.fields(row).take_while(|&at| at < row.len());
        bare::of_fields(&Vec::from_iter(fields.map(|at| row.text(at))), row.size)
    }

    /// Its text, unless it is an array or many fields.
    pub(crate) fn text(self, row: &Row) -> Option<Cow<'_, str>> {
        match self {
            Self::Field(at) if row.cells(at).is_none() => Some(row.text(at)),
            _ => None,
        }
    }

    pub(crate) fn content(self, row: &Row) -> Content {
        match (self, row.names.plain.is_empty()) {
            (Self::Field(at), true) => Content::of(row.get(at), row.size),
            (Self::Field(at), _) if row.cells(at).is_none() => {
                Content::of_named(row.get(at), row.size)
            }
            _ => (self.board(row).as_ref()).map_or(Content::Damaged, Content::of_board),
        }
    }
}
