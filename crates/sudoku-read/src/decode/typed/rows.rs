//! The rows of a typed file.

use std::fs::File;
use std::ops::Range;

use sudoku_sizes::Size;

use crate::error::{ReadError, fatal, too_long};
use crate::limits::MAX_LINE;
use crate::names;
use crate::row::{LeftOut, Row};

/// Stands for a value that wasn't unpacked. Like an image, it is no text.
pub(super) const UNREAD: &[u8] = b"\xff";

/// The fields whose values matter. Any other may be left unread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// All, to be written again.
    All,
    /// These, and any other that is small enough to be a board.
    Likely(Vec<usize>),
    Only(Vec<usize>),
}

/// Consecutive ranges of a typed file's rows, or of a text's bytes.
pub(crate) type Stretches = Box<dyn Iterator<Item = Range<u64>> + Send>;

pub(crate) trait Source: Send {
    /// Adds the next row's values to an empty row. Returns false after the last.
    fn push_row(&mut self, fields: &mut Row, need: &Need) -> anyhow::Result<bool>;

    /// The rows after the latest, if they can be read apart from the same `file`. Only then are the
    /// other two called.
    fn stretches(&self, _file: File) -> Option<Stretches> {
        None
    }

    fn fork(&self, _file: File) -> Box<dyn Source> {
        unreachable!("it has no stretches")
    }

    /// Goes to the first of these rows. None after them will be asked for.
    fn go_to(&mut self, _rows: Range<u64>) {}
}

impl<F: FnMut(&mut Row, &Need) -> anyhow::Result<bool> + Send> Source for F {
    fn push_row(&mut self, fields: &mut Row, need: &Need) -> anyhow::Result<bool> {
        self(fields, need)
    }
}

/// A file's rows, the names of their fields, and the arrays that are none.
pub(crate) type Table = (TypedRows, Vec<Vec<u8>>, Vec<LeftOut>);

pub(crate) struct TypedRows {
    pub(crate) need: Need,
    pub(crate) source: Box<dyn Source>,
}

impl TypedRows {
    pub(super) fn new(source: Box<dyn Source>) -> Self {
        let need = Need::All;
        Self { need, source }
    }

    pub(crate) fn fork(&self, file: File) -> Self {
        let (need, source) = (self.need.clone(), self.source.fork(file));
        Self { need, source }
    }

    /// Goes to the next row. Returns false after the last.
    pub(crate) fn read(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        row.start(row.form, row.line + 1);
        // A field that is only likely may turn out not to be needed, whatever its length.
        let is_survey = matches!(self.need, Need::Likely(_));
        match self.source.push_row(row, &self.need) {
            Err(error) => Err(fatal(row.line, format!("can't be read: {error:#}"))),
            Ok(_) if row.bytes() > MAX_LINE && !is_survey => {
                Err(too_long(row.line, "the row", MAX_LINE))
            }
            Ok(has_row) => Ok(has_row),
        }
    }
}

/// Whether an array that can't be read could be a dataset's boards, and not its settings.
pub(crate) fn may_be_boards(array: &LeftOut, size: Size) -> bool {
    let row = (array.sizes.iter().skip(1)).fold(1, |all, &size| size.saturating_mul(all));
    row >= size.side() as u64 || names::is_board(&names::plain(&array.name))
}
