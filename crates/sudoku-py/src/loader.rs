//! The arithmetic of loaders and mixes, on arrays of the numbers of rows.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use sudoku_dataset::loader::{self, Seat};
use sudoku_dataset::options::parse_seed;
use sudoku_support::count;

use crate::failure::Raising;
use crate::keywords;

pub type Numbers<'py> = Bound<'py, PyArray1<u64>>;

/// The value of `seed=`.
#[pyfunction]
pub fn seed(text: &str) -> Raising<u64> {
    Ok(keywords::read("seed", text, parse_seed)?)
}

/// The value of a keyword that takes a count, such as "10M".
#[pyfunction]
pub fn number(keyword: &str, text: &str) -> Raising<u64> {
    Ok(keywords::read(keyword, text, count::parse)?)
}

/// The rows at these places of an order.
#[pyfunction]
pub fn shuffled<'py>(
    places: PyReadonlyArray1<'py, u64>,
    rows: u64,
    stretch: u64,
    key: Vec<u64>,
) -> Raising<Numbers<'py>> {
    let mut numbers = places.as_slice()?.to_vec();
    loader::shuffle(&mut numbers, rows, stretch, &key);
    Ok(PyArray1::from_vec(places.py(), numbers))
}

/// One shard's batches in an epoch.
#[pyclass(frozen, module = "sudoku_bulk._native")]
pub struct Steps {
    steps: loader::Steps,
    given: (u64, u64, String, bool),
}

#[pymethods]
impl Steps {
    #[new]
    fn new(rows: u64, size: u64, shard: String, drop_last: bool) -> Raising<Self> {
        let steps = loader::Steps::new(rows, size, keywords::read("shard", &shard, str::parse)?)?;
        Ok(Self {
            steps: if drop_last { steps.only_full() } else { steps },
            given: (rows, size, shard, drop_last),
        })
    }

    fn __getnewargs__(&self) -> (u64, u64, String, bool) {
        self.given.clone()
    }

    #[getter]
    fn per_epoch(&self) -> u64 {
        self.steps.per_epoch()
    }

    /// A step's first place, and the one after its last.
    fn places(&self, step: u64) -> (u64, u64) {
        let places = self.steps.places(step);
        (places.start, places.end)
    }
}

/// Which source each row comes from.
#[pyclass(frozen, module = "sudoku_bulk._native")]
pub struct Mix {
    mix: loader::Mix,
    given: (u64, Vec<(u64, Vec<u64>)>),
}

#[pymethods]
impl Mix {
    #[new]
    fn new(seed: u64, stages: Vec<(u64, Vec<u64>)>) -> Raising<Self> {
        Ok(Self {
            mix: loader::Mix::new(seed, &stages)?,
            given: (seed, stages),
        })
    }

    fn __getnewargs__(&self) -> (u64, Vec<(u64, Vec<u64>)>) {
        self.given.clone()
    }

    fn rows(&self, lengths: Vec<u64>) -> u64 {
        self.mix.rows(&lengths)
    }

    fn counts(&self, rows: u64) -> Vec<u64> {
        self.mix.counts(rows)
    }

    /// Each row's source, and its index there.
    fn seats<'py>(&self, rows: PyReadonlyArray1<'py, u64>) -> (Numbers<'py>, Numbers<'py>) {
        let seats = self.mix.seats(rows.as_array().iter().copied());
        let sources = PyArray1::from_iter(rows.py(), seats.iter().map(|it| it.source as u64));
        let indices = PyArray1::from_iter(rows.py(), seats.iter().map(|it| it.index));
        (sources, indices)
    }

    /// The rows that have these indices of a source.
    fn rows_of<'py>(&self, source: usize, indices: PyReadonlyArray1<'py, u64>) -> Numbers<'py> {
        let row = |&index| (self.mix.row_of(Seat { source, index })).expect("the mix has that row");
        PyArray1::from_iter(indices.py(), indices.as_array().iter().map(row))
    }
}
