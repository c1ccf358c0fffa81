//! Anyone's dataset: read into arrays, audited or excluded.

use std::borrow::Cow;
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use sudoku_judge::audit::Settings;
use sudoku_judge::classes::{Ambiguous, Keying, collect};
use sudoku_read::inputs::{Input, InputFile, Listing, inputs, one_split, run_of, settle};
use sudoku_read::{Cells, Detail, FieldValue, Options, ReadError, Record};
use sudoku_sizes::Size;

use crate::boards::{Boards, Fields, Rule, Side};
use crate::columns::Texts;
use crate::failure::{append, note};
use crate::work::{Stop, Threads, watched};

type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// The ids, groups and families of some rows. A column that they lack is empty.
pub type Names = [Vec<String>; 3];

/// Boards with their stored solutions, of which there may be none; their names; and the seed and
/// the split, if they are a dataset's.
type Rows = (Fields, Fields, Names, Option<(u64, Option<String>)>);

pub enum Source {
    Rows(Box<Rows>),
    Path(PathBuf),
}

// Deriving this would turn every error into a TypeError, KeyboardInterrupt included.
impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match given.is_instance_of::<PyTuple>() {
            true => Ok(Self::Rows(Box::new(given.extract()?))),
            false => given.extract().map(Self::Path),
        }
    }
}

/// Files that are opened in turn.
type Opened = Box<dyn Iterator<Item = Result<Input<Records>>>>;

/// A lone file goes by `name`.
fn opened(name: String, files: Vec<InputFile>, options: Options) -> Opened {
    let name = (files.len() == 1).then_some(name);
    Box::new(files.into_iter().map(move |file| {
        let input = file.open(&options)?;
        Ok(Input {
            name: name.clone().unwrap_or(input.name),
            records: Box::new(input.records) as Records,
            part_of: input.part_of,
            run: input.run,
        })
    }))
}

fn in_memory(name: String, rows: Rows, size: Size) -> Input<Records> {
    let (Fields(boards), Fields(solutions), names, run) = rows;
    let mut solutions = solutions.into_iter();
    let (mut names, source) = (names.map(Vec::into_iter), name.clone());
    let records = (1..).zip(boards).map(move |(line, board)| {
        let (solution, [id, group, family]) =
            (solutions.next(), names.each_mut().map(Iterator::next));
        let cells = |field: FieldValue| {
            (field.board(size)).map_err(|cause| ReadError::damaged(&source, line, cause))
        };
        let is_given =
            |field: &FieldValue| !matches!(field, FieldValue::Text(text) if text.is_empty());
        let solution = solution.filter(is_given).map(cells).transpose()?;
        // In the order of the audit's `KEPT`.
        let kept = family.map(|family| [Some(family), id].map(|it| it.map(FieldValue::Text)));
        Ok(Record {
            // Zeros stand for no solution, as `solve` and `read` give them.
            solution: solution.filter(|cells| cells.iter().any(|&cell| cell != 0)),
            group,
            kept: kept.map(Vec::from).unwrap_or_default(),
            ..Record::bare(cells(board)?, line)
        })
    });
    Input {
        name,
        records: Box::new(records),
        part_of: None,
        run: run.map(|(seed, split)| run_of(seed, split.as_deref())),
    }
}

/// The text of `audit --json` for sources, each with its name and any side. `sizing` is the size,
/// the rule, and the rules of the datasets among the sources.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    sources: Vec<(String, Option<String>, Source)>,
    column: Option<String>,
    sizing: (Option<Side>, Option<Rule>, Vec<Rule>),
    ratings: bool,
    ignore_groups: bool,
    threads: Threads,
) -> PyResult<String> {
    watched(py, move |stop| {
        let (size, split_by, rules) = sizing;
        let files = sources.iter().map(|(.., source)| match source {
            Source::Path(path) => inputs(std::slice::from_ref(path), note),
            Source::Rows(_) => Ok(Vec::new()),
        });
        let files: Vec<_> = files.collect::<Result<_>>()?;
        let mut recorded = settle(size.map(|size| size.0), files.iter().flatten())?;
        recorded.rules.extend(rules.iter().map(|rule| rule.0));
        let settings = Settings {
            size: recorded.size,
            split_by: recorded.split_by(split_by.map(|rule| rule.0)),
            ratings,
            ignore_groups,
            threads: threads.get(),
        };
        let options = settings.reading(column);
        let inputs = (sources.into_iter().zip(files)).flat_map(|((name, side, source), files)| {
            let inputs: Opened = match source {
                Source::Rows(rows) => {
                    Box::new(iter::once(Ok(in_memory(name, *rows, options.size))))
                }
                Source::Path(_) => opened(name, files, options.clone()),
            };
            inputs.map(move |input| -> Result<_> {
                let mut input = input?;
                if let Some(name) = side.clone() {
                    input.part_of = Some(Listing::on_side(name, input.part_of));
                }
                Ok(input)
            })
        });
        let report = sudoku_judge::audit::audit(inputs, &settings, |_| stop.check())?;
        Ok(serde_json::to_string(&report)?)
    })
}

/// The keys that keep these boards out, given any stored solutions, and how many boards have none.
#[pyfunction]
pub fn classes(
    py: Python<'_>,
    boards: Boards,
    solutions: Fields,
    rule: Rule,
    threads: Threads,
) -> PyResult<(Bound<'_, PyArray1<u64>>, u64)> {
    let (keys, classless) = watched(py, move |stop| {
        let (size, mut solutions) = (boards.size, solutions.0.iter());
        let records = (1..)
            .zip(boards.rows(0..boards.len()))
            .map(|(line, cells)| {
                Ok(Record {
                    solution: solutions.next().and_then(|it| it.board(size).ok()),
                    ..Record::bare(Cells::from_cells(cells), line)
                })
            });
        let (rule, ambiguous, mut keys) = (rule.0, Ambiguous::AllSolutions, Vec::new());
        let keying = Keying { rule, ambiguous };
        let classless = collect(records, size, keying, threads.get(), &mut keys, |_| {
            stop.check()
        })?;
        Ok((keys, classless))
    })?;
    Ok((keys.into_pyarray(py), classless))
}

/// The files of the one split behind a path, or of the one with this name.
fn files_of(path: &Path, split: Option<&str>) -> Result<Vec<InputFile>> {
    let mut files = inputs(&[path.to_owned()], note)?;
    let mut names = Vec::from_iter(files.iter().filter_map(InputFile::split));
    names.sort_unstable();
    names.dedup();
    let (names, shown) = (names.join(", "), path.display());
    if let Some(split) = split {
        files.retain(|file| file.split() == Some(split));
        ensure!(
            !files.is_empty(),
            "{shown} has no split {split:?}, only {names}"
        );
    }
    let advice = format!("name one file, or choose with split= among {names}");
    one_split(path, files, &advice)
}

/// The boards of one split, with their solutions, groups and families if any has one, and the
/// `keep` columns.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    split: Option<String>,
    column: Option<String>,
    keep: Vec<String>,
    size: Option<Side>,
) -> PyResult<(Bound<'_, PyDict>, String)> {
    let (size, found) = watched(py, move |stop| {
        let files = files_of(&path, split.as_deref())?;
        let size = settle(size.map(|size| size.0), &files)?.size;
        let options = Options {
            column,
            detail: Detail::Solution,
            keep: iter::once("family".to_owned()).chain(keep).collect(),
            size,
            ..Options::default()
        };
        Ok((size, Found::in_files(&path, files, &options, stop)?))
    })?;
    let batch = PyDict::new(py);
    let as_array = |cells: Vec<u8>| cells.into_pyarray(py).reshape([found.rows, size.cells()]);
    batch.set_item("puzzle", as_array(found.puzzles)?)?;
    if found.solutions.iter().any(|&cell| cell != 0) {
        batch.set_item("solution", as_array(found.solutions)?)?;
    }
    for column in found.texts.into_iter().filter(|column| column.is_in_file) {
        batch.set_item(column.name, column.values.into_list(py)?)?;
    }
    Ok((batch, size.name()))
}

#[derive(Default)]
struct Found {
    rows: usize,
    puzzles: Vec<u8>,
    solutions: Vec<u8>,
    /// The group, the family, and then the kept columns.
    texts: Vec<TextColumn>,
}

#[derive(Default)]
struct TextColumn {
    name: String,
    is_in_file: bool,
    values: Texts,
}

impl Found {
    fn in_files(
        path: &Path,
        files: Vec<InputFile>,
        options: &Options,
        stop: &Stop,
    ) -> Result<Self> {
        let (name, mut found) = (path.display().to_string(), Self::default());
        let names = iter::once("group".to_owned()).chain(options.keep.clone());
        found.texts.extend(names.map(|name| TextColumn {
            name,
            ..TextColumn::default()
        }));
        for file in files {
            for record in file.open(options)?.records {
                stop.check()?;
                found.push(&record?)?;
            }
        }
        ensure!(found.rows > 0, "{name} holds no boards");
        for column in &found.texts[2..] {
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
