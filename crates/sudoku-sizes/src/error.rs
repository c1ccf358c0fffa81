//! The crate's error type.

use alloc::string::{String, ToString};
use core::fmt;

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A puzzle that must have exactly one solution has none.
    NoSolution,
    /// A puzzle that must have exactly one solution has more.
    SeveralSolutions,
    /// A search reached its limit of work, so the answer is unknown.
    GaveUp,
    /// A value is not a size, a board or a transform. The text says why.
    Invalid(String),
    /// Such rows don't exist or are out of practical reach. The text says what can be had.
    Refused(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSolution => sudoku_core::Error::NoSolution.fmt(f),
            Self::SeveralSolutions => sudoku_core::Error::SeveralSolutions.fmt(f),
            Self::GaveUp => f.write_str("the search gave up at its limit of work"),
            Self::Invalid(reason) | Self::Refused(reason) => f.write_str(reason),
        }
    }
}

impl core::error::Error for Error {}

impl From<sudoku_core::Error> for Error {
    fn from(error: sudoku_core::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

/// Returns an error of this variant, with a formatted reason.
macro_rules! fail {
    ($variant:ident, $($reason:tt)*) => {
        return Err($crate::Error::$variant(alloc::format!($($reason)*)))
    };
}
pub(crate) use fail;
