//! Cuts any file into rows of one kind, before anything is taken for a board, an answer or a rank.

mod delimited;
pub(crate) mod json;
mod row;

use std::path::Path;
use std::sync::Arc;

use crate::error::{Fault, ReadError};
use crate::input::{Input, Peek};
use crate::typed::open::typed_rows;
use crate::typed::rows::TypedRows;
use delimited::Delimited;
use json::Json;
pub(crate) use row::{Form, Names, Purpose, Row, Step, Subject};

/// The rows of one file.
pub(crate) struct Rows {
    /// What messages call the file.
    pub(crate) name: String,
    /// The latest row.
    pub(crate) row: Row,
    pub(crate) origin: Origin,
}

pub(crate) enum Origin {
    Text(Box<Text>),
    Typed(Box<TypedRows>),
}

pub(crate) struct Text {
    pub(crate) input: Input,
    purpose: Purpose,
    delimited: Delimited,
    json: Json,
}

impl Rows {
    /// Opens a file, the folder of an HRM split, or standard input if the path is `-`.
    pub(crate) fn open(path: &Path, purpose: Purpose) -> Result<Self, ReadError> {
        let Some(typed) = typed_rows(path, purpose.shape)? else {
            return Ok(Self::of_text(Input::open(path)?, purpose));
        };
        let mut row = Row::new(purpose.shape);
        (row.form, row.names) = (Form::Cut, Arc::from(typed.names.clone()));
        Ok(Self {
            name: path.display().to_string(),
            row,
            origin: Origin::Typed(Box::new(typed)),
        })
    }

    pub(crate) fn of_text(input: Input, purpose: Purpose) -> Self {
        Self {
            name: input.name.clone(),
            row: Row::new(purpose.shape),
            origin: Origin::Text(Box::new(Text {
                input,
                delimited: Delimited::new(purpose.shape),
                json: Json::default(),
                purpose,
            })),
        }
    }

    /// Goes to the next row. Unless it `may_wait`, it reads no more from a pipe or a terminal.
    pub(crate) fn advance(&mut self, may_wait: bool) -> Result<Step, Fault> {
        match &mut self.origin {
            Origin::Typed(typed) => {
                let has_row = typed.read(&mut self.row.fields)?;
                self.row.line = typed.number;
                Ok(if has_row { Step::Row } else { Step::End })
            }
            Origin::Text(text) => loop {
                match text.step(&mut self.row)? {
                    Step::Passed => {}
                    Step::Starved if may_wait || !text.input.may_wait => text.input.refill()?,
                    step => return Ok(step),
                }
            },
        }
    }
}

impl Text {
    /// Whether the unread text starts with a line that may be laid out like the last row.
    #[inline]
    pub(crate) fn is_between_lines(&self) -> bool {
        self.json.is_idle() && self.delimited.is_idle()
    }

    fn step(&mut self, row: &mut Row) -> Result<Step, Fault> {
        let (input, purpose) = (&mut self.input, &self.purpose);
        if self.delimited.release(row) {
            return Ok(Step::Row);
        } else if self.json.is_under_way() {
            return self.json.step(input, row, purpose);
        }
        let (length, is_whole) = match input.peek_line() {
            Peek::Line(length) => (length, true),
            Peek::TooLong => return Err(Fault::too_long(input.line())),
            Peek::Partial if input.buffered().len() < json::TELLING => return Ok(Step::Starved),
            Peek::Partial => (input.buffered().len(), false),
            Peek::End => return self.delimited.finish(purpose),
        };
        let (line, number) = (&input.buffered()[..length], input.line());
        if !self.delimited.is_in_table() && self.json.starts_at(line, number) {
            self.delimited.end_titles();
            return Ok(Step::Passed);
        } else if !is_whole {
            return Ok(Step::Starved);
        }
        // What follows a value on its line is no line of its own.
        let is_rest = number == self.json.ended_on
            && (purpose.is_for_answers() || line.trim_ascii().is_empty());
        if self.json.is_idle() && !is_rest {
            return self.delimited.take(input, length, row, purpose);
        }
        input.skip_line(length);
        Ok(Step::Passed)
    }
}
