//! Boards and answers from Python, which mean what they would in a file.

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use sudoku_read::{Cells, FieldValue};
use sudoku_sizes::{Rules, Size};

use crate::failure::{Failure, Raising, room_for};
use crate::keywords;

/// Rows that may hold anything.
pub struct Fields(pub Vec<FieldValue>);

/// The cells of rows that each hold a board, from a pair of the rows and their size.
pub struct Boards {
    pub size: Size,
    pub cells: Vec<u8>,
}

/// A size's name and the number of rows in its boards, or else the error.
#[pyfunction]
pub fn size(size: &str) -> Raising<(String, usize)> {
    let size = keywords::size(size)?;
    Ok((size.name(), size.side()))
}

impl FromPyObject<'_, '_> for Fields {
    type Error = Failure;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> Raising<Self> {
        let mut rows = room_for(given.len()?, 1)?;
        for_each_row(&given, |row| {
            rows.push(row);
            Ok(())
        })?;
        Ok(Self(rows))
    }
}

impl FromPyObject<'_, '_> for Boards {
    type Error = Failure;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> Raising<Self> {
        let (rows, size): (Bound<'_, PyAny>, String) = given.extract()?;
        let size = keywords::size(&size)?;
        let (rules, mut cells) = (Rules::new(size), room_for(rows.len()?, size.cells())?);
        for_each_row(&rows, |row| {
            match &row {
                FieldValue::Numbers(row) if rules.fit(row) => cells.extend(&**row),
                _ => cells.extend(&*row.board(size)?),
            }
            Ok(())
        })?;
        Ok(Self { size, cells })
    }
}

/// Takes the rows of an array of bytes or of floats, or a list of texts and arrays of floats.
fn for_each_row(
    given: &Bound<'_, PyAny>,
    mut take: impl FnMut(FieldValue) -> Result<(), String>,
) -> PyResult<()> {
    let (length, mut rows) = (given.len()?, 0);
    let mut push = |next: FieldValue| {
        take(next).map_err(|cause| PyValueError::new_err(format!("row {rows}: {cause}")))?;
        rows += 1;
        match rows % 256 {
            1 => given.py().check_signals(),
            _ => Ok(()),
        }
    };
    let of_floats = |floats: &[f64]| FieldValue::of_numbers(floats.iter().copied());
    if let Ok(items) = given.cast::<PyList>() {
        for item in items {
            push(match item.cast::<PyString>() {
                Ok(text) => FieldValue::Text(text.to_string_lossy().into_owned()),
                Err(_) => of_floats(item.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?),
            })?;
        }
    } else if let Ok(array) = given.extract::<PyReadonlyArray2<'_, u8>>() {
        let rows = cut(array.as_slice()?, length).map(Cells::from_cells);
        rows.map(FieldValue::Numbers).try_for_each(push)?;
    } else {
        let array: PyReadonlyArray2<'_, f64> = given.extract()?;
        (cut(array.as_slice()?, length).map(of_floats)).try_for_each(push)?;
    }
    Ok(())
}

fn cut<T>(items: &[T], rows: usize) -> impl Iterator<Item = &[T]> {
    let width = items.len() / rows.max(1);
    (0..rows).map(move |row| &items[row * width..][..width])
}
