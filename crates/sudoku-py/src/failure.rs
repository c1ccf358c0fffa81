//! Errors as Python's exceptions.

use std::collections::TryReserveError;
use std::io;

use anyhow::{Context, Result};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use sudoku_support::count;

/// The exception for an error, in the words that the programs print.
pub fn raise(error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    if error.is::<TryReserveError>() {
        PyMemoryError::new_err(error.to_string())
    } else if let Some(cause) = error.downcast_ref::<io::Error>() {
        io::Error::new(cause.kind(), message).into()
    } else {
        PyValueError::new_err(message)
    }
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
