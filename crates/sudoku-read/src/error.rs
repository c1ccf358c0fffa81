//! What went wrong, and where.

use std::fmt;

use crate::limits::MAX_LINE;

/// A damaged record, or a file that can't be read any further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    file: String,
    fault: Fault,
}

impl ReadError {
    /// A damaged record of boards that came from elsewhere than a file, which is called `name`.
    pub fn damaged(name: &str, line: u64, cause: impl Into<String>) -> Self {
        Fault::damaged(line, cause).in_file(name)
    }

    /// Whether only one record is lost, so that reading can go on.
    pub fn is_damaged_record(&self) -> bool {
        !self.fault.fatal
    }

    /// The line, from 1, unless the file as a whole is at fault.
    pub fn line(&self) -> Option<u64> {
        self.fault.line
    }

    /// The message without the file and the line.
    pub fn cause(&self) -> &str {
        &self.fault.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.fault.cause),
            None => write!(f, "{}: {}", self.file, self.fault.cause),
        }
    }
}

impl std::error::Error for ReadError {}

/// An error as the parsers know it, without the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    line: Option<u64>,
    cause: String,
    fatal: bool,
}

impl Fault {
    pub(crate) fn damaged(line: u64, cause: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            cause: cause.into(),
            fatal: false,
        }
    }

    pub(crate) fn fatal(line: impl Into<Option<u64>>, cause: impl Into<String>) -> Self {
        Self {
            line: line.into(),
            cause: cause.into(),
            fatal: true,
        }
    }

    pub(crate) fn too_long(line: u64) -> Self {
        Self::longer_than(line, MAX_LINE)
    }

    pub(crate) fn longer_than(line: u64, limit: usize) -> Self {
        Self::fatal(
            line,
            format!("the line is longer than the limit of {} MiB", limit >> 20),
        )
    }

    pub(crate) fn wrong_width(line: u64, fields: usize, width: usize) -> Self {
        let length = sudoku_support::count::of(fields as u64, "field");
        Self::damaged(
            line,
            format!("the row has {length}, but the header has {width}"),
        )
    }

    pub(crate) fn line(&self) -> Option<u64> {
        self.line
    }

    pub(crate) fn is_fatal(&self) -> bool {
        self.fatal
    }

    pub(crate) fn in_file(self, file: &str) -> ReadError {
        ReadError {
            file: file.to_owned(),
            fault: self,
        }
    }
}

/// The start of a user's text, in quotes, with nothing in it that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    let mut characters = text.trim().chars();
    let start: String = characters.by_ref().take(40).collect();
    let more = if characters.next().is_some() {
        "…"
    } else {
        ""
    };
    format!("{start:?}{more}")
}
