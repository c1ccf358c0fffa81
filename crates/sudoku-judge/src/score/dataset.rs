//! A dataset's records as rows to score, whether they come from files or from Python.

use std::sync::Arc;
use std::{iter, vec};

use anyhow::{Result, bail};
use itertools::Itertools;
use sudoku_dataset::Column;
use sudoku_read::inputs::InputFile;
use sudoku_read::parcel::{Keying, Parcel, Parcels};
use sudoku_read::{Detail, Options, Record};
use sudoku_sizes::Size;
use sudoku_support::spelling::option;

use super::job::{Ready, Rows};
use super::places::{Places, text};
use super::row::Row;
use crate::keys;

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
const COUNTERS: [&str; 5] = ["sample", "doc_id", "idx", "index", "key"];

/// The records of a file, or of a table in memory.
pub type Records = Box<dyn Parcels<Record>>;

/// Where a model's answers are.
#[derive(Clone, Copy)]
pub enum AnswersIn<'a> {
    /// Apart from the dataset, with ids of these names and first values.
    Predictions(&'a [(String, String)]),
    /// In this column of the dataset, or in one of a usual name.
    Dataset(Option<&'a str>),
}

/// The rows of some records, or of files one after the other.
pub struct Dataset {
    /// What is wanted of each record.
    pub options: Options,
    /// The records, of which there are none until they are set or files are opened.
    pub records: Records,
    files: vec::IntoIter<InputFile>,
    /// The first record of the files, once it has shown the columns.
    first: Option<Record>,
    rows_read: u64,
    places: Places,
    threads: usize,
    keying: Option<Keying<Record>>,
}

impl Dataset {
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
        let places = Places {
            size,
            id: keep(&ids),
            group: keep(&[Column::GROUP.name()]),
            family: keep(&[Column::FAMILY.name()]),
            label: keep(by.as_slice()),
            answer: keep(answers),
            solution: keep(solutions),
        };
        Self {
            options,
            records: Box::new(iter::empty().fuse()),
            files: Default::default(),
            first: None,
            rows_read: 0,
            places,
            threads: 1,
            keying: None,
        }
    }

    /// Goes to the first record of these files, and returns whether there is one.
    pub fn open(&mut self, files: Vec<InputFile>) -> Result<bool> {
        self.files = files.into_iter();
        while self.first.is_none() && self.open_next()? {
            self.first = self.records.next().transpose()?;
        }
        Ok(self.first.is_some())
    }

    /// Settles on the first record's column of answers, and returns its name.
    pub fn choose_answers(&mut self) -> Result<&str> {
        let is_there = |&at: &usize| self.first.as_ref().is_some_and(|it| it.value(at).is_some());
        let Some(at) = self.places.answer.clone().find(is_there) else {
            match &self.options.keep[self.places.answer.clone()] {
                [name] => bail!("the first row has no column {name:?}"),
                _ => bail!(
                    "there is no column named prediction; name the column of the answers with {}, \
                     or give their file",
                    option("prediction")
                ),
            }
        };
        self.places.answer = at..at + 1;
        Ok(&self.options.keep[at])
    }

    /// Settles on the ids that the predictions share, and returns what those call them.
    ///
    /// Columns of different names count only if their ids are written alike but for the digits, so
    /// that `request-7` isn't sought among numbers.
    pub fn choose_ids<'a>(&mut self, theirs: &'a [(String, String)]) -> &'a str {
        let pattern = |id: &str| id.trim_end_matches(".0").replace(char::is_numeric, "");
        let pairs = theirs.iter().cartesian_product(self.places.id.clone());
        let candidates = pairs.filter_map(|((name, id), at)| {
            let own = text(self.first.as_ref()?.value(at)?.clone());
            let are_alike = !own.is_empty() && !id.is_empty() && pattern(&own) == pattern(id);
            let are_namesakes = self.options.keep[at] == *name;
            let is_counter = COUNTERS.iter().any(|counter| name.contains(counter));
            // An `id` that starts at 0 or 1 may be each file's own count of its rows.
            let may_count = name == "id" && matches!(id.as_str(), "0" | "1");
            let differences = (!are_alike, !are_namesakes, is_counter, may_count);
            (are_namesakes || (are_alike && !is_counter)).then_some((
                differences,
                at,
                name.as_str(),
            ))
        });
        let best = candidates.min_by_key(|(differences, ..)| *differences);
        let (_, at, name) = best.unwrap_or((Default::default(), self.places.id.start, "id"));
        self.places.id = at..at + 1;
        name
    }

    /// Goes to the next file, or returns `false` if there is none.
    fn open_next(&mut self) -> Result<bool> {
        let Some(file) = self.files.next() else {
            return Ok(false);
        };
        self.records = Box::new(file.open(&self.options)?.records);
        self.records.read_ahead(self.threads, self.keying.clone());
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
                    self.rows_read += 1;
                    self.places.add_row(record, self.rows_read, rows);
                    return Ok(true);
                }
                Some(Err(error)) => bail!(error),
                None if self.open_next()? => {}
                None => return Ok(false),
            }
        }
    }

    fn read_ahead(&mut self, threads: usize, has_keys: bool) {
        let ids = self.places.id.clone();
        let key = move |record: &Record| {
            let id = ids.clone().find_map(|at| Some(record.value(at)?.text()));
            let id = id.as_deref().map(str::trim);
            keys::of_partner(id, Some(&record.puzzle), record.rules.as_ref())
        };
        (self.threads, self.keying) = (threads, has_keys.then(|| Arc::new(key) as _));
        self.records.read_ahead(threads, self.keying.clone());
    }

    fn take_ready(&mut self, choose: &mut dyn FnMut(&Parcel<Record>) -> usize) -> Option<Ready> {
        let parcel = self.first.is_none().then(|| self.records.parcel())??;
        let count = Some(choose(parcel)).filter(|&count| count > 0)?;
        let rows_before = self.rows_read;
        self.rows_read += count as u64;
        Some(Ready {
            places: self.places.clone(),
            rows_before,
            records: parcel.take(count),
            predictions: Vec::new(),
        })
    }
}
