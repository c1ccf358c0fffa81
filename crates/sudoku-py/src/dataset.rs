//! A dataset's rows as columns.

use std::collections::HashMap;
use std::ops::Range;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList};
use sudoku_dataset::options::{Arguments, Options, Section, TABLE};
use sudoku_dataset::{Kind, Recipe, Rows};
use sudoku_judge::classes::Ambiguous;
use sudoku_judge::exclude;

use crate::columns::Column;
use crate::failure::{note, raise, room_for};
use crate::work::{Pace, Task, Threads, watched};

/// As many grids as take a third of a millisecond, which is several times a thread's start.
const LARGEST_JOB: u64 = 4096;
/// Rows whose jobs are smaller than this take tenths of a second each, now and then.
const FEWEST_BRIEF: u64 = 64;

/// The rows of one split.
#[pyclass(frozen, module = "sudoku_bulk._native")]
pub struct Dataset {
    recipe: Recipe,
    source: sudoku_dataset::Dataset,
    /// How many rows an original makes, with its transforms.
    group_rows: u64,
    /// The first id that the options take, the one after their last, and the one after all there are.
    #[pyo3(get)]
    bounds: (u64, u64, u64),
    /// The SHA-256 of each excluded file.
    #[pyo3(get)]
    excluded: Vec<String>,
}

/// For each keyword of such rows, the option's name and what stands for its value.
#[pyfunction]
pub fn keywords(kind: &str) -> PyResult<HashMap<String, (&'static str, &'static str)>> {
    let kind = Kind::named(kind).map_err(|error| raise(error.into()))?;
    let own = (TABLE.iter()).filter(|opt| opt.suits(kind) && opt.section != Section::Files);
    let entries = own.map(|opt| (opt.shortest_name().replace('-', "_"), (opt.name, opt.value)));
    Ok(entries.collect())
}

#[pymethods]
impl Dataset {
    /// The `classes` are excluded as well as those of any files.
    #[new]
    fn new(
        py: Python<'_>,
        kind: String,
        given: Vec<(String, String)>,
        classes: PyReadonlyArray1<'_, u64>,
        threads: Threads,
    ) -> PyResult<Self> {
        let classes = classes.as_slice()?.to_vec();
        watched(py, move |stop| {
            let mut options = Options::read(Kind::named(&kind)?, Arguments(given))?;
            let selection = options.selections()?.remove(0);
            let (all, check) = (Ambiguous::AllSolutions, |_| stop.check());
            let files = exclude::load(&mut options, classes, all, threads.get(), check, note)?;
            let source = options.open(&selection)?;
            Ok(Self {
                bounds: (selection.ids.start, selection.ids.end, source.capacity()),
                source,
                group_rows: u64::from(options.recipe.augment.of(selection.split.as_deref())) + 1,
                recipe: options.recipe,
                excluded: files.into_iter().map(|file| file.sha256).collect(),
            })
        })
    }

    #[getter]
    fn columns(&self) -> Vec<&'static str> {
        let columns = self.recipe.columns.iter();
        columns.map(|column| column.name()).collect()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.recipe.seed
    }

    /// The name of the boards' size.
    #[getter]
    fn size(&self) -> String {
        self.recipe.size.name()
    }

    /// The rows `first`, `first + step` and so on.
    fn stepped<'py>(
        &self,
        py: Python<'py>,
        first: u64,
        step: i64,
        rows: usize,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyDict>> {
        let id = move |nth: usize| first.wrapping_add_signed(step.wrapping_mul(nth as i64));
        let run = if step.abs() == 1 { self.group_rows } else { 1 };
        let in_order_until = if step == 1 { id(rows) } else { 0 };
        self.rows(py, id, in_order_until, self.task(rows, run, threads))
    }

    /// The rows `first + index`; or `None` unless each index is a plain integer in `0..rows`.
    fn listed<'py>(
        &self,
        indices: &Bound<'py, PyList>,
        first: u64,
        rows: u64,
        threads: Threads,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let mut ids = room_for(indices.len(), 1).map_err(raise)?;
        for index in indices {
            match index
                .is_exact_instance_of::<PyInt>()
                .then(|| index.extract::<u64>())
            {
                Some(Ok(index)) if index < rows => ids.push(first + index),
                _ => return Ok(None),
            }
        }
        let task = self.task(ids.len(), 1, threads);
        self.rows(indices.py(), move |nth| ids[nth], 0, task)
            .map(Some)
    }
}

impl Dataset {
    fn rows<'py>(
        &self,
        py: Python<'py>,
        id: impl Fn(usize) -> u64 + Send + Sync + 'static,
        in_order_until: u64,
        task: Task,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (dataset, recipe) = (self.source.clone(), &self.recipe);
        let types = (recipe.columns.iter())
            .map(|column| column.stored_in(recipe.size.side(), &recipe.chat));
        let columns = types.map(|stored_as| Column::new(py, stored_as, task.rows));
        let mut columns: Vec<_> = columns.collect::<PyResult<_>>()?;
        let mut rooms: Vec<_> = columns
            .iter_mut()
            .map(Column::room)
            .collect::<PyResult<_>>()?;
        task.run(
            py,
            move |job: Range<usize>, made: &mut Rows, stop| {
                let searching = dataset.has_families().then(|| {
                    let dataset = dataset.clone().wanted_up_to(in_order_until);
                    dataset.abandoned_at(stop.flag())
                });
                Ok((searching.as_ref().unwrap_or(&dataset)).fill(job.map(&id), made)?)
            },
            |made| {
                (rooms.iter_mut().zip(made.columns())).try_for_each(|(room, more)| room.fill(more))
            },
        )?;
        let batch = PyDict::new(py);
        for (column, values) in recipe.columns.iter().zip(columns) {
            batch.set_item(column.name(), values.finish(py)?)?;
        }
        Ok(batch)
    }

    /// For rows of which each `run` in a row share their original, which is the costly part.
    fn task(&self, rows: usize, run: u64, threads: Threads) -> Task {
        let originals = self.source.job_rows() / self.group_rows;
        let job = originals.saturating_mul(run).min(LARGEST_JOB);
        let are_plain_grids = self.recipe.kind == Kind::Grids && originals > u32::MAX.into();
        let pace = Pace {
            // Each call's buffers are new memory, which a small call shouldn't need much of.
            job: job.min(self.source.batch_rows().max(rows as u64 / 32)) as usize,
            worth_a_thread: if are_plain_grids {
                job
            } else {
                job.div_ceil(8)
            } as usize,
            brief: match originals {
                ..FEWEST_BRIEF => 0,
                _ if self.source.has_families() => 0,
                _ => originals.min(LARGEST_JOB) as usize,
            },
        };
        Task {
            rows,
            pace,
            threads,
        }
    }
}
