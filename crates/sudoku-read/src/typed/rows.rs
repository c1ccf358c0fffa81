//! The rows of a typed file, with their numbers.

use crate::error::Fault;
use crate::fields::Fields;
use crate::limits::MAX_LINE;

/// The fields whose values matter. Any other may be left unread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// All, to be written again.
    All,
    /// These, and any other that is small enough to be a board.
    Likely(Vec<usize>),
    Only(Vec<usize>),
}

/// Adds the next row's values to empty fields. Returns false after the last row.
pub(super) type NextRow = Box<dyn FnMut(&mut Fields, &Need) -> anyhow::Result<bool> + Send>;

/// An array of several values that is no column.
pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) why: String,
    pub(crate) sizes: Vec<u64>,
    /// Whether it has a row for each board, but not of a board's length.
    pub(crate) has_wrong_length: bool,
}

pub(crate) struct TypedRows {
    pub(crate) names: Vec<Vec<u8>>,
    /// The arrays that are no columns, each with its name and the reason.
    pub(crate) unreadable: Vec<(String, String)>,
    /// The same, with those that can't be a dataset's boards but may be a model's answers.
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) need: Need,
    /// How many rows have been asked for, which makes it the latest one's number.
    pub(crate) number: u64,
    next_row: NextRow,
}

impl TypedRows {
    pub(super) fn new(names: Vec<Vec<u8>>, next_row: NextRow) -> Self {
        Self {
            names,
            unreadable: Vec::new(),
            left_out: Vec::new(),
            need: Need::All,
            number: 0,
            next_row,
        }
    }

    /// Puts the next row in `fields`. Returns false after the last.
    pub(crate) fn read(&mut self, fields: &mut Fields) -> Result<bool, Fault> {
        fields.clear();
        self.number += 1;
        match (self.next_row)(fields, &self.need) {
            Err(error) => Err(Fault::fatal(
                self.number,
                format!("can't be read: {error:#}"),
            )),
            Ok(_) if fields.size() > MAX_LINE + 1 && !self.is_survey() => {
                Err(Fault::too_long(self.number))
            }
            Ok(has_row) => Ok(has_row),
        }
    }

    /// Whether the row has fields that may turn out not to be needed, whatever their length.
    fn is_survey(&self) -> bool {
        matches!(self.need, Need::Likely(_))
    }
}
