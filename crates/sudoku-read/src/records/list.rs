//! Records of a line each without a header, from a bare board to a row of CSV. Each shows its own layout.

use std::sync::Arc;

use sudoku_support::spelling::option;

use crate::board::Shape;
use crate::decode::{Form, Row};
use crate::error::Fault;
use crate::grammar::cells::{self, Content};
use crate::layout::{FieldSpan, Layout};
use crate::record::{Options, Record};
use crate::roles::{columns, survey};

const SEVERAL_BOARDS: &str =
    "the line holds several boards; give each a line of its own, or choose one with ";

pub(crate) struct List {
    row: Row,
    /// That of the last record.
    pub(crate) layout: Option<Arc<Layout>>,
}

impl List {
    pub(crate) fn new(shape: Shape) -> Self {
        let (row, layout) = (Row::new(shape), None);
        Self { row, layout }
    }

    fn split(&mut self, line: &[u8], number: u64, delimiter: u8) -> bool {
        (self.row.line, self.row.form) = (number, Form::Delimited(delimiter));
        self.row.fields.split(line, delimiter)
    }

    /// The record on a line that is laid out like the last one and whole.
    pub(crate) fn read_alike(
        &mut self,
        line: &[u8],
        number: u64,
        options: &Options,
    ) -> Option<Record> {
        self.split(line, number, self.layout.as_ref()?.delimiter)
            .then_some(())?;
        let (layout, fields) = (self.layout.as_ref()?, &self.row.fields);
        // Another long field may be the real puzzle.
        let is_expected = |index| {
            fields.get(index).len() < options.shape().many_cells()
                || [Some(layout.puzzle), layout.solution].contains(&Some(FieldSpan::Field(index)))
        };
        // A spreadsheet's empty row is no board of 81 blanks.
        (fields.len() == layout.width && fields.used() > 0 && (0..layout.width).all(is_expected))
            .then_some(())?;
        layout.record(&self.row, options.detail).ok()
    }

    /// The record on a line, whole or damaged, unless it doesn't look like one.
    pub(crate) fn read(
        &mut self,
        line: &[u8],
        number: u64,
        options: &Options,
    ) -> Option<Result<Record, Fault>> {
        let delimiter = survey::find_delimiter(line, &mut self.row.fields)?;
        self.split(line, number, delimiter);
        Some(self.lay_out(options))
    }

    fn lay_out(&mut self, options: &Options) -> Result<Record, Fault> {
        let (layout, fields) = (Layout::new(&self.row, options)?, &self.row.fields);
        let record = layout.record(&self.row, options.detail)?;
        let had_solution = (self.layout.as_ref()).is_some_and(|old| old.solution.is_some());
        let follows_hole = layout.width == 2 && cells::is_missing(&fields.text(0));
        let is_guessed = options.column.is_none();
        if is_guessed
            && Content::of_board(&record.puzzle) == Content::Full
            && (had_solution || follows_hole)
        {
            return Err(Fault::damaged(record.line, columns::ONLY_SOLUTION));
        } else if is_guessed && survey::has_second_record(fields, &record.puzzle) {
            return Err(Fault::damaged(
                record.line,
                SEVERAL_BOARDS.to_owned() + &option("column"),
            ));
        }
        self.layout = Some(layout);
        Ok(record)
    }
}
