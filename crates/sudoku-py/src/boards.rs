//! Boards from Python.

use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use sudoku_core::Puzzle;

use crate::failure::{raise, room_for};

/// A list of texts or an array of bytes, with a board in every row.
pub struct Boards(pub Vec<Puzzle>);

impl FromPyObject<'_, '_> for Boards {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let mut boards = room_for(given.len()?, 1).map_err(raise)?;
        let mut push = |board: Result<Puzzle, sudoku_core::Error>| {
            let row = boards.len();
            boards
                .push(board.map_err(|cause| PyValueError::new_err(format!("row {row}: {cause}")))?);
            given.py().check_signals()
        };
        if let Ok(texts) = given.cast::<PyList>() {
            for text in texts.iter() {
                push(text.cast::<PyString>()?.to_str()?.parse())?;
            }
        } else {
            let array: PyReadonlyArray2<'_, u8> = given.extract()?;
            for cells in array.as_slice()?.as_chunks().0 {
                push(Puzzle::new(*cells))?;
            }
        }
        Ok(Self(boards))
    }
}
