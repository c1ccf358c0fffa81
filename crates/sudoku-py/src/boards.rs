//! Boards and answers from Python, which mean what they would in a file.

use std::ops::Range;

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use sudoku_dataset::options::pick;
use sudoku_read::{Cells, FieldValue};
use sudoku_sizes::{Rules, Size, SplitBy};

use crate::failure::{raise, read_as, room_for};

/// Rows that may hold anything.
pub struct Fields(pub Vec<FieldValue>);

/// Rows that each hold a board, from a pair of the rows and their size.
pub struct Boards {
    pub size: Size,
    cells: Vec<u8>,
}

/// A size, from what `size=` takes.
pub struct Side(pub Size);

/// What `split_by=` takes.
pub struct Rule(pub SplitBy);

impl Boards {
    pub fn len(&self) -> usize {
        self.cells.len() / self.size.cells()
    }

    /// The boards in a range.
    pub fn batch(&self, rows: Range<usize>) -> sudoku_sizes::Boards {
        let mut batch = sudoku_sizes::Boards::with_capacity(self.size, rows.len());
        self.rows(rows).for_each(|cells| batch.push(cells));
        batch
    }

    /// Their cells.
    pub fn rows(&self, rows: Range<usize>) -> impl Iterator<Item = &[u8]> {
        let cells = self.size.cells();
        self.cells[rows.start * cells..rows.end * cells].chunks_exact(cells)
    }
}

/// A size's name and the number of rows in its boards, or else the error.
#[pyfunction]
pub fn size(size: Side) -> (String, usize) {
    (size.0.name(), size.0.side())
}

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        read_as("size", &given, str::parse).map(Self)
    }
}

impl FromPyObject<'_, '_> for Rule {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let rule = |text: &str| pick(text, SplitBy::ALL, SplitBy::name);
        read_as("split-by", &given, rule).map(Self)
    }
}

impl FromPyObject<'_, '_> for Fields {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let mut rows = room_for(given.len()?, 1).map_err(raise)?;
        for_each_row(&given, |row| {
            rows.push(row.into_field());
            Ok(())
        })?;
        Ok(Self(rows))
    }
}

impl FromPyObject<'_, '_> for Boards {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (rows, Side(size)): (Bound<'_, PyAny>, _) = given.extract()?;
        let (rules, mut cells) = (
            Rules::new(size),
            room_for(rows.len()?, size.cells()).map_err(raise)?,
        );
        for_each_row(&rows, |row| {
            match row {
                Given::Bytes(row) if rules.fit(row) => cells.extend(row),
                row => cells.extend(&*row.into_field().board(size)?),
            }
            Ok(())
        })?;
        Ok(Self { size, cells })
    }
}

enum Given<'a> {
    Bytes(&'a [u8]),
    Field(FieldValue),
}

impl Given<'_> {
    fn into_field(self) -> FieldValue {
        match self {
            Self::Bytes(cells) => FieldValue::Numbers(Cells::from_cells(cells)),
            Self::Field(field) => field,
        }
    }
}

/// Takes the rows of an array of bytes or of floats, or a list of texts and arrays of floats.
fn for_each_row(
    given: &Bound<'_, PyAny>,
    mut take: impl FnMut(Given<'_>) -> Result<(), String>,
) -> PyResult<()> {
    let (length, mut rows) = (given.len()?, 0);
    let mut push = |next: Given<'_>| {
        take(next).map_err(|cause| PyValueError::new_err(format!("row {rows}: {cause}")))?;
        rows += 1;
        match rows % 256 {
            1 => given.py().check_signals(),
            _ => Ok(()),
        }
    };
    let of_floats = |floats: &[f64]| Given::Field(FieldValue::of_numbers(floats.iter().copied()));
    if let Ok(items) = given.cast::<PyList>() {
        for item in items {
            push(match item.cast::<PyString>() {
                Ok(text) => Given::Field(FieldValue::Text(text.to_string_lossy().into_owned())),
                Err(_) => of_floats(item.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?),
            })?;
        }
    } else if let Ok(array) = given.extract::<PyReadonlyArray2<'_, u8>>() {
        cut(array.as_slice()?, length).try_for_each(|row| push(Given::Bytes(row)))?;
    } else {
        let array: PyReadonlyArray2<'_, f64> = given.extract()?;
        cut(array.as_slice()?, length).try_for_each(|row| push(of_floats(row)))?;
    }
    Ok(())
}

fn cut<T>(items: &[T], rows: usize) -> impl Iterator<Item = &[T]> {
    let width = items.len() / rows.max(1);
    (0..rows).map(move |row| &items[row * width..][..width])
}
