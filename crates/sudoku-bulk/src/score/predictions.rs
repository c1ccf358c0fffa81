//! The answers in a second file.

use std::path::Path;

use anyhow::Result;
use sudoku_read::{
    Detail, FieldValue, Options, Prediction, PredictionReader, ReadError, Reader, answer_in,
};
use sudoku_sizes::Size;

pub(crate) enum Predictions {
    Rows(PredictionReader),
    /// Bare boards that take several lines each.
    Drawn(Box<Reader>),
}

/// More lines than the largest drawing has.
const SAMPLE: usize = 64;

pub(crate) fn open_predictions(
    path: &Path,
    column: Option<&str>,
    size: Size,
) -> Result<Predictions> {
    if column.is_some() || !path.is_file() || !has_drawn_boards(path, size) {
        return Ok(Predictions::Rows(PredictionReader::open(
            path, column, size,
        )?));
    }
    let options = Options {
        size,
        ..Options::default()
    };
    Ok(Predictions::Drawn(Box::new(Reader::open(path, &options)?)))
}

impl Predictions {
    /// What messages call the answers' column, if the file has columns.
    pub(crate) fn column(&self) -> Option<String> {
        match self {
            Self::Rows(rows) => rows.column(),
            Self::Drawn(_) => None,
        }
    }
}

impl Iterator for Predictions {
    type Item = Result<Prediction, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let boards = match self {
            Self::Rows(rows) => return rows.next(),
            Self::Drawn(boards) => boards,
        };
        Some(match boards.next()? {
            Ok(record) => Ok(Prediction::new(
                FieldValue::Numbers(record.puzzle),
                record.line,
            )),
            Err(error) if error.is_damaged_record() => {
                let value = FieldValue::Text("damaged".to_owned());
                Ok(Prediction::new(value, error.line().unwrap_or(0)))
            }
            Err(error) => Err(error),
        })
    }
}

/// Whether the file starts with bare boards that take several lines each.
fn has_drawn_boards(path: &Path, size: Size) -> bool {
    let holds_no_board = |line: Prediction| {
        line.value.numbers(size).is_none() && answer_in(&line.value.text(), size).is_none()
    };
    let options = Options {
        size,
        detail: Detail::Source,
        ..Options::default()
    };
    let lines = PredictionReader::open(path, None, size)
        .into_iter()
        .flatten();
    let records = || {
        Reader::open(path, &options)
            .into_iter()
            .flatten()
            .take(SAMPLE)
    };
    lines
        .take(SAMPLE)
        .all(|line| line.is_ok_and(holds_no_board))
        && (records().flatten())
            .any(|record| record.source.is_none() && record.line < SAMPLE as u64 / 2)
}
