//! A dataset's records as rows to score, whether they come from files or from Python.

use std::ops::Range;
use std::{iter, mem, vec};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use sudoku_dataset::Column;
use sudoku_read::inputs::InputFile;
use sudoku_read::{Detail, FieldValue, Options, ReadError, Record};
use sudoku_sizes::Size;

use super::row::{Row, Rows};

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
/// A sample's number, or a harness's, counts from 0 whatever the dataset's ids are.
const COUNTERS: [&str; 3] = ["sample_id", "doc_id", "idx"];

/// The records of a file, or of a table in memory.
pub type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// Where a model's answers are.
#[derive(Clone, Copy)]
pub enum AnswersIn<'a> {
    /// Apart from the dataset, with ids of these names and first values.
    Predictions(&'a [(String, String)]),
    /// In this column of the dataset, or in one of a usual name.
    Dataset(Option<&'a str>),
}

/// The columns to read of a dataset, and what each is for.
pub struct Columns {
    /// How to read it.
    pub options: Options,
    // Places among a record's kept values. Of several, the first with a value counts.
    id: Range<usize>,
    group: Range<usize>,
    family: Range<usize>,
    label: Range<usize>,
    answer: Range<usize>,
    solution: Range<usize>,
}

impl Columns {
    /// `by` is the column of the labels.
    pub fn new(size: Size, by: Option<&str>, answers: AnswersIn<'_>) -> Self {
        let (detail, their_ids, answers, solutions): (_, &[_], &[_], &[_]) = match &answers {
            AnswersIn::Predictions(ids) => (Detail::Solution, ids, &[], &[]),
            AnswersIn::Dataset(None) => (Detail::Puzzle, &[], &ANSWERS, &SOLUTIONS),
            AnswersIn::Dataset(name) => (Detail::Puzzle, &[], name.as_slice(), &SOLUTIONS),
        };
        let their_ids = their_ids.iter().map(|(name, _)| name.as_str());
        let ids = Vec::from_iter(["id", "puzzle_id"].into_iter().chain(their_ids).unique());
        let mut options = Options::default();
        (options.size, options.detail) = (size, detail);
        let mut keep = |names: &[&str]| {
            options.keep.extend(names.iter().map(|&name| name.into()));
            options.keep.len() - names.len()..options.keep.len()
        };
        Self {
            id: keep(&ids),
            group: keep(&[Column::GROUP.name()]),
            family: keep(&[Column::FAMILY.name()]),
            label: keep(by.as_slice()),
            answer: keep(answers),
            solution: keep(solutions),
            options,
        }
    }

    fn add_row(&self, number: u64, record: &mut Record, rows: &mut Vec<Row>) {
        let mut take = |places: &Range<usize>| {
            let kept = record.kept.iter_mut().take(places.end).skip(places.start);
            kept.filter(|value| value.is_some()).find_map(Option::take)
        };
        let at = rows.len();
        rows.resize_with(at + 1, Row::default);
        let row = &mut rows[at];
        row.number = number;
        [row.id, row.group] = [take(&self.id).map(text), take(&self.group).map(text)];
        [row.family, row.label] = [take(&self.family).map(text), take(&self.label).map(text)];
        if self.answer.is_empty() {
            row.solution = record.solution.take();
        } else {
            let nothing = FieldValue::Text(String::new());
            row.answers.push(take(&self.answer).unwrap_or(nothing));
            row.solution = take(&self.solution).and_then(|it| it.board(self.options.size).ok());
        }
        row.puzzle = mem::take(&mut record.puzzle);
    }
}

/// The rows of some records, or of files one after the other.
pub struct Dataset {
    columns: Columns,
    /// The first record, once it has shown the columns.
    first: Option<Record>,
    records: Records,
    files: vec::IntoIter<InputFile>,
    read: u64,
}

impl Dataset {
    /// The `records` must be as the columns' options say.
    pub fn new(columns: Columns, records: Records) -> Self {
        Self {
            columns,
            first: None,
            records,
            files: Default::default(),
            read: 0,
        }
    }

    /// Reads the first record, unless the files have none.
    pub fn open(columns: Columns, files: Vec<InputFile>) -> Result<Option<Self>> {
        let mut dataset = Self::new(columns, Box::new(iter::empty()));
        dataset.files = files.into_iter();
        while dataset.first.is_none() && dataset.open_next()? {
            dataset.first = dataset.records.next().transpose()?;
        }
        Ok(dataset.first.is_some().then_some(dataset))
    }

    /// Settles on the first record's column of answers, and returns its name.
    pub fn choose_answers(&mut self) -> Result<&str> {
        let Columns {
            options, answer, ..
        } = &mut self.columns;
        let at = (answer.clone()).find_map(|at| self.first.as_ref()?.value(at).and(Some(at)));
        let at = at.with_context(|| match &options.keep[answer.clone()] {
            [name] => format!("the first row has no column {name:?}"),
            _ => "there is no column named prediction; name the column of the answers with \
                  --prediction, or give their file"
                .to_owned(),
        })?;
        *answer = at..at + 1;
        Ok(&options.keep[at])
    }

    /// Settles on the ids that the predictions share, and returns what those call them.
    ///
    /// Columns of different names count only if their ids are written alike but for the digits, so
    /// that `request-7` isn't sought among numbers.
    pub fn choose_ids<'a>(&mut self, theirs: &'a [(String, String)]) -> &'a str {
        let pattern = |id: &str| id.trim_end_matches(".0").replace(char::is_numeric, "");
        let pairs = theirs.iter().cartesian_product(self.columns.id.clone());
        let candidates = pairs.filter_map(|((name, id), at)| {
            let own = text(self.first.as_ref()?.value(at)?.clone());
            let are_alike = !own.is_empty() && !id.is_empty() && pattern(&own) == pattern(id);
            let are_namesakes = self.columns.options.keep[at] == *name;
            let may_match = are_namesakes || are_alike && !COUNTERS.contains(&name.as_str());
            may_match.then_some(((!are_alike, !are_namesakes), at, name.as_str()))
        });
        let best = candidates.min_by_key(|(differences, ..)| *differences);
        let (_, at, name) = best.unwrap_or(((true, true), self.columns.id.start, "id"));
        self.columns.id = at..at + 1;
        name
    }

    /// Goes to the next file, or returns `false` if there is none.
    fn open_next(&mut self) -> Result<bool> {
        let Some(file) = self.files.next() else {
            return Ok(false);
        };
        self.records = Box::new(file.open(&self.columns.options)?.records);
        Ok(true)
    }
}

impl Rows for Dataset {
    fn add_next(&mut self, rows: &mut Vec<Row>) -> Result<bool> {
        loop {
            let mut item = match self.first {
                Some(_) => self.first.take().map(Ok),
                None => self.records.next(),
            };
            match item {
                Some(Ok(ref mut record)) => {
                    self.read += 1;
                    self.columns.add_row(self.read, record, rows);
                    return Ok(true);
                }
                Some(Err(error)) => bail!(error),
                None if self.open_next()? => {}
                None => return Ok(false),
            }
        }
    }
}

#[inline(always)]
fn text(value: FieldValue) -> String {
    match value {
        FieldValue::Text(text) if text.trim_ascii().len() == text.len() => text,
        other => other.text().trim().to_owned(),
    }
}
