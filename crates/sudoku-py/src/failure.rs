//! Errors as Python's exceptions.

use std::collections::TryReserveError;
use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use sudoku_support::count;
use sudoku_support::spelling::option_with;
use sudoku_support::words::printable;

/// The exception for an error.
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

/// Tells of something that is no error, on stderr as the programs do.
pub fn note(message: String) {
    let _ = writeln!(io::stderr(), "{}", printable(&message));
}

/// Reads the value of a keyword as the table of options would.
pub fn read_as<T, Cause: Display>(
    keyword: &str,
    given: &Bound<'_, PyAny>,
    read: impl FnOnce(&str) -> Result<T, Cause>,
) -> PyResult<T> {
    let text = given.str()?.to_string();
    let invalid = |cause| format!("invalid {}: {cause}", option_with(keyword, &text));
    read(&text).map_err(|cause| PyValueError::new_err(invalid(cause)))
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
