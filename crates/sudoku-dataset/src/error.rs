pub use sudoku_core::Error;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error::Refused`] with this message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::Error::Refused(format!($($message)+)))
    };
}
pub(crate) use refuse;
