//! The rows that a worker takes at once.

use anyhow::Result;
use sudoku_read::parcel::Parcel;
use sudoku_read::{FieldValue, Prediction, Record};

use super::places::Places;
use super::row::Row;

/// Enough to keep the solver's lanes full, and to show a file's notation.
pub const JOB_ROWS: usize = 1024;
/// A job of long replies ends early.
const JOB_BYTES: usize = 4 << 20;

/// A source of rows. They are large, so each is made where it stays, and not handed on.
pub trait Rows: Send {
    /// Adds the next row, or returns `false` if there is none.
    fn add_next(&mut self, rows: &mut Vec<Row>) -> Result<bool>;

    /// Adds all that are left.
    fn add_rest(&mut self, rows: &mut Vec<Row>) -> Result<()> {
        while self.add_next(rows)? {}
        Ok(())
    }

    /// Allows it these threads from now on, and has records get the keys that a join needs.
    fn read_ahead(&mut self, _threads: usize, _has_keys: bool) {}

    /// Takes as many of the next records as `choose` says, if any have been read ahead.
    fn take_ready(&mut self, _choose: &mut dyn FnMut(&Parcel<Record>) -> usize) -> Option<Ready> {
        None
    }
}

impl Rows for std::vec::IntoIter<Row> {
    fn add_next(&mut self, rows: &mut Vec<Row>) -> Result<bool> {
        Ok(self.next().map(|row| rows.push(row)).is_some())
    }
}

/// Rows that are still records and predictions, so that only their worker has to touch them.
pub struct Ready {
    pub(super) places: Places,
    pub(super) rows_before: u64,
    pub(super) records: Parcel<Record>,
    /// One for each record, unless those have their answers.
    pub(super) predictions: Vec<Parcel<Prediction>>,
}

pub(super) enum Job {
    Rows(Vec<Row>),
    Ready(Ready),
}

impl Job {
    /// The next, of up to `most` rows.
    pub(super) fn next(rows: &mut dyn Rows, most: usize) -> Result<Option<Self>> {
        if let Some(ready) = rows.take_ready(&mut |records| records.items().len().min(most)) {
            return Ok(Some(Self::Ready(ready)));
        }
        let (mut job, mut bytes) = (Vec::with_capacity(most), 0);
        while job.len() < most && bytes < JOB_BYTES && rows.add_next(&mut job)? {
            for answer in &job[job.len() - 1].answers {
                if let FieldValue::Text(text) = answer {
                    bytes += text.len();
                }
            }
        }
        Ok((!job.is_empty()).then_some(Self::Rows(job)))
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Rows(rows) => rows.len(),
            Self::Ready(ready) => ready.records.items().len(),
        }
    }

    pub(super) fn into_rows(self) -> Vec<Row> {
        let ready = match self {
            Self::Rows(rows) => return rows,
            Self::Ready(ready) => ready,
        };
        let mut rows = Vec::with_capacity(ready.records.items().len());
        for (record, number) in ready
            .records
            .into_vec()
            .iter_mut()
            .zip(ready.rows_before + 1..)
        {
            ready.places.add_row(record, number, &mut rows);
        }
        let predictions = ready.predictions.into_iter().flat_map(Parcel::into_vec);
        (rows.iter_mut().zip(predictions)).for_each(|(row, it)| row.answers.push(it.value));
        rows
    }
}
