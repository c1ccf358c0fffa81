//! A dataset's rows as columns.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList};
use sudoku_dataset::options::{Section, TABLE};
use sudoku_dataset::{Kind, Recipe, Rows};
use sudoku_judge::classes::Ambiguous;
use sudoku_judge::exclude;

use crate::columns::{Column, Room};
use crate::failure::{Raising, note, room_for};
use crate::work::{Pace, Stop, Threads, shared, watched};

/// As many grids as take a third of a millisecond, which is several times a thread's start.
const LARGEST_JOB: u64 = 4096;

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
    /// Buffers for instant rows, which take as long to set up as a hundred of those do to make.
    spare: Mutex<Rows>,
}

/// For each keyword of such rows, the option's name and what stands for its value.
#[pyfunction]
pub fn keywords(kind: &str) -> Raising<HashMap<String, (&'static str, &'static str)>> {
    let kind = Kind::named(kind)?;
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
    ) -> Raising<Self> {
        let classes = classes.as_slice()?.to_vec();
        Ok(watched(py, move |stop| {
            let (mut options, boards) = crate::keywords::options(&kind, given)?;
            let selection = options.selections()?.remove(0);
            let (all, check) = (Ambiguous::AllSolutions, |_| stop.check());
            let mut files = exclude::load(&mut options, classes, all, threads.get(), check, note)?;
            files.extend(boards.load(&mut options, threads.get(), check)?);
            let source = options.open(&selection)?;
            // Without `n`, the options take no rows, and Python takes all.
            let Range { start, end } = selection.ids;
            Ok(Self {
                bounds: (start, end, source.capacity()),
                source: source.keeping(start..if start < end { end } else { u64::MAX }),
                group_rows: u64::from(options.recipe.augment.of(selection.split.as_deref())) + 1,
                recipe: options.recipe,
                excluded: files.into_iter().map(|file| file.sha256).collect(),
                spare: Mutex::default(),
            })
        })?)
    }

    /// The seed, the name of the boards' size, and those of the columns.
    #[getter]
    fn recipe(&self) -> (u64, String, Vec<&'static str>) {
        let columns = self.recipe.columns.iter().map(|column| column.name());
        (self.recipe.seed, self.recipe.size.name(), columns.collect())
    }

    #[getter]
    fn has_variants(&self) -> bool {
        !self.recipe.rules.is_classic()
    }

    /// The rows `first`, `first + step` and so on.
    fn stepped<'py>(
        &self,
        py: Python<'py>,
        first: u64,
        step: i64,
        rows: usize,
        threads: Threads,
    ) -> Raising<Bound<'py, PyDict>> {
        let id = move |nth: usize| first.wrapping_add_signed(step.wrapping_mul(nth as i64));
        let run = if step.abs() == 1 { self.group_rows } else { 1 };
        let in_order_until = if step == 1 { id(rows) } else { 0 };
        let dataset = self.source.clone().wanted_up_to(in_order_until);
        self.rows(py, dataset, rows, id, run, threads)
    }

    /// The rows `first + index`; or `None` unless each index is a plain integer in `0..rows`.
    fn listed<'py>(
        &self,
        indices: &Bound<'py, PyList>,
        first: u64,
        rows: u64,
        threads: Threads,
    ) -> Raising<Option<Bound<'py, PyDict>>> {
        let mut ids = room_for(indices.len(), 1)?;
        for index in indices {
            let is_plain = index.is_exact_instance_of::<PyInt>();
            // Python takes several times as long to give an unsigned one.
            match is_plain.then(|| index.extract().map(i64::cast_unsigned)) {
                Some(Ok(index)) if index < rows => ids.push(first + index),
                _ => return Ok(None),
            }
        }
        let dataset = self.source.clone().keeping(first..first + rows);
        let batch = self.rows(
            indices.py(),
            dataset,
            ids.len(),
            move |at| ids[at],
            1,
            threads,
        )?;
        Ok(Some(batch))
    }

    #[getter]
    fn stretch_rows(&self) -> u64 {
        self.source.stretch_rows()
    }

    /// The rows `first + index`, transformed if there is a key. They are among `rows` that will all
    /// be taken, or else among endless ones, which are taken a stretch at a time.
    fn taken<'py>(
        &self,
        indices: PyReadonlyArray1<'py, u64>,
        first: u64,
        rows: Option<u64>,
        key: Option<Vec<u64>>,
        threads: Threads,
    ) -> Raising<Bound<'py, PyDict>> {
        let (py, indices, stretch) = (indices.py(), indices.as_slice()?, self.stretch_rows());
        let stretch_of = |index: Option<&u64>| index.map_or(0, |index| index - index % stretch);
        let among = match rows {
            Some(rows) => 0..rows,
            None => stretch_of(indices.iter().min())..stretch_of(indices.iter().max()) + stretch,
        };
        let mut dataset = (self.source.clone()).keeping(first + among.start..first + among.end);
        if let Some(key) = key {
            dataset = dataset.transformed(&key);
        }
        let mut ids = room_for(indices.len(), 1)?;
        ids.extend(indices.iter().map(|index| first + index));
        let mut run = 1;
        if ids.is_sorted_by(|a, b| a + 1 == *b) {
            (dataset, run) = (
                dataset.wanted_up_to(ids.last().map_or(0, |id| id + 1)),
                self.group_rows,
            );
        }
        self.rows(py, dataset, ids.len(), move |at| ids[at], run, threads)
    }
}

impl Dataset {
    /// Each `run` of rows in a row share their original, which is the costly part.
    fn rows<'py>(
        &self,
        py: Python<'py>,
        dataset: sudoku_dataset::Dataset,
        rows: usize,
        id: impl Fn(usize) -> u64 + Send + Sync + 'static,
        run: u64,
        threads: Threads,
    ) -> Raising<Bound<'py, PyDict>> {
        let recipe = &self.recipe;
        let types =
            (recipe.columns.iter()).map(|it| it.stored_in(recipe.size.side(), &recipe.chat));
        let columns = types.map(|stored_as| Column::new(py, stored_as, rows));
        let mut columns = columns.collect::<anyhow::Result<Vec<_>>>()?;
        let mut rooms = (columns.iter_mut().map(Column::room)).collect::<PyResult<Vec<_>>>()?;
        let pace = self.pace(rows, run);
        if dataset.is_instant() {
            let length = dataset.batch_rows().min(LARGEST_JOB) as usize;
            let jobs = (0..rows).step_by(length).map(|at| {
                let (job, left) = (at..rows.min(at + length), rows - at);
                let parts = Vec::from_iter(rooms.iter_mut().map(|it| it.part(job.len(), left)));
                (job, parts)
            });
            let (mut spare, mut new) = (self.spare.try_lock(), Rows::default());
            let (own, others) = (
                spare.as_deref_mut().unwrap_or(&mut new),
                pace.workers(rows, threads) - 1,
            );
            shared(py, others, jobs, own, |(job, mut parts), made| {
                dataset.fill(job.map(&id), made)?;
                fill(&mut parts, made)
            })?;
        } else {
            let work = move |job: Range<usize>, made: &mut Rows, stop: &Stop| {
                let searching = dataset
                    .has_families()
                    .then(|| dataset.clone().abandoned_at(stop.0.clone()));
                Ok((searching.as_ref().unwrap_or(&dataset)).fill(job.map(&id), made)?)
            };
            pace.run(py, rows, threads, work, |made| fill(&mut rooms, made))?;
        }
        let batch = PyDict::new(py);
        for (column, values) in recipe.columns.iter().zip(columns) {
            batch.set_item(column.name(), values.finish(py)?)?;
        }
        Ok(batch)
    }

    fn pace(&self, rows: usize, run: u64) -> Pace {
        let originals = self.source.job_rows() / self.group_rows;
        let job = originals.saturating_mul(run).min(LARGEST_JOB);
        let are_plain_grids = self.recipe.kind == Kind::Grids && originals > u32::MAX.into();
        Pace {
            // Each call's buffers are new memory, which a small call shouldn't need much of.
            job: job.min(self.source.batch_rows().max(rows as u64 / 32)) as usize,
            worth_a_thread: job.div_ceil(if are_plain_grids { 1 } else { 8 }) as usize,
            brief: match self.source.is_slow() {
                true => 0,
                false => originals.min(LARGEST_JOB) as usize,
            },
        }
    }
}

fn fill(rooms: &mut [Room<'_>], made: &Rows) -> anyhow::Result<()> {
    (rooms.iter_mut().zip(made.columns())).try_for_each(|(room, more)| room.fill(more))
}
