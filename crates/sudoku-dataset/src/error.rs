use std::fmt;

/// Why a recipe or a row can't be had, in words for the person who asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error`] with this message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::error::Error(format!($($message)+)))
    };
}
pub(crate) use refuse;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<sudoku_core::Error> for Error {
    fn from(error: sudoku_core::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<sudoku_sizes::Error> for Error {
    fn from(error: sudoku_sizes::Error) -> Self {
        Self(error.to_string())
    }
}
