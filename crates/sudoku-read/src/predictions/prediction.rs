//! One row of a file of predictions, and the puzzle that it repeats.

use crate::board::{Cells, Shape};
use crate::chat::Chat;
use crate::value::FieldValue;

/// One row of a file of predictions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// The line on which it starts, or its row in a typed file, from 1.
    pub line: u64,
    /// Its `id`, if it has one.
    pub id: Option<String>,
    /// What the model said. It may be anything.
    pub value: FieldValue,
    /// The puzzle that it answers, if the row shows that beyond doubt.
    pub puzzle: Option<Box<Cells>>,
}

impl Prediction {
    /// One with neither id nor puzzle.
    pub fn new(value: FieldValue, line: u64) -> Self {
        Self {
            line,
            id: None,
            value,
            puzzle: None,
        }
    }
}

/// The puzzle in a board, a prompt or a chat's question. A model's own words never count.
pub(super) fn puzzle_in(value: FieldValue, is_answer: bool, shape: Shape) -> Option<Box<Cells>> {
    let chat = match &value {
        FieldValue::Text(text) => Chat::parse(text),
        FieldValue::Numbers(_) => None,
    };
    let question = match chat {
        Some(chat) => FieldValue::Text(chat.question),
        None if is_answer => return None,
        None => value,
    };
    let cells = match question.numbers(shape) {
        Some(digits) if digits.contains(&0) => digits,
        // An HRM trainer's tokens have 1 for a blank.
        Some(tokens) => Cells::from_cells(&Vec::from_iter(tokens.iter().map(|token| token - 1))),
        None => question.board(shape).ok()?,
    };
    let is_board = cells.len() == shape.cells() && shape.allows(&cells);
    (is_board && cells.contains(&0) && !shape.has_clash(&cells)).then(|| Box::new(cells))
}
