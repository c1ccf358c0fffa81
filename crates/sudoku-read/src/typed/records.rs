//! Makes a record, or an error, of each row of a typed file.

use std::sync::Arc;

use super::rows::TypedRows;
use crate::board::FromCells;
use crate::error::Fault;
use crate::fields::Fields;
use crate::layout::{FieldSpan, Layout};
use crate::record::{Batch, Options, Record};
use crate::survey;

pub(crate) struct TypedRecords {
    rows: TypedRows,
    fields: Fields,
    options: Options,
    layout: Option<Arc<Layout>>,
}

impl TypedRecords {
    pub(crate) fn new(rows: TypedRows, options: &Options) -> Self {
        Self {
            rows,
            fields: Fields::new(options.shape),
            options: options.clone(),
            layout: None,
        }
    }

    /// The next row's record, or `None` after the last row.
    pub(crate) fn read(&mut self) -> Result<Option<Record>, Fault> {
        let has_row = self.rows.read(&mut self.fields)?;
        has_row.then(|| self.record()).transpose()
    }

    /// Adds the next row's puzzle to `batch`. Returns false after the last row.
    pub(crate) fn read_into<B: FromCells>(&mut self, batch: &mut Batch<B>) -> Result<bool, Fault> {
        if !self.rows.read(&mut self.fields)? {
            return Ok(false);
        }
        // An array's cells need no record around them.
        if let Some(FieldSpan::Field(index)) = self.layout.as_ref().map(|layout| layout.puzzle)
            && let Some(cells) = self.fields.cells(index)
            && self.fields.shape.allows(cells)
        {
            batch.push(B::from_cells(cells), self.rows.number);
        } else {
            batch.push(B::from_cells(&self.record()?.puzzle), self.rows.number);
        }
        Ok(true)
    }

    fn record(&mut self) -> Result<Record, Fault> {
        let (names, number) = (self.rows.names.as_slice(), self.rows.number);
        let layout = match &mut self.layout {
            Some(layout) => layout,
            unknown => {
                // One column under an unusual name is a list of bare boards.
                let is_table = names.len() > 1 || survey::names_boards(names, &self.options);
                let header = is_table.then_some(names);
                unknown.insert(Layout::new(
                    b',',
                    header,
                    &self.fields,
                    number,
                    &self.options,
                )?)
            }
        };
        if self.fields.used() == 0 {
            return Err(Fault::damaged(number, "the board is missing"));
        }
        layout.record(&self.fields, number, self.options.detail)
    }
}
