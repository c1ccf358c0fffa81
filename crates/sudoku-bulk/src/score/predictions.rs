//! The answers in a second file.

use std::path::Path;

use anyhow::Result;
use sudoku_read::{
    Detail, FieldValue, Options, Prediction, PredictionReader, ReadError, Reader, Shape, answer_in,
};

type Predictions = Box<dyn Iterator<Item = Result<Prediction, ReadError>> + Send>;

/// More lines than the largest drawing has.
const SAMPLE: usize = 64;

pub(crate) fn open_predictions(
    path: &Path,
    column: Option<&str>,
    shape: Shape,
) -> Result<Predictions> {
    if column.is_some() || !path.is_file() || !has_drawn_boards(path, shape) {
        return Ok(Box::new(PredictionReader::open(path, column, shape)?));
    }
    let options = Options {
        shape,
        ..Options::default()
    };
    Ok(Box::new(Reader::open(path, &options)?.map(|item| {
        let (line, value) = match item {
            Ok(record) => (record.line, FieldValue::Numbers(record.puzzle)),
            Err(error) if error.is_damaged_record() => (
                error.line().unwrap_or(0),
                FieldValue::Text("damaged".to_owned()),
            ),
            Err(error) => return Err(error),
        };
        let id = None;
        Ok(Prediction { line, id, value })
    })))
}

/// Whether the file starts with bare boards that take several lines each.
fn has_drawn_boards(path: &Path, shape: Shape) -> bool {
    let holds_no_board = |line: Prediction| {
        line.value.numbers(shape).is_none() && answer_in(&line.value.text(), shape).is_none()
    };
    let options = Options {
        shape,
        detail: Detail::Source,
        ..Options::default()
    };
    let lines = PredictionReader::open(path, None, shape)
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
