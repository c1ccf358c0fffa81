//! Columns of many rows, gathered from jobs and handed to numpy without a copy.

use anyhow::Result;
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use sudoku_dataset::{Length, Type, Values};

use crate::failure::room_for;

pub enum Gathered {
    /// Signed, as PyTorch and index arithmetic want them. Only ids could outgrow that.
    Integers(Vec<i64>),
    Decimals(Vec<f64>),
    Boards(Vec<u8>),
    /// All texts in a row, and where each ends.
    Texts(Vec<u8>, Vec<usize>),
}

impl Gathered {
    pub fn with_room(stored_as: Type, rows: usize) -> Result<Self> {
        Ok(match stored_as {
            Type::Integer(_) => Self::Integers(room_for(rows, 1)?),
            Type::Tenths => Self::Decimals(room_for(rows, 1)?),
            Type::Board | Type::Cells(_) => Self::Boards(room_for(rows, 81)?),
            Type::Text(Length::AtMost(length) | Length::About(length)) => {
                Self::Texts(room_for(rows, length)?, room_for(rows, 1)?)
            }
        })
    }

    pub fn extend(&mut self, more: &Values) {
        match (self, more) {
            (Self::Integers(all), Values::Integers(more)) => {
                all.extend(more.iter().map(|number| number.cast_signed()));
            }
            (Self::Decimals(all), Values::Tenths(more)) => {
                all.extend(more.iter().map(|tenths| tenths.map_or(f64::NAN, decimal)));
            }
            (Self::Boards(all), Values::Boards(more)) => all.extend_from_slice(more),
            (Self::Texts(all, ends), Values::Texts(more)) => {
                for text in more {
                    all.extend_from_slice(text.as_bytes());
                    ends.push(all.len());
                }
            }
            _ => unreachable!("a column's values are of its type"),
        }
    }

    pub fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Self::Integers(numbers) => numbers.into_pyarray(py).into_bound_py_any(py),
            Self::Decimals(numbers) => numbers.into_pyarray(py).into_bound_py_any(py),
            Self::Boards(cells) => {
                let shape = [cells.len() / 81, 81];
                cells.into_pyarray(py).reshape(shape)?.into_bound_py_any(py)
            }
            Self::Texts(all, ends) => {
                let (texts, mut start) = (PyList::empty(py), 0);
                for end in ends {
                    texts.append(PyString::from_bytes(py, &all[start..end])?)?;
                    py.check_signals()?;
                    start = end;
                }
                Ok(texts.into_any())
            }
        }
    }
}

pub fn decimal(tenths: u8) -> f64 {
    f64::from(tenths) / 10.0
}
