//! The one reader of boards. `docs/input.md` says what it accepts.
//!
//! This crate is internal, and may change in any release.
//!
//! ```text
//!                                        ┌─ fast    lines shaped like the one before
//! file ─► unpack, decode ─► input ─► ────┼─ json    values that start with [ or {
//!                           (a buffer)   └─ text ─┬─ table   one record a line
//!                                                 └─ block   nine rows a board
//! ```
//!
//! No parser reads on its own: each takes what is buffered and keeps its place. So the reader can
//! hand over every finished board before it waits for more input.

mod binary;
mod block;
mod cells;
mod columns;
mod error;
mod fast;
mod fields;
pub mod hrm;
mod input;
mod json;
mod layout;
mod line;
mod ranks;
mod record;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;
use std::path::Path;

pub use binary::files_in;
use error::Fault;
pub use error::ReadError;
use input::{Input, Peek};
use json::Json;
pub use layout::{Layout, Place};
pub use ranks::RankReader;
use record::Found;
pub use record::{Batch, Detail, Options, Record, Source};
use text::Text;

/// The most bytes in a line, a CSV record or a JSON string.
pub const MAX_LINE: usize = 1 << 20;
/// The deepest nesting of JSON arrays and objects.
pub const MAX_DEPTH: usize = 64;

/// Streams the records of one file.
///
/// It goes on after [a damaged record](ReadError::is_damaged_record) and ends after any other error.
///
/// ```
/// use sudoku_read::{Options, Reader};
///
/// let csv = format!("id,puzzle\n7,12{}\n8,oops\n", ".".repeat(79));
/// let mut reader = Reader::new("a.csv", std::io::Cursor::new(csv), &Options::default())?;
/// assert_eq!(reader.next().unwrap()?.puzzle.clue_count(), 2);
/// assert_eq!(reader.next().unwrap().unwrap_err().line(), Some(3));
/// assert!(reader.next().is_none());
/// # anyhow::Ok(())
/// ```
pub struct Reader {
    input: Input,
    text: Text,
    json: Json,
    found: Found,
    ended: bool,
}

impl Reader {
    /// Opens a file, the folder of an HRM split, or standard input if the path is `-`.
    pub fn open(path: &Path, options: &Options) -> Result<Self, ReadError> {
        Ok(Self::over(Input::open(path)?, options))
    }

    /// Reads from `source`, which messages will call `name`.
    pub fn new(
        name: &str,
        source: impl Read + Send + 'static,
        options: &Options,
    ) -> Result<Self, ReadError> {
        Ok(Self::over(Input::new(name, source)?, options))
    }

    fn over(input: Input, options: &Options) -> Self {
        Self {
            input,
            text: Text::new(options),
            json: Json::new(options),
            found: Found::default(),
            ended: false,
        }
    }

    /// What messages call this file.
    pub fn name(&self) -> &str {
        self.input.name()
    }

    /// Takes up to `max` puzzles, and none only at the end of the file.
    ///
    /// It never waits for a terminal or a pipe while it holds a puzzle. The puzzles before an error
    /// come first, and the next call returns the error.
    pub fn read_batch(&mut self, max: usize) -> Result<Batch, ReadError> {
        let mut batch = Batch::with_capacity(max);
        while batch.puzzles.len() < max {
            if self.found.next_is_fault() && !batch.puzzles.is_empty() {
                break;
            }
            if let Some(item) = self.take_found() {
                let record = item?;
                batch.push(record.puzzle, record.line);
                continue;
            }
            if self.ended {
                break;
            }
            if let Some(layout) = self.text.steady_layout().filter(|_| self.json.is_idle()) {
                fast::fill_batch(&mut self.input, layout, &mut batch, max);
            }
            if batch.puzzles.len() < max && !self.parse_buffered() {
                if self.input.may_wait() && !batch.puzzles.is_empty() {
                    break;
                }
                self.refill();
            }
        }
        Ok(batch)
    }

    fn take_found(&mut self) -> Option<Result<Record, ReadError>> {
        let item = self.found.pop()?;
        Some(item.map_err(|fault| {
            if fault.is_fatal() {
                self.ended = true;
                self.found = Found::default();
            }
            fault.in_file(self.input.name())
        }))
    }

    fn refill(&mut self) {
        if let Err(fault) = self.input.refill() {
            self.found.fault(fault);
        }
    }

    /// Parses a line or a piece of JSON. Returns false if that takes more input.
    fn parse_buffered(&mut self) -> bool {
        if self.json.is_in_value() {
            return self
                .json
                .parse(&mut self.input, &mut self.text, &mut self.found);
        }
        let (length, is_whole) = match self.input.peek_line() {
            Peek::Line(length) => (length, true),
            Peek::TooLong => (MAX_LINE, false),
            Peek::Partial => return false,
            Peek::End => {
                self.text.finish(&mut self.found);
                self.ended = true;
                return true;
            }
        };
        let (line, number) = (&self.input.buffered()[..length], self.input.line());
        if !self.text.is_in_table() && self.json.start_at(line, number) {
            return true;
        }
        if !is_whole {
            self.found.fault(Fault::too_long(number));
            return true;
        }
        if self.json.is_idle() {
            self.text.read_line(line, number, &mut self.found);
        }
        self.input.skip_line(length);
        true
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if !self.found.is_empty() {
                return self.take_found();
            }
            if self.ended {
                return None;
            }
            if let Some(layout) = self.text.steady_layout().filter(|_| self.json.is_idle())
                && let Some(record) = fast::next_record(&mut self.input, layout)
            {
                return Some(Ok(record));
            }
            if !self.parse_buffered() {
                self.refill();
            }
        }
    }
}
