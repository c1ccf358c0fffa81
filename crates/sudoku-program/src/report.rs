//! Messages on stderr, and the exit status: 0 fine, 1 a negative answer, 2 an error, 3 busy.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
pub use sudoku_support::words::printable;

use crate::closing::close_stdout;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// All is well: status 0.
    Fine,
    /// The answer is no, as for a puzzle without a solution or a damaged dataset: status 1.
    Negative,
}

impl Answer {
    /// [`Answer::Fine`] if `fine`, else [`Answer::Negative`].
    pub fn fine_if(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::Negative }
    }
}

/// Another run holds this output. Waiting mends that, so it has a status of its own: 3.
#[derive(Debug, thiserror::Error)]
#[error("another run is writing to {0}")]
pub struct Busy(pub PathBuf);

/// Writes a line to stderr. Unlike `eprintln!`, it doesn't panic when nobody is listening.
pub fn note(message: impl Display) {
    let message = message.to_string();
    let lines = message.split('\n').map(|line| printable(line) + "\n");
    // One write, so that the lines of processes that share a log stay whole.
    let _ = io::stderr().write_all(lines.collect::<String>().as_bytes());
}

/// Prints the error, if there is one, and gives the exit status.
///
/// A reader that closes our output, as `head` does, has all it wants, so that is no error.
pub fn status(result: Result<Answer>) -> u8 {
    // Python's scripts have no Rust runtime to do this after `main`.
    let _ = io::stdout().flush();
    let closed = close_stdout().context("can't write to standard output");
    match result.and_then(|answer| closed.map(|()| answer)) {
        Ok(Answer::Fine) => 0,
        Ok(Answer::Negative) => 1,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            note(format_args!("error: {error:#}"));
            if error.is::<Busy>() { 3 } else { 2 }
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.chain().find_map(|cause| cause.downcast_ref());
    cause.map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closed_pipe_is_recognised_under_its_context() {
        let closed = || io::Error::from(io::ErrorKind::BrokenPipe);
        let wrapped = anyhow::Error::new(closed()).context("can't write");
        assert!(is_closed_pipe(&wrapped));
        let full = io::Error::from(io::ErrorKind::StorageFull);
        assert!(!is_closed_pipe(&full.into()));
    }
}
