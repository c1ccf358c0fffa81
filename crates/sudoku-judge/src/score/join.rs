//! Finds each row's answer in a second file.

use std::collections::{HashMap, HashSet, VecDeque};
use std::iter::Fuse;
use std::{fmt, vec};

use anyhow::{Result, bail};
use sudoku_read::{FieldValue, Prediction, ReadError};

use super::gather::gather;
use super::pairing::{differing_lengths, in_order, is_empty, key};
use super::row::Row;

/// How many predictions are searched for an id, since the first ones may be damaged.
const SAMPLE: usize = 1024;

/// The error for more predictions than rows, which may be samples: see [`Join::gathered`].
#[derive(Debug)]
pub struct Surplus(String);

impl fmt::Display for Surplus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remedy = "if rows have several samples, give files and not pipes";
        write!(f, "{}; {remedy}", self.0)
    }
}

impl std::error::Error for Surplus {}

/// The rows in their own order, each with its prediction as its answer.
///
/// Rows meet by `id` if both sides have one, and else in order. Only predictions that come before
/// their turn are held. A row or prediction without a partner is an error, and so is a prediction
/// that shows another puzzle than its row.
pub struct Join<Rows, Predictions> {
    rows: Rows,
    predictions: Fuse<Predictions>,
    sample: VecDeque<Prediction>,
    is_by_id: Option<bool>,
    early: HashMap<String, VecDeque<Prediction>>,
    /// Predictions so damaged that they have neither id nor answer. Each stands for a missing one.
    lost: u64,
    shows_puzzles: bool,
    rows_read: u64,
    predictions_read: u64,
}

impl<Rows, Predictions> Join<Rows, Predictions>
where
    Rows: Iterator<Item = Result<Row>>,
    Predictions: Iterator<Item = Result<Prediction, ReadError>>,
{
    /// With `ignore_ids`, they meet in order whatever ids they have.
    pub fn new(rows: Rows, predictions: Predictions, ignore_ids: bool) -> Result<Self> {
        let mut predictions = predictions.fuse();
        let sample: VecDeque<_> = predictions
            .by_ref()
            .take(SAMPLE)
            .collect::<Result<_, _>>()?;
        let has_ids = (sample.iter()).any(|prediction| key(&prediction.id).is_some());
        Ok(Self {
            shows_puzzles: sample.iter().any(|prediction| prediction.puzzle.is_some()),
            rows,
            predictions,
            sample,
            is_by_id: (ignore_ids || !has_ids).then_some(false),
            early: HashMap::new(),
            lost: 0,
            rows_read: 0,
            predictions_read: 0,
        })
    }

    /// Whether some of the first predictions are for the same row, by the look of them.
    pub fn has_repeats(&self) -> bool {
        let mut seen = HashSet::new();
        let mut names = self.sample.iter().filter_map(|it| match self.is_by_id {
            None => key(&it.id).map(str::as_bytes),
            Some(_) => it.puzzle.as_deref().map(|puzzle| &puzzle[..]),
        });
        names.any(|name| !seen.insert(name))
    }

    /// The rows with any number of predictions each, for which both files are held whole.
    pub fn gathered(self) -> Result<vec::IntoIter<Row>> {
        let rows: Vec<_> = self.rows.collect::<Result<_>>()?;
        let all: Vec<_> =
            (self.sample.into_iter().map(Ok).chain(self.predictions)).collect::<Result<_, _>>()?;
        let is_by_id =
            self.is_by_id.is_none() && rows.first().is_some_and(|row| key(&row.id).is_some());
        if all.iter().filter(|it| !is_empty(it)).count() > rows.len() {
            return Ok(gather(rows, all, is_by_id)?.into_iter());
        }
        let one_each = Join::new(rows.into_iter().map(Ok), all.into_iter().map(Ok), !is_by_id)?;
        Ok(one_each.collect::<Result<Vec<_>>>()?.into_iter())
    }

    fn next_prediction(&mut self) -> Result<Option<Prediction>> {
        let next = (self.sample.pop_front().map(Ok)).or_else(|| self.predictions.next());
        self.predictions_read += u64::from(next.is_some());
        Ok(next.transpose()?)
    }

    /// Of several with one id, the first that no row has taken.
    fn answer_with_id(&mut self, id: &str) -> Result<Option<Prediction>> {
        if let Some(answers) = self.early.get_mut(id) {
            let answer = answers.pop_front();
            if answers.is_empty() {
                self.early.remove(id);
            }
            return Ok(answer);
        }
        while let Some(prediction) = self.next_prediction()? {
            match key(&prediction.id) {
                Some(own) if own == id => return Ok(Some(prediction)),
                Some(own) => {
                    let answers = self.early.entry(own.to_owned());
                    let answers = answers.or_insert_with(|| VecDeque::with_capacity(1));
                    answers.push_back(Prediction {
                        id: None,
                        ..prediction
                    });
                }
                None if is_empty(&prediction) => self.lost += 1,
                None => bail!(
                    "the prediction on line {} has no id{}",
                    prediction.line,
                    in_order()
                ),
            }
        }
        let has_stand_in = self.lost > 0;
        self.lost -= u64::from(has_stand_in);
        Ok(has_stand_in.then(|| Prediction::new(FieldValue::Text(String::new()), 0)))
    }

    fn check_lengths(&mut self) -> Result<()> {
        while self.rows.next().transpose()?.is_some() {
            self.rows_read += 1;
        }
        // Empty lines that no row needs are none of the model's doing.
        let mut spare = self.lost;
        while let Some(prediction) = self.next_prediction()? {
            spare += u64::from(is_empty(&prediction));
        }
        let lengths = differing_lengths(self.rows_read, self.predictions_read);
        if self.predictions_read <= self.rows_read + spare
            && self.predictions_read >= self.rows_read
        {
            Ok(())
        } else if self.predictions_read > self.rows_read
            && (self.is_by_id == Some(true) || self.shows_puzzles)
        {
            Err(Surplus(lengths).into())
        } else {
            bail!(lengths)
        }
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        let Some(mut row) = self.rows.next().transpose()? else {
            return self.check_lengths().map(|()| None);
        };
        self.rows_read += 1;
        let id = key(&row.id);
        let answer = match (*self.is_by_id.get_or_insert(id.is_some()), id) {
            (false, _) => self.next_prediction()?,
            (true, Some(id)) => self.answer_with_id(id)?,
            (true, None) => bail!(
                "row {} of the dataset has no id{}",
                self.rows_read,
                in_order()
            ),
        };
        let Some(answer) = answer else {
            self.check_lengths()?;
            let id = id.unwrap_or_default();
            bail!("no prediction is left for the id {id:?}{}", in_order());
        };
        // A chat of several turns may show its puzzle partly filled.
        if answer.puzzle.is_some_and(|own| !own.keeps(&row.puzzle)) {
            let (line, number) = (answer.line, self.rows_read);
            self.check_lengths()?;
            let way = if self.is_by_id == Some(true) {
                "by id"
            } else {
                "in order"
            };
            bail!(
                "the prediction on line {line} is for another puzzle than row {number} of the \
                 dataset, which it meets {way}; are the rows shuffled, or of another split?"
            );
        }
        row.answer = answer.value;
        Ok(Some(row))
    }
}

impl<Rows, Predictions> Iterator for Join<Rows, Predictions>
where
    Rows: Iterator<Item = Result<Row>>,
    Predictions: Iterator<Item = Result<Prediction, ReadError>>,
{
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        self.next_row().transpose()
    }
}
