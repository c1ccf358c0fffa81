//! Boards and answers from Python, which mean what they would in a file.

use std::ops::Range;

use anyhow::anyhow;
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use sudoku_read::{Cells, FieldValue, Record, size_of};
use sudoku_sizes::{BoardRef, Boards as Batch, Rules, Size};

use crate::failure::{Failure, Raising, append, room_for};
use crate::keywords;

/// Rows that may hold anything.
pub struct Fields(pub Vec<FieldValue>);

/// The cells of rows that each hold a classic board, from a pair of the rows and their size.
pub struct Boards {
    pub size: Size,
    pub cells: Vec<u8>,
}

/// Like [`Boards`], but any of them may be a variant.
pub struct Puzzles {
    classic: Rules,
    pub cells: Vec<u8>,
    /// Each row's rules, as far as the last variant.
    own: Vec<Rules>,
}

impl Puzzles {
    pub fn new(size: Size) -> Self {
        Self {
            classic: size.into(),
            cells: Vec::new(),
            own: Vec::new(),
        }
    }

    /// The cells must fit the size, which any rules must have too.
    pub fn push(&mut self, cells: &[u8], rules: Option<Rules>) -> anyhow::Result<()> {
        if let Some(rules) = rules.filter(|rules| !rules.is_classic()) {
            self.own.resize(self.rows(), self.classic.clone());
            self.own.push(rules);
        }
        append(&mut self.cells, cells)
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.classic.size().cells()
    }

    /// Those of a variant, if there is one.
    pub fn rules(&self) -> &Rules {
        self.own.last().unwrap_or(&self.classic)
    }

    #[inline]
    pub fn board(&self, row: usize) -> BoardRef<'_> {
        let width = self.classic.size().cells();
        let rules = self.own.get(row).unwrap_or(&self.classic);
        BoardRef::new(rules, &self.cells[row * width..][..width])
    }

    pub fn batch(&self, rows: Range<usize>) -> Batch {
        let mut batch = Batch::with_capacity(self.classic.size(), rows.len());
        batch.extend(rows.map(|row| self.board(row)));
        batch
    }
}

/// The name of the size that f-puzzles' JSON or a link states, or of the usual one if it is damaged.
/// Any other text has none.
#[pyfunction]
pub fn stated_size(text: &Bound<'_, PyString>) -> Option<String> {
    let read = FieldValue::Text(text.to_string_lossy().into()).fpuzzle()?;
    Some(read.map_or(Size::default(), |it| it.rules.size()).name())
}

/// A size's name and the number of rows in its boards, or else the error.
#[pyfunction]
pub fn size(size: &str) -> Raising<(String, usize)> {
    let size = keywords::size(size)?;
    Ok((size.name(), size.side()))
}

/// The board in a text as SVG, small enough to stand among others. Any other text has none.
#[pyfunction]
pub fn drawing(text: &Bound<'_, PyString>, size: Option<&str>) -> Option<String> {
    let [text, no_solution] = [&*text.to_string_lossy(), ""].map(|it| FieldValue::Text(it.into()));
    let size = size.map_or_else(|| size_of(&text, &no_solution), |name| name.parse().ok())?;
    let (record, classic) = (record_of(&text, size, 0).ok()?, size.into());
    let pixels = 24 * size.side().max(6);
    Some(record.board(&classic).to_svg(&[], pixels as f64))
}

/// Refuses a table in which a whole puzzle stands beside other givens than its own.
#[pyfunction]
pub fn check_givens(puzzles: Puzzles, givens: Fields) -> Raising<()> {
    for (row, given) in (0..puzzles.rows()).zip(givens.0) {
        let puzzle = puzzles.board(row);
        if (given.board(puzzle.rules().size())).is_ok_and(|cells| *cells != *puzzle.cells()) {
            Err(anyhow!(
                "row {row}: its puzzle has other givens than the f-puzzles puzzle beside it"
            ))?;
        }
    }
    Ok(())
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
        let Puzzles {
            classic,
            cells,
            own,
        } = given.extract()?;
        if let Some(row) = own.iter().position(|rules| !rules.is_classic()) {
            Err(anyhow!(
                "row {row} is a variant, and only classic boards will do here"
            ))?;
        }
        let size = classic.size();
        Ok(Self { size, cells })
    }
}

impl FromPyObject<'_, '_> for Puzzles {
    type Error = Failure;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> Raising<Self> {
        let (rows, size): (Bound<'_, PyAny>, String) = given.extract()?;
        let size = keywords::size(&size)?;
        let mut all = Self::new(size);
        all.cells = room_for(rows.len()?, size.cells())?;
        for_each_row(&rows, |row| {
            match &row {
                FieldValue::Numbers(row) if all.classic.fit(row) => all.cells.extend(&**row),
                _ => {
                    let record = record_of(&row, size, 0)?;
                    (all.push(&record.puzzle, record.rules)).map_err(|it| it.to_string())?;
                }
            }
            Ok(())
        })?;
        Ok(all)
    }
}

/// A board, or a whole puzzle with its rules and any solution that it states.
#[inline]
pub fn record_of(value: &FieldValue, size: Size, line: u64) -> Result<Record, String> {
    Ok(match value.fpuzzle_of_size(size) {
        Some(read) => Record::of_fpuzzle(read?, line),
        None => Record::bare(value.board(size)?, line),
    })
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
