//! Finds each row's answer among the predictions.

use std::collections::{HashMap, VecDeque};
use std::mem;
use std::sync::Arc;

use anyhow::{Result, bail};
use itertools::Itertools;
use sudoku_read::parcel::{Key, Parcel, Parcels};
use sudoku_read::{FieldValue, Prediction, ReadError, Record};

use super::gather::{differing_lengths, gather, id_of, in_order, is_lost, may_be_for, name_of};
use super::job::{Ready, Rows};
use super::row::Row;
use crate::keys;

/// How many predictions are searched for an id, since the first ones may be damaged.
const SAMPLE: usize = 1024;
/// A job of long replies ends early.
const JOB_PARCELS: usize = 16;

/// The error for more predictions than rows, which may be samples: see [`Join::gathered`].
#[derive(Debug, thiserror::Error)]
#[error("{0}; if rows have several samples, give files and not pipes")]
pub struct Surplus(String);

/// The rows in their own order, each with its prediction as its answer.
///
/// Rows meet by `id` if both sides have one, and else in order. Only predictions that come before
/// their turn are held. A row or prediction without a partner is an error, and so is a prediction
/// that shows another puzzle than its row.
pub struct Join<Dataset, Predictions> {
    dataset: Dataset,
    predictions: Predictions,
    sample: VecDeque<Prediction>,
    is_by_id: bool,
    shows_puzzles: bool,
    /// How many of the first predictions may be a title instead.
    titles: usize,
    early: HashMap<String, VecDeque<Prediction>>,
    /// Lost predictions that no row has taken.
    lost: u64,
    rows_read: u64,
    predictions_read: u64,
}

impl<Dataset: Rows, Predictions: Parcels<Prediction>> Join<Dataset, Predictions> {
    /// With `ignore_ids`, they meet in order whatever ids they have.
    pub fn new(dataset: Dataset, mut predictions: Predictions, ignore_ids: bool) -> Result<Self> {
        let sample: VecDeque<_> = predictions.by_ref().take(SAMPLE).try_collect()?;
        Ok(Self {
            is_by_id: !ignore_ids && sample.iter().any(|it| keys::plain(&it.id).is_some()),
            shows_puzzles: sample.iter().any(|it| it.puzzle.is_some()),
            titles: sample.iter().take_while(|it| may_be_title(it)).count(),
            dataset,
            predictions,
            sample,
            early: HashMap::new(),
            lost: 0,
            rows_read: 0,
            predictions_read: 0,
        })
    }

    /// Whether some of the first predictions are for the same row, by the look of them.
    pub fn has_repeats(&self) -> bool {
        let name = |prediction| name_of(prediction, self.is_by_id);
        !self.sample.iter().filter_map(name).all_unique()
    }

    /// The rows with any number of predictions each, for which both files are held whole.
    pub fn gathered(mut self) -> Result<Vec<Row>> {
        let (mut rows, mut all) = (Vec::new(), Vec::from(self.sample));
        self.dataset.add_rest(&mut rows)?;
        (self.predictions).process_results(|rest| all.extend(rest))?;
        let is_by_id = self.is_by_id && rows.first().is_some_and(|row| id_of(row).is_ok());
        let end = all
            .iter()
            .rposition(|it| !is_lost(it))
            .map_or(0, |at| at + 1);
        if end == rows.len() + self.titles {
            all.drain(..self.titles);
        }
        if all.iter().filter(|it| !is_lost(it)).count() > rows.len() {
            gather(&mut rows, all, is_by_id)?;
        } else {
            let (bare, all) = (
                mem::take(&mut rows).into_iter(),
                all.into_iter().map(Ok).fuse(),
            );
            Join::new(bare, all, !is_by_id)?.add_rest(&mut rows)?;
        }
        Ok(rows)
    }

    #[inline(always)]
    fn next_prediction(&mut self) -> Result<Option<Prediction>, ReadError> {
        let next = match self.sample.is_empty() {
            true => self.predictions.next().transpose(),
            false => Ok(self.sample.pop_front()),
        };
        self.predictions_read += u64::from(matches!(next, Ok(Some(_))));
        next
    }

    /// Of several with one id, the first that no row has taken.
    fn prediction_with(&mut self, id: &str) -> Result<Option<Prediction>> {
        if let Some(answers) = self.early.get_mut(id) {
            let answer = answers.pop_front();
            if answers.is_empty() {
                self.early.remove(id);
            }
            return Ok(answer);
        }
        while let Some(prediction) = self.next_prediction()? {
            let line = prediction.line;
            match keys::plain(&prediction.id) {
                Some(own) if own == id => return Ok(Some(prediction)),
                Some(own) => {
                    let answers = self.early.entry(own.to_owned());
                    let answers = answers.or_insert_with(|| VecDeque::with_capacity(1));
                    answers.push_back(prediction);
                }
                None if is_lost(&prediction) => self.lost += 1,
                None => bail!("the prediction on line {line} has no id{}", in_order()),
            }
        }
        let has_stand_in = self.lost > 0;
        self.lost -= u64::from(has_stand_in);
        Ok(has_stand_in.then(|| Prediction::new(FieldValue::Text(String::new()), 0)))
    }

    fn check_lengths(&mut self) -> Result<()> {
        while self.dataset.add_next(&mut Vec::new())? {
            self.rows_read += 1;
        }
        // Empty lines that no row needs are none of the model's doing.
        while let Some(prediction) = self.next_prediction()? {
            self.lost += u64::from(is_lost(&prediction));
        }
        let lengths = differing_lengths(self.rows_read, self.predictions_read);
        match self.predictions_read.checked_sub(self.rows_read) {
            Some(surplus) if surplus <= self.lost => Ok(()),
            Some(surplus)
                if self.is_by_id
                    || self.shows_puzzles
                    || surplus - self.lost == self.titles as u64 =>
            {
                bail!(Surplus(lengths))
            }
            _ => bail!(lengths),
        }
    }

    fn answer(&mut self, row: &mut Row) -> Result<()> {
        self.rows_read += 1;
        self.is_by_id &= self.rows_read > 1 || id_of(row).is_ok();
        let prediction = match self.is_by_id {
            true => self.prediction_with(id_of(row)?)?,
            false => self.next_prediction()?,
        };
        let Some(prediction) = prediction else {
            self.check_lengths()?;
            let id = id_of(row)?;
            bail!("no prediction is left for the id {id:?}{}", in_order());
        };
        if !may_be_for(&prediction, row) {
            self.check_lengths()?;
            let (line, number) = (prediction.line, row.number);
            let way = if self.is_by_id { "by id" } else { "in order" };
            bail!(
                "the prediction on line {line} is for another puzzle than row {number} of the \
                 dataset, which it meets {way}; are the rows shuffled, or of another split?"
            );
        }
        row.answers.push(prediction.value);
        Ok(())
    }
}

/// Whether a line has too few digits to be an attempt at a board.
fn may_be_title(prediction: &Prediction) -> bool {
    let digits = prediction.value.text().matches(char::is_numeric).count();
    prediction.id.is_none() && digits < 16
}

impl<Dataset: Rows, Predictions: Parcels<Prediction>> Rows for Join<Dataset, Predictions> {
    fn add_next(&mut self, rows: &mut Vec<Row>) -> Result<bool> {
        match (self.dataset.add_next(rows)?, rows.last_mut()) {
            (true, Some(row)) => self.answer(row).map(|()| true),
            _ => self.check_lengths().map(|()| false),
        }
    }

    fn read_ahead(&mut self, threads: usize, _: bool) {
        let key = |it: &Prediction| {
            let cells = it.puzzle.as_deref().map(|cells| &cells[..]);
            keys::of_partner(it.id.as_deref(), cells, it.rules.as_ref())
        };
        self.dataset.read_ahead(threads, true);
        self.predictions.read_ahead(threads, Some(Arc::new(key)));
    }

    /// Takes only rows whose predictions come in their turn, and show their very puzzles or none.
    fn take_ready(&mut self, choose: &mut dyn FnMut(&Parcel<Record>) -> usize) -> Option<Ready> {
        (self.rows_read > 0 && self.sample.is_empty() && self.early.is_empty()).then_some(())?;
        let (is_by_id, mut taken, mut count) = (self.is_by_id, Vec::new(), 0);
        let meet = |([id, puzzle], [its_id, shown]): &(&Key, &Key)| {
            (!is_by_id || (id == its_id && *id != 0)) && (shown == puzzle || *shown == 0)
        };
        let mut ready = self.dataset.take_ready(&mut |records| {
            let most = choose(records);
            while count < most
                && taken.len() < JOB_PARCELS
                && let Some(theirs) = self.predictions.parcel()
                && let pairs = records.keys().range(count..most).zip(theirs.keys())
                && let met @ 1.. = pairs.take_while(meet).count()
            {
                taken.push(theirs.take(met));
                count += met;
            }
            count
        })?;
        self.rows_read += count as u64;
        self.predictions_read += count as u64;
        ready.predictions = taken;
        Some(ready)
    }
}
