//! Errors as Python's exceptions.

use std::collections::TryReserveError;
use std::io::{self, Write};

use anyhow::{Context, Result};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use sudoku_support::count;
use sudoku_support::words::printable;

/// Any error, Python's own included, as the exception that it raises.
pub struct Failure(PyErr);

pub type Raising<T> = Result<T, Failure>;

impl<Error: Into<anyhow::Error>> From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.into().downcast().unwrap_or_else(|error| {
            let message = format!("{error:#}");
            if error.is::<TryReserveError>() {
                PyMemoryError::new_err(error.to_string())
            } else if let Some(cause) = error.downcast_ref::<io::Error>() {
                io::Error::new(cause.kind(), message).into()
            } else {
                PyValueError::new_err(message)
            }
        }))
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// Tells of something that is no error, on stderr as the programs do.
pub fn note(message: String) {
    let _ = writeln!(io::stderr(), "{}", printable(&message));
}

/// An empty vector with room for `rows` times `width` items. Growing one would abort the
/// interpreter where this fails.
pub fn room_for<T>(rows: usize, width: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let reserved = items.try_reserve_exact(rows.saturating_mul(width));
    reserved.with_context(|| format!("{} don't fit in memory", count::of(rows as u64, "row")))?;
    Ok(items)
}

/// Adds to a vector, or fails where memory has run out.
pub fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Result<()> {
    all.try_reserve(more.len())?;
    all.extend_from_slice(more);
    Ok(())
}
