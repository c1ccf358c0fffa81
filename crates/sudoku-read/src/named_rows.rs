//! A table whose names and rows come ready cut, so that every row is a record or an error.

use std::sync::Arc;

use crate::causes::MISSING_BOARD;
use crate::cells::Content;
use crate::error::Fault;
use crate::fields::Fields;
use crate::layout::Layout;
use crate::record::{Options, Record};
use crate::survey;

pub(crate) struct NamedRows {
    names: Vec<Vec<u8>>,
    /// The latest row.
    pub(crate) fields: Fields,
    pub(crate) options: Options,
    pub(crate) layout: Option<Arc<Layout>>,
}

impl NamedRows {
    pub(crate) fn new(names: Vec<Vec<u8>>, options: &Options) -> Self {
        Self {
            names,
            fields: Fields::new(options.shape()),
            options: options.clone(),
            layout: None,
        }
    }

    /// The record in `fields`, which messages will place at `number`.
    pub(crate) fn record(&mut self, number: u64) -> Result<Record, Fault> {
        let layout = match &mut self.layout {
            Some(layout) => layout,
            unknown => {
                let layout =
                    Layout::new(b',', Some(&self.names), &self.fields, number, &self.options);
                let mut layout = layout?;
                // One column of boards under an unusual name is a list of bare boards.
                let is_prose = layout.puzzle.content(&self.fields, true) == Content::Prose;
                if self.names.len() == 1
                    && !is_prose
                    && !survey::names_boards(&self.names, &self.options)
                {
                    Arc::make_mut(&mut layout).header = None;
                }
                unknown.insert(layout)
            }
        };
        if self.fields.used() == 0 {
            return Err(Fault::damaged(number, MISSING_BOARD));
        }
        layout.record(&self.fields, number, self.options.detail)
    }
}
