//! Anyone's dataset: read into arrays, audited or excluded.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_judge::audit::Settings;
use sudoku_judge::classes::{Ambiguous, Keying};
use sudoku_judge::score::Records;
use sudoku_read::inputs::{Input, InputFile, Listing, inputs, one_split, run_of, settle};
use sudoku_read::{Detail, FieldValue, Options};
use sudoku_sizes::Size;

use crate::boards::Puzzles;
use crate::columns::Texts;
use crate::failure::{Raising, append, note};
use crate::keywords;
use crate::table::{Table, records, sound_records};
use crate::work::{Threads, watched};

/// A name and any side; a table, unless the name is a path; and a dataset's seed and split.
type Source = (PathBuf, Option<String>, Option<Table>, Option<Run>);
type Run = (u64, Option<String>);

/// The inputs of a source that stands for these files, each opened only when it is taken.
fn opened(
    (name, side, table, run): Source,
    files: Vec<InputFile>,
    options: &Options,
) -> impl Iterator<Item = Result<Input<Records>>> {
    let (name, is_lone) = (name.display().to_string(), files.len() == 1);
    let on_side = move |listed: Option<Listing>| match side.clone() {
        Some(side) => Some(Listing::on_side(side, listed)),
        None => listed,
    };
    let table = table.map(|table| Input {
        name: name.clone(),
        records: records(table, name.clone(), options),
        part_of: on_side(None),
        run: run.map(|(seed, split)| run_of(seed, split.as_deref())),
    });
    let files = files.into_iter().map(move |file| {
        file.open(options).map(|input| Input {
            name: if is_lone { name.clone() } else { input.name },
            records: Box::new(input.records) as Records,
            part_of: on_side(input.part_of),
            run: input.run,
        })
    });
    table.map(Ok).into_iter().chain(files)
}

/// The text of `audit --json`. Beside the size and the rule come those of the sources' datasets.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    sources: Vec<Source>,
    column: Option<String>,
    sizing: (Option<String>, Option<String>, Vec<String>),
    ratings: bool,
    ignore_groups: bool,
    threads: Threads,
) -> Raising<String> {
    let (size, split_by, rules) = sizing;
    let size = size.as_deref().map(keywords::size).transpose()?;
    let split_by = split_by.as_deref().map(keywords::split_by).transpose()?;
    let report = watched(py, move |stop| {
        let files = sources.iter().map(|source| match source {
            (path, _, None, _) => inputs(std::slice::from_ref(path), note),
            _ => Ok(Vec::new()),
        });
        let files: Vec<_> = files.collect::<Result<_>>()?;
        let mut recorded = settle(size, files.iter().flatten())?;
        for rule in rules {
            recorded.rules.push(keywords::split_by(&rule)?);
        }
        let settings = Settings {
            size: recorded.size,
            split_by: recorded.split_by(split_by),
            ratings,
            ignore_groups,
            threads: threads.get(),
        };
        let (options, sources) = (settings.reading(column), sources.into_iter().zip(files));
        let inputs = sources.flat_map(|(source, files)| opened(source, files, &options));
        sudoku_judge::audit::audit(inputs, &settings, |_| stop.check())
    })?;
    Ok(serde_json::to_string(&report)?)
}

/// The keys that keep a table's boards out, and how many boards have none.
#[pyfunction]
pub fn classes<'py>(
    py: Python<'py>,
    table: Table,
    size: &str,
    split_by: &str,
    threads: Threads,
) -> Raising<(Bound<'py, PyArray1<u64>>, u64)> {
    let options = reading(keywords::size(size)?, None, Vec::new());
    let keying = Keying {
        rules: options.size.into(),
        split_by: keywords::split_by(split_by)?,
        ambiguous: Ambiguous::AllSolutions,
    };
    let (classless, keys) = watched(py, move |stop| {
        let (records, mut keys) = (sound_records(table, &options)?, Vec::new());
        let classless = keying.collect(records, threads.get(), &mut keys, |_| stop.check())?;
        Ok((classless, keys))
    })?;
    Ok((keys.into_pyarray(py), classless))
}

fn reading(size: Size, column: Option<String>, keep: Vec<String>) -> Options {
    Options {
        column,
        detail: Detail::Solution,
        size,
        keep,
        ..Options::default()
    }
}

/// The name of the size that these files or their manifests state, or else of the usual one.
#[pyfunction]
pub fn size_of_files(py: Python<'_>, paths: Vec<PathBuf>) -> Raising<String> {
    let recorded = watched(py, move |_| settle(None, &inputs(&paths, drop)?))?;
    Ok(recorded.size.name())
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
        let has_split = !files.is_empty();
        ensure!(has_split, "{shown} has no split {split:?}, only {names}");
    }
    let advice = format!("name one file, or choose with split= among {names}");
    one_split(path, files, &advice)
}

/// The boards of one split, with their solutions and `keep` columns if any row has one; the name of
/// their size; and whether any is a variant, which adds the column `fpuzzles`.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    split: Option<String>,
    column: Option<String>,
    keep: Vec<String>,
    size: Option<String>,
) -> Raising<(Bound<'_, PyDict>, String, bool)> {
    let size = size.as_deref().map(keywords::size).transpose()?;
    let (options, puzzles, wholes, solutions, texts) = watched(py, move |stop| {
        let files = files_of(&path, split.as_deref())?;
        let options = reading(settle(size, &files)?.size, column, keep);
        let (mut puzzles, mut solutions) = (Puzzles::new(options.size), Vec::new());
        let mut texts = vec![(false, Texts::default()); options.keep.len()];
        for file in files {
            for record in file.open(&options)?.records {
                stop.check()?;
                let (record, none) = (record?, &[0; 256][..options.size.cells()]);
                puzzles.push(&record.puzzle, record.rules.clone())?;
                append(&mut solutions, record.solution.as_deref().unwrap_or(none))?;
                for (at, (is_in_file, values)) in texts.iter_mut().enumerate() {
                    *is_in_file |= record.value(at).is_some();
                    values.push(&record.value(at).map(FieldValue::text).unwrap_or_default())?;
                }
            }
        }
        ensure!(puzzles.rows() > 0, "{} holds no boards", path.display());
        let mut wholes = (!puzzles.rules().is_classic()).then(Texts::default);
        if let Some(wholes) = &mut wholes {
            (0..puzzles.rows())
                .try_for_each(|row| wholes.push(&puzzles.board(row).to_fpuzzles()))?;
        }
        Ok((options, puzzles.cells, wholes, solutions, texts))
    })?;
    let batch = PyDict::new(py);
    let shape = [puzzles.len() / options.size.cells(), options.size.cells()];
    batch.set_item("puzzle", puzzles.into_pyarray(py).reshape(shape)?)?;
    if solutions.iter().any(|&cell| cell != 0) {
        batch.set_item("solution", solutions.into_pyarray(py).reshape(shape)?)?;
    }
    for (name, (is_in_file, values)) in options.keep.iter().zip(texts) {
        if is_in_file {
            batch.set_item(name, values.into_list(py)?)?;
        }
    }
    let has_variants = wholes.is_some();
    if let Some(wholes) = wholes {
        batch.set_item("fpuzzles", wholes.into_list(py)?)?;
    }
    Ok((batch, options.size.name(), has_variants))
}
