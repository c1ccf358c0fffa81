//! Boards and answers from Python, which mean what they would in a file.

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use sudoku_core::Puzzle;
use sudoku_read::{Cells, FieldValue, FromCells, Shape};

use crate::failure::{raise, room_for};

/// Rows that may hold anything.
pub struct Fields(pub Vec<FieldValue>);

/// Rows that each hold a board.
pub struct Boards(pub Vec<Puzzle>);

impl FromPyObject<'_, '_> for Fields {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        convert(&given, numbers, Ok).map(Self)
    }
}

impl FromPyObject<'_, '_> for Boards {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let of_field = |field: FieldValue| Ok(field.board(Shape::default())?.to_puzzle());
        let of_bytes = |cells: &[u8]| match cells.try_into().map(Puzzle::new) {
            Ok(Ok(puzzle)) => Ok(puzzle),
            _ => of_field(numbers(cells)?),
        };
        convert(&given, of_bytes, of_field).map(Self)
    }
}

fn numbers(cells: &[u8]) -> Result<FieldValue, String> {
    Ok(FieldValue::Numbers(Cells::from_cells(cells)))
}

/// Takes the rows of an array of bytes or of floats, or a list of texts and arrays of floats.
fn convert<T>(
    given: &Bound<'_, PyAny>,
    of_bytes: impl Fn(&[u8]) -> Result<T, String>,
    of_field: impl Fn(FieldValue) -> Result<T, String>,
) -> PyResult<Vec<T>> {
    let length = given.len()?;
    let mut rows = room_for(length, 1).map_err(raise)?;
    let mut push = |converted: Result<T, String>| {
        let row = rows.len();
        rows.push(converted.map_err(|cause| PyValueError::new_err(format!("row {row}: {cause}")))?);
        match row % 256 {
            0 => given.py().check_signals(),
            _ => Ok(()),
        }
    };
    let of_floats = |floats: &[f64]| of_field(FieldValue::of_numbers(floats.iter().copied()));
    if let Ok(items) = given.cast::<PyList>() {
        for item in items {
            push(match item.cast::<PyString>() {
                Ok(text) => of_field(FieldValue::Text(text.to_string_lossy().into_owned())),
                Err(_) => of_floats(item.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?),
            })?;
        }
    } else if let Ok(array) = given.extract::<PyReadonlyArray2<'_, u8>>() {
        cut(array.as_slice()?, length).try_for_each(|row| push(of_bytes(row)))?;
    } else {
        let array: PyReadonlyArray2<'_, f64> = given.extract()?;
        cut(array.as_slice()?, length).try_for_each(|row| push(of_floats(row)))?;
    }
    Ok(rows)
}

fn cut<T>(items: &[T], rows: usize) -> impl Iterator<Item = &[T]> {
    let width = items.len() / rows.max(1);
    (0..rows).map(move |row| &items[row * width..][..width])
}
