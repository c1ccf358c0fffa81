//! What went wrong, and where.

use std::fmt;

use sudoku_sizes::Size;

/// A damaged record, or a file that can't be read any further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// Empty until the error leaves this crate.
    file: String,
    line: Option<u64>,
    cause: String,
    is_fatal: bool,
    /// That of the f-puzzles puzzle which it is about.
    pub(crate) stated_size: Option<Size>,
}

impl ReadError {
    /// A damaged record of boards that came from elsewhere than a file, which is called `name`.
    pub fn damaged(name: &str, line: u64, cause: impl Into<String>) -> Self {
        damaged(line, cause).in_file(name)
    }

    /// Whether only one record is lost, so that reading can go on.
    pub fn is_damaged_record(&self) -> bool {
        !self.is_fatal
    }

    /// The line, from 1, unless the file as a whole is at fault.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The message without the file and the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn of_fpuzzle(mut self, size: Size) -> Self {
        self.stated_size = Some(size);
        self
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.file = name.to_owned();
        self
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

pub(crate) fn fatal(line: impl Into<Option<u64>>, cause: impl Into<String>) -> ReadError {
    ReadError {
        file: String::new(),
        line: line.into(),
        cause: cause.into(),
        is_fatal: true,
        stated_size: None,
    }
}

pub(crate) fn damaged(line: u64, cause: impl Into<String>) -> ReadError {
    let mut error = fatal(line, cause);
    error.is_fatal = false;
    error
}

pub(crate) fn too_long(line: u64, what: &str, limit: usize) -> ReadError {
    let cause = format!("{what} is longer than the limit of {} MiB", limit >> 20);
    fatal(line, cause)
}
