//! Anyone's dataset: read into arrays, or audited.

use std::borrow::Cow;
use std::path::PathBuf;
use std::{iter, slice};

use anyhow::{Result, ensure};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use sudoku_bulk::inputs::inputs;
use sudoku_judge::audit::{Input, Listing, Settings};
use sudoku_program::recorded::settle;
use sudoku_read::{Detail, FieldValue, Options, ReadError, Record, Shape};

use crate::boards::{Fields, Rule, Side};
use crate::columns::Texts;
use crate::failure::{append, raise};
use crate::work::{Stop, Threads, watched};

type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// A path; or boards with their stored solutions and groups, of which there may be none.
pub enum Source {
    Rows(Fields, Fields, Vec<String>),
    Path(PathBuf),
}

// Deriving this would turn every error into a TypeError, KeyboardInterrupt included.
impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if !given.is_instance_of::<PyTuple>() {
            return given.extract().map(Self::Path);
        }
        let (boards, solutions, groups) = given.extract()?;
        Ok(Self::Rows(boards, solutions, groups))
    }
}

impl Source {
    fn open(self, name: String, options: &Options, ignore_groups: bool) -> Result<Opened> {
        match self {
            Self::Rows(boards, solutions, groups) => {
                let groups = groups.into_iter().filter(move |_| !ignore_groups);
                let input = Input {
                    records: in_memory(name.clone(), options.shape, boards, solutions, groups),
                    name,
                    part_of: None,
                };
                Ok(Box::new([Ok(input)].into_iter()))
            }
            Self::Path(path) => {
                let (files, options) = (inputs(&[path])?, options.clone());
                let name = (files.len() == 1).then_some(name);
                Ok(Box::new(files.into_iter().map(move |file| {
                    let input = file.open(&options, ignore_groups)?;
                    Ok(Input {
                        name: name.clone().unwrap_or(input.name),
                        records: Box::new(input.records) as Records,
                        part_of: input.part_of,
                    })
                })))
            }
        }
    }
}

/// Files that are opened in turn.
type Opened = Box<dyn Iterator<Item = Result<Input<Records>>>>;

fn in_memory(
    name: String,
    shape: Shape,
    Fields(boards): Fields,
    Fields(solutions): Fields,
    mut groups: impl Iterator<Item = String> + Send + 'static,
) -> Records {
    let mut solutions = solutions.into_iter();
    Box::new((1..).zip(boards).map(move |(line, board)| {
        let (solution, group) = (solutions.next(), groups.next());
        let cells = |field: FieldValue| {
            (field.board(shape)).map_err(|cause| ReadError::damaged(&name, line, cause))
        };
        let is_given =
            |field: &FieldValue| !matches!(field, FieldValue::Text(text) if text.is_empty());
        let solution = solution.filter(is_given).map(cells).transpose()?;
        Ok(Record {
            // Zeros stand for no solution, as `solve` and `read` give them.
            solution: solution.filter(|cells| cells.iter().any(|&cell| cell != 0)),
            group,
            ..Record::bare(cells(board)?, line)
        })
    }))
}

fn options(column: Option<String>, keep: Vec<String>, shape: Shape) -> Options {
    Options {
        column,
        detail: Detail::Solution,
        keep,
        shape,
    }
}

/// The text of `audit --json` for sources, each with its name and any side.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    sources: Vec<(String, Option<String>, Source)>,
    column: Option<String>,
    sizing: (Option<Side>, Option<Rule>),
    ratings: bool,
    ignore_groups: bool,
    threads: Threads,
) -> PyResult<String> {
    watched(py, move |stop| {
        let (size, split_by) = sizing;
        let paths = sources.iter().filter_map(|(.., source)| match source {
            Source::Path(path) => Some(path.clone()),
            Source::Rows(..) => None,
        });
        let recorded = settle(size.map(|size| size.0), &Vec::from_iter(paths))?;
        let settings = Settings {
            size: recorded.size,
            split_by: recorded.split_by(split_by.map(|rule| rule.0))?,
            ratings,
            threads: threads.get(),
        };
        let options = options(column, Vec::new(), recorded.size.into());
        let open = |(name, side, source): (_, Option<String>, Source)| {
            let inputs = source.open(name, &options, ignore_groups)?;
            Ok(inputs.map(move |input| -> Result<_> {
                let mut input = input?;
                if let Some(name) = side.clone() {
                    input.part_of = Some(Listing::on_side(name, input.part_of));
                }
                Ok(input)
            }))
        };
        let opened: Vec<_> = sources.into_iter().map(open).collect::<Result<_>>()?;
        let inputs = opened.into_iter().flatten();
        let report = sudoku_judge::audit::audit(inputs, &settings, |_| stop.check())?;
        Ok(serde_json::to_string(&report)?)
    })
}

/// All boards behind a path, with their solutions and groups if any has one, and the `keep` columns.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    column: Option<String>,
    keep: Vec<String>,
    size: Option<Side>,
) -> PyResult<Bound<'_, PyDict>> {
    let recorded = settle(size.map(|size| size.0), slice::from_ref(&path));
    let size = recorded.map_err(raise)?.size;
    let options = options(column, keep, size.into());
    let found = watched(py, move |stop| Found::in_file(path, &options, stop))?;
    let batch = PyDict::new(py);
    let as_array = |cells: Vec<u8>| cells.into_pyarray(py).reshape([found.rows, size.cells()]);
    batch.set_item("puzzle", as_array(found.puzzles)?)?;
    if found.solutions.iter().any(|&cell| cell != 0) {
        batch.set_item("solution", as_array(found.solutions)?)?;
    }
    for column in found.texts.into_iter().filter(|column| column.is_in_file) {
        batch.set_item(column.name, column.values.into_list(py)?)?;
    }
    Ok(batch)
}

#[derive(Default)]
struct Found {
    rows: usize,
    puzzles: Vec<u8>,
    solutions: Vec<u8>,
    /// The group, and then the kept columns.
    texts: Vec<TextColumn>,
}

#[derive(Default)]
struct TextColumn {
    name: String,
    is_in_file: bool,
    values: Texts,
}

impl Found {
    fn in_file(path: PathBuf, options: &Options, stop: &Stop) -> Result<Self> {
        let (name, mut found) = (path.display().to_string(), Self::default());
        let names = iter::once("group".to_owned()).chain(options.keep.clone());
        found.texts.extend(names.map(|name| TextColumn {
            name,
            ..TextColumn::default()
        }));
        for input in Source::Path(path).open(name.clone(), options, false)? {
            for record in input?.records {
                stop.check()?;
                found.push(&record?)?;
            }
        }
        ensure!(found.rows > 0, "{name} holds no boards");
        for column in &found.texts[1..] {
            ensure!(column.is_in_file, "{name} has no column {:?}", column.name);
        }
        Ok(found)
    }

    fn push(&mut self, record: &Record) -> Result<()> {
        self.rows += 1;
        append(&mut self.puzzles, &record.puzzle)?;
        append(
            &mut self.solutions,
            record
                .solution
                .as_deref()
                .unwrap_or(&[0; 256][..record.puzzle.len()]),
        )?;
        let kept = (0..).map(|index| Some(record.value(index)?.text()));
        let values = iter::once(record.group.as_deref().map(Cow::from)).chain(kept);
        for (column, text) in self.texts.iter_mut().zip(values) {
            column.is_in_file |= text.is_some();
            column.values.push(&text.unwrap_or_default())?;
        }
        Ok(())
    }
}
