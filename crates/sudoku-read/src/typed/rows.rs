//! The rows of a typed file, with their numbers.

use crate::error::Fault;
use crate::fields::Fields;
use crate::limits::MAX_LINE;

/// Adds the next row's values to empty fields. Returns false after the last row.
pub(super) type NextRow = Box<dyn FnMut(&mut Fields) -> anyhow::Result<bool> + Send>;

pub(crate) struct TypedRows {
    pub(crate) names: Vec<Vec<u8>>,
    /// How many rows have been asked for, which makes it the latest one's number.
    pub(crate) number: u64,
    pub(super) next_row: NextRow,
}

impl TypedRows {
    /// Puts the next row in `fields`. Returns false after the last.
    pub(crate) fn read(&mut self, fields: &mut Fields) -> Result<bool, Fault> {
        fields.clear();
        self.number += 1;
        match (self.next_row)(fields) {
            Err(error) => Err(Fault::fatal(
                self.number,
                format!("can't be read: {error:#}"),
            )),
            Ok(_) if fields.size() > MAX_LINE + 1 => Err(Fault::too_long(self.number)),
            Ok(has_row) => Ok(has_row),
        }
    }
}
