//! The rows of a typed file.

use sudoku_sizes::Size;

use crate::error::{ReadError, fatal, too_long};
use crate::limits::MAX_LINE;
use crate::names;
use crate::row::{LeftOut, Row};

/// The fields whose values matter. Any other may be left unread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// All, to be written again.
    All,
    /// These, and any other that is small enough to be a board.
    Likely(Vec<usize>),
    Only(Vec<usize>),
}

/// Adds the next row's values to an empty row. Returns false after the last.
type NextRow = Box<dyn FnMut(&mut Row, &Need) -> anyhow::Result<bool> + Send>;

/// A file's rows, the names of their fields, and the arrays that are none.
pub(crate) type Table = (TypedRows, Vec<Vec<u8>>, Vec<LeftOut>);

pub(crate) struct TypedRows {
    pub(crate) need: Need,
    next_row: NextRow,
}

impl TypedRows {
    pub(super) fn new(next_row: NextRow) -> Self {
        let need = Need::All;
        Self { need, next_row }
    }

    /// Goes to the next row. Returns false after the last.
    pub(crate) fn read(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        row.start(row.form, row.line + 1);
        // A field that is only likely may turn out not to be needed, whatever its length.
        let is_survey = matches!(self.need, Need::Likely(_));
        match (self.next_row)(row, &self.need) {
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
