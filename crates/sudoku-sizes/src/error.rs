pub use sudoku_core::Error;

/// Returns an [`Error::Refused`] with this message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::Error::Refused(alloc::format!($($message)+)))
    };
}
pub(crate) use refuse;
