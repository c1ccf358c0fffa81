//! Columns of many rows, gathered from jobs.

use anyhow::Result;
use numpy::{Element, PyReadwriteArrayDyn as Array};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};
use sudoku_dataset::{Length, Type, Values};

use crate::failure::{append, room_for};

/// A column that is still to be filled. Its array is numpy's own, which asks the system for huge
/// pages: touching ordinary ones for the first time costs as much as making a grid.
pub enum Column<'py> {
    /// Signed, as PyTorch and index arithmetic want them. Only ids could outgrow that.
    Integers(Array<'py, i64>),
    Decimals(Array<'py, f64>),
    Boards(Array<'py, u8>),
    Texts(Texts),
}

/// What is left of a [`Column`], which can be filled without the interpreter's lock.
pub enum Room<'a> {
    Integers(&'a mut [i64]),
    Decimals(&'a mut [f64]),
    Boards(&'a mut [u8]),
    Texts(&'a mut Texts),
}

impl<'py> Column<'py> {
    pub fn new(py: Python<'py>, stored_as: Type, rows: usize) -> Result<Self> {
        Ok(match stored_as {
            Type::Integer(_) => Self::Integers(empty(py, &[rows])?),
            Type::Tenths => Self::Decimals(empty(py, &[rows])?),
            Type::Board(side) | Type::Cells(side, _) => {
                Self::Boards(empty(py, &[rows, side * side])?)
            }
            Type::Text(Length::AtMost(length) | Length::About(length)) => Self::Texts(Texts {
                bytes: room_for(rows, length)?,
                ends: room_for(rows, 1)?,
                roles: &[],
            }),
        })
    }

    pub fn room(&mut self) -> PyResult<Room<'_>> {
        Ok(match self {
            Self::Integers(array) => Room::Integers(array.as_slice_mut()?),
            Self::Decimals(array) => Room::Decimals(array.as_slice_mut()?),
            Self::Boards(array) => Room::Boards(array.as_slice_mut()?),
            Self::Texts(texts) => Room::Texts(texts),
        })
    }

    pub fn finish(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Integers(array) => array.as_any().into_bound_py_any(py),
            Self::Decimals(array) => array.as_any().into_bound_py_any(py),
            Self::Boards(array) => array.as_any().into_bound_py_any(py),
            Self::Texts(texts) => texts.into_list(py)?.into_bound_py_any(py),
        }
    }
}

fn empty<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> PyResult<Array<'py, T>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = (EMPTY.import(py, "numpy", "empty")?).call1((shape, T::get_dtype(py)))?;
    array.extract()
}

impl Room<'_> {
    /// Takes out the next `rows` of so many that are `left`. Texts have no such parts.
    pub fn part(&mut self, rows: usize, left: usize) -> Self {
        match self {
            Self::Integers(room) => Self::Integers(take(room, rows)),
            Self::Decimals(room) => Self::Decimals(take(room, rows)),
            Self::Boards(room) => Self::Boards(take(room, room.len() / left * rows)),
            Self::Texts(_) => unreachable!("texts are filled in order"),
        }
    }

    pub fn fill(&mut self, more: Values<'_>) -> Result<()> {
        fn put<T>(room: &mut &mut [T], items: impl ExactSizeIterator<Item = T>) {
            let places = take(room, items.len()).iter_mut();
            places.zip(items).for_each(|(place, item)| *place = item);
        }
        match (self, more) {
            (Self::Integers(room), Values::Integers(more)) => {
                put(room, more.iter().map(|number| number.cast_signed()));
            }
            (Self::Decimals(room), Values::Tenths(more)) => {
                put(room, more.iter().copied().map(decimal));
            }
            (Self::Boards(room), Values::Boards(more)) => {
                more.for_each(|board| take(room, board.len()).copy_from_slice(board));
            }
            (Self::Texts(all), Values::Texts(more)) => {
                more.iter().try_for_each(|text| all.push(text))?;
            }
            (Self::Texts(all), Values::Messages(roles, more)) => {
                all.roles = roles;
                more.iter().try_for_each(|text| all.push(text))?;
            }
            _ => unreachable!("a column's values are of its type"),
        }
        Ok(())
    }
}

#[inline(always)]
fn take<'a, T>(room: &mut &'a mut [T], items: usize) -> &'a mut [T] {
    (room.split_off_mut(..items)).expect("a column has room for all its rows")
}

pub fn decimal(tenths: Option<u8>) -> f64 {
    tenths.map_or(f64::NAN, |tenths| f64::from(tenths) / 10.0)
}

/// Texts one after the other, and where each ends.
#[derive(Clone, Default)]
pub struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// Who says them in turn, if they are conversations.
    roles: &'static [&'static str],
}

impl Texts {
    pub fn push(&mut self, text: &str) -> Result<()> {
        append(&mut self.bytes, text.as_bytes())?;
        append(&mut self.ends, &[self.bytes.len()])
    }

    pub fn into_list(self, py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
        let (list, mut start) = (PyList::empty(py), 0);
        for end in self.ends {
            list.append(PyString::from_bytes(py, &self.bytes[start..end])?)?;
            py.check_signals()?;
            start = end;
        }
        match self.roles {
            [] => Ok(list),
            roles => conversations(roles, &list),
        }
    }
}

fn conversations<'py>(roles: &[&str], texts: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyList>> {
    let (py, mut texts) = (texts.py(), texts.iter());
    let roles = Vec::from_iter(roles.iter().map(|role| PyString::intern(py, role)));
    let all = PyList::empty(py);
    while texts.len() > 0 {
        let messages = PyList::empty(py);
        for (role, text) in roles.iter().zip(&mut texts) {
            let message = PyDict::new(py);
            message.set_item(intern!(py, "role"), role)?;
            message.set_item(intern!(py, "content"), text)?;
            messages.append(message)?;
        }
        all.append(messages)?;
    }
    Ok(all)
}
