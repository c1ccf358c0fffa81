//! A dataset's records as rows to score.

use std::ops::Range;
use std::path::Path;
use std::{mem, vec};

use anyhow::{Result, bail};
use same_file::is_same_file;
use sudoku_dataset::{Column, Kind};
use sudoku_judge::score::{By, Row};
use sudoku_read::inputs::{InputFile, Records, inputs, one_split};
use sudoku_read::{Detail, FieldValue, Options, Record};
use sudoku_sizes::Size;

/// Names that no dataset gives to its own solutions, as some do `output` or `response`.
const ANSWERS: [&str; 7] = [
    "prediction",
    "predictions",
    "pred",
    "generation",
    "generations",
    "model_output",
    "resps",
];
/// Beside a model's answers, the reader could take those for the solutions, so these go by name.
const SOLUTIONS: [&str; 4] = ["solution", "solutions", "ground_truth", "answer"];

pub(crate) struct Wanted<'a> {
    pub(crate) size: Size,
    /// The column of the puzzles.
    pub(crate) column: Option<String>,
    pub(crate) answers: AnswersIn<'a>,
    pub(crate) by: Option<&'a str>,
    /// The names of the predictions' ids.
    pub(crate) ids: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub(crate) enum AnswersIn<'a> {
    SecondFile,
    /// In this column, or in one of a usual name.
    Dataset(Option<&'a str>),
}

/// Where a record's kept values are. Of several places, the first with a value counts.
struct Places {
    id: Range<usize>,
    group: Range<usize>,
    family: Range<usize>,
    label: Range<usize>,
    answer: Range<usize>,
    solution: Range<usize>,
}

impl Places {
    fn new(wanted: &Wanted<'_>, keep: &mut Vec<String>) -> Self {
        let mut add = |names: &[&str]| {
            keep.extend(names.iter().map(|&name| name.to_owned()));
            keep.len() - names.len()..keep.len()
        };
        let (answers, solutions): (&[&str], &[&str]) = match &wanted.answers {
            AnswersIn::SecondFile => (&[], &[]),
            AnswersIn::Dataset(None) => (&ANSWERS, &SOLUTIONS),
            AnswersIn::Dataset(name) => (name.as_slice(), &SOLUTIONS),
        };
        let mut ids = vec!["id", "puzzle_id"];
        ids.extend(
            wanted
                .ids
                .iter()
                .filter(|name| !["id", "puzzle_id"].contains(name)),
        );
        Self {
            id: add(&ids),
            group: add(&[Column::GROUP.name()]),
            family: add(&[Column::FAMILY.name()]),
            label: add(wanted.by.as_slice()),
            answer: add(answers),
            solution: add(solutions),
        }
    }

    fn row(&self, record: &mut Record, size: Size) -> Row {
        let mut take = |places: &Range<usize>| {
            (places.clone()).find_map(|place| record.kept.get_mut(place)?.take())
        };
        let text = |value| match value {
            FieldValue::Text(text) if text.trim().len() == text.len() => text,
            other => other.text().trim().to_owned(),
        };
        Row {
            id: take(&self.id).map(text),
            group: take(&self.group).map(text),
            family: take(&self.family).map(text),
            label: take(&self.label).map(text).unwrap_or_default(),
            answer: take(&self.answer).unwrap_or(FieldValue::Text(String::new())),
            further: Vec::new(),
            solution: (take(&self.solution).and_then(|value| value.board(size).ok()))
                .or_else(|| record.solution.take()),
            puzzle: mem::take(&mut record.puzzle),
        }
    }
}

/// The rows of the `files` that `path` stands for, and what `--by` turns out to mean.
pub(crate) fn open_dataset(
    path: &Path,
    files: Vec<InputFile>,
    wanted: &Wanted<'_>,
) -> Result<(DatasetRows, Option<By>)> {
    let (size, mut keep) = (wanted.size, Vec::new());
    let places = Places::new(wanted, &mut keep);
    let options = Options {
        column: wanted.column.clone(),
        detail: match wanted.answers {
            AnswersIn::SecondFile => Detail::Solution,
            AnswersIn::Dataset(_) => Detail::Puzzle,
        },
        size,
        keep,
        ..Options::default()
    };
    let mut rows = DatasetRows {
        files: files.into_iter(),
        reader: None,
        options,
        places,
        first: None,
    };
    let Some(first) = rows.next_record().transpose()? else {
        bail!("{} has no rows", path.display());
    };
    let places = &mut rows.places;
    let find = |places: &Range<usize>| places.clone().find(|&at| first.value(at).is_some());

    match (wanted.answers, find(&places.answer)) {
        (AnswersIn::SecondFile, _) => {}
        (_, Some(place)) => places.answer = place..place + 1,
        (AnswersIn::Dataset(Some(name)), None) => {
            bail!("{} has no column {name:?} in its first row", path.display())
        }
        (AnswersIn::Dataset(None), None) => bail!(
            "{} has no column named prediction; name the column of the answers with \
             --prediction, or give their file",
            path.display()
        ),
    }
    let by = wanted.by.map(|name| match find(&places.label) {
        Some(_) => Ok(By::Label(name.to_owned())),
        None => our_column(name, path).map(By::Column),
    });
    let by = by.transpose()?;
    rows.first = Some(first);
    Ok((rows, by))
}

fn our_column(name: &str, dataset: &Path) -> Result<Column> {
    let ours = Kind::Puzzles.columns();
    match ours
        .iter()
        .find(|ours| ours.name().eq_ignore_ascii_case(name))
    {
        Some(&column) => Ok(column),
        None => bail!(
            "{} has no column {name:?}, nor is it one of ours: {}",
            dataset.display(),
            Column::names(ours)
        ),
    }
}

/// The files of the one split that `path` stands for. Its predictions may lie in its folder.
pub(crate) fn parts(path: &Path, predictions: Option<&Path>) -> Result<Vec<InputFile>> {
    let mut files = inputs(&[path.to_owned()], sudoku_program::report::note)?;
    if let Some(predictions) = predictions.filter(|_| files.len() > 1) {
        files.retain(|file| !is_same_file(&file.path, predictions).unwrap_or(false));
    }
    one_split(path, files, "name one file, or the manifest of one split")
}

/// The rows of some files, one after the other.
pub(crate) struct DatasetRows {
    files: vec::IntoIter<InputFile>,
    reader: Option<Records>,
    options: Options,
    places: Places,
    /// The first record, once it has shown the columns.
    first: Option<Record>,
}

impl DatasetRows {
    /// What messages call the answers' column, if that is in the dataset.
    pub(crate) fn column(&self) -> Option<String> {
        let name = self.options.keep[self.places.answer.clone()].first()?;
        Some(format!("{name:?}"))
    }

    /// The first row's ids, with their names.
    pub(crate) fn ids(&self) -> Vec<(String, String)> {
        let id = |at: usize| {
            Some((
                self.options.keep[at].clone(),
                self.first.as_ref()?.value(at)?.text().trim().to_owned(),
            ))
        };
        self.places.id.clone().filter_map(id).collect()
    }

    /// Takes the ids from this one of [`Self::ids`].
    pub(crate) fn use_id(&mut self, name: &str) {
        if let Some(at) = (self.places.id.clone()).find(|&at| self.options.keep[at] == name) {
            self.places.id = at..at + 1;
        }
    }

    #[inline]
    fn next_record(&mut self) -> Option<Result<Record>> {
        loop {
            if let Some(item) = self.reader.as_mut().and_then(Records::next) {
                return Some(item.map_err(Into::into));
            }
            match self.files.next()?.open(&self.options) {
                Ok(input) => self.reader = Some(input.records),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl Iterator for DatasetRows {
    type Item = Result<Row>;

    #[inline]
    fn next(&mut self) -> Option<Result<Row>> {
        let mut item = match self.first {
            Some(_) => self.first.take().map(Ok),
            None => self.next_record(),
        };
        match item {
            Some(Ok(ref mut record)) => Some(Ok(self.places.row(record, self.options.size))),
            Some(Err(error)) => Some(Err(error)),
            None => None,
        }
    }
}
