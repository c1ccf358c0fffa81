//! A model's answers, row for row. No row is passed over, and none is an error.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use sudoku_sizes::Size;
use sudoku_support::spelling::option;

use crate::board::{Cells, Shape};
use crate::decode::{Form, Names, Origin, Purpose, Rows, Step, Subject};
use crate::error::{Fault, ReadError, excerpt};
use crate::grammar::answer::answer_in;
use crate::grammar::chat::Chat;
use crate::record::{Detail, Options};
use crate::records::lines::Lines;
use crate::records::queue::RecordQueue;
use crate::roles::answer_column::{self, Choice};
use crate::roles::columns::{self, plain_name, plain_names};
use crate::typed::rows::{LeftOut, Need};
use crate::value::FieldValue;

/// More lines than the largest drawing has.
const SAMPLE: u64 = 64;

/// One row of a file of predictions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// The line on which it starts, or its row in a typed file, from 1.
    pub line: u64,
    /// Its id, if it has one.
    pub id: Option<String>,
    /// What the model said. It may be anything.
    pub value: FieldValue,
    /// The puzzle that it answers, if the row shows that beyond doubt.
    pub puzzle: Option<Box<Cells>>,
}

impl Prediction {
    /// One with neither id nor puzzle.
    pub fn new(value: FieldValue, line: u64) -> Self {
        let (id, puzzle) = (None, None);
        Self {
            line,
            id,
            value,
            puzzle,
        }
    }
}

/// Streams a file of predictions: one for each line, row or item of a list, whatever it holds.
///
/// An error concerns the whole file, and ends the reading.
pub struct PredictionReader {
    rows: Rows,
    shape: Shape,
    wanted: Option<String>,
    id: String,
    /// What came of going to the row that is yet to be read.
    ahead: Option<Result<Step, Fault>>,
    /// The lines before that row.
    early: VecDeque<Prediction>,
    /// For a file of bare boards that take several lines each.
    drawn: Option<(Lines, RecordQueue)>,
    /// The last row's names, and their roles.
    roles: Option<(Names, Result<Choice, Option<usize>>)>,
    /// The answers' column, once a row has had it, and what messages call it.
    column: Option<(String, String)>,
    /// Names in earlier rows that a later row's must be weighed against.
    rivals: Vec<String>,
    /// Why the first row had no such column.
    refusal: Option<Fault>,
    has_ended: bool,
}

impl PredictionReader {
    /// Opens a file, or standard input if the path is `-`.
    ///
    /// Without `column`, the answers are under a name such as `prediction`, or else in
    /// the only column that could hold them.
    pub fn open(path: &Path, column: Option<&str>, size: Size) -> Result<Self, ReadError> {
        let options = Options {
            column: column.map(Into::into),
            size,
            ..Options::default()
        };
        let purpose = Purpose {
            wants_more: true,
            ..Purpose::new(Subject::Answers, &options)
        };
        let lacks = |name| Fault::fatal(None, format!("has no column {}", excerpt(name)));
        let mut reader = Self {
            wanted: purpose.wanted.clone(),
            rows: Rows::open(path, purpose)?,
            shape: size.into(),
            id: columns::ID_NAMES[0].into(),
            ahead: None,
            early: VecDeque::new(),
            drawn: None,
            roles: None,
            column: None,
            rivals: Vec::new(),
            refusal: column.map(lacks),
            has_ended: false,
        };
        reader
            .start(&options)
            .map_err(|fault| fault.in_file(&reader.rows.name))?;
        Ok(reader)
    }

    /// Goes to the first row that has names or a board. The lines before it may draw boards.
    fn start(&mut self, options: &Options) -> Result<(), Fault> {
        if let Origin::Typed(_) = self.rows.origin {
            self.choose()?;
        }
        let (mut lines, mut queue) = (Lines::new(options), RecordQueue::new(Detail::Puzzle));
        let mut step = self.rows.advance(true);
        while let (Ok(Step::Row), Form::Line, ..SAMPLE) =
            (&step, self.rows.row.form, self.rows.row.line)
        {
            let (row, value) = (&self.rows.row, self.rows.row.fields.value(0));
            if value.numbers(self.shape).is_some() || answer_in(&value.text(), self.shape).is_some()
            {
                break;
            }
            lines.read(row.fields.get(0), row.line, &mut queue);
            self.early.push_back(Prediction::new(value, row.line));
            step = self.rows.advance(true);
        }
        if step == Ok(Step::End) {
            lines.finish(&mut queue);
        }
        let found = Vec::from_iter(std::iter::from_fn(|| queue.pop()));
        if options.column.is_none() && found.iter().any(Result::is_ok) {
            self.early.clear();
            found.into_iter().for_each(|item| queue.push_row(item));
            self.drawn = Some((lines, queue));
        }
        self.ahead = Some(step);
        Ok(())
    }

    /// The columns of the first row that may hold ids, best first, with their values.
    pub fn ids(&self) -> Vec<(String, String)> {
        let row = &self.rows.row;
        let names = if row.has_names() {
            plain_names(&row.names)
        } else {
            Vec::new()
        };
        let value = |&id: &&str| {
            Some((
                id.into(),
                row.fields
                    .text(names.iter().position(|name| name == id)?)
                    .trim()
                    .into(),
            ))
        };
        columns::ID_NAMES.iter().filter_map(value).collect()
    }

    /// Takes the ids from this one of [`Self::ids`], and not from `id`.
    pub fn use_id(&mut self, name: &str) {
        (self.id, self.roles) = (name.into(), None);
    }

    /// What messages call the column that the answers so far came from, if the file has columns.
    pub fn column(&self) -> Option<String> {
        let (name, shown) = self.column.as_ref()?;
        (name != "board" || self.rows.row.names.len() > 1).then(|| shown.clone())
    }

    /// Gives the latest row's columns their roles. An object may lack the answer, but no table.
    fn choose(&mut self) -> Result<(), Fault> {
        let (row, left_out) = match &self.rows.origin {
            Origin::Typed(typed) => (&self.rows.row, &typed.left_out[..]),
            Origin::Text(_) => (&self.rows.row, &[][..]),
        };
        let (mut names, line) = (plain_names(&row.names), (row.line > 0).then_some(row.line));
        let readable = names.len();
        let id = names.iter().position(|name| *name == self.id);
        // An array that can't be read may still be the model's, so it takes part in the choice.
        names.extend(left_out.iter().map(|array| plain_name(&array.name)));
        self.rivals.retain(|rival| !names.contains(rival));
        names.append(&mut self.rivals);
        let choice =
            Choice::new(&names, self.wanted.as_deref()).map(|choice| Choice { id, ..choice });
        let chosen = choice.as_ref().ok().map(|choice| &names[choice.answer]);
        if self.wanted.is_none() {
            let mut candidates = answer_column::candidates(&names).map(|at| &names[at]);
            if let Some((column, _)) = self
                .column
                .as_ref()
                .filter(|(column, _)| chosen != Some(column))
            {
                let rival = chosen.or_else(|| candidates.find(|&name| name != column));
                return Err(Fault::fatal(line, change_of_column(column, rival)));
            }
            // Two are enough to keep a doubt alive.
            self.rivals = chosen.map_or_else(
                || candidates.take(2).cloned().collect(),
                |name| vec![name.clone()],
            );
        }
        let array = choice
            .as_ref()
            .ok()
            .and_then(|choice| left_out.get(choice.answer.checked_sub(readable)?));
        if let Some(array) = array.filter(|array| !array.has_wrong_length) {
            return Err(Fault::fatal(None, unreadable(array)));
        } else if let Some(name) = chosen {
            self.column = Some((name.clone(), array.map_or_else(|| excerpt(name), described)));
        } else if let Err(cause) = &choice {
            let arrays = String::from_iter(
                left_out
                    .iter()
                    .map(|array| format!("; {}", unreadable(array))),
            );
            let fault = Fault::fatal(line, format!("{cause}{arrays}"));
            if row.form != Form::Object {
                return Err(fault);
            }
            self.refusal.take_if(|_| self.roles.is_none());
            self.refusal.get_or_insert(fault);
        }
        self.roles = Some((row.names.clone(), choice.clone().map_err(|_| id)));
        if let (Origin::Typed(typed), Ok(choice)) = (&mut self.rows.origin, choice) {
            let ids = (0..readable).filter(|&at| columns::is_id_name(&names[at]));
            let places = ids.chain(choice.question).chain([choice.answer]);
            typed.need = Need::Only(places.filter(|&at| at < readable).collect());
        }
        Ok(())
    }

    fn read(&mut self) -> Result<Option<Prediction>, Fault> {
        let nothing = |line| Prediction::new(FieldValue::Text(String::new()), line);
        loop {
            let drawn = self.drawn.as_mut().and_then(|(_, queue)| queue.pop());
            match drawn {
                Some(Ok(record)) => {
                    return Ok(Some(Prediction::new(
                        FieldValue::Numbers(record.puzzle),
                        record.line,
                    )));
                }
                Some(Err(fault)) if fault.is_fatal() => return Err(fault),
                Some(Err(fault)) => {
                    return Ok(Some(Prediction::new(
                        FieldValue::Text("damaged".into()),
                        fault.line().unwrap_or(0),
                    )));
                }
                None if !self.early.is_empty() => return Ok(self.early.pop_front()),
                None => {}
            }
            let step = self.ahead.take().unwrap_or_else(|| self.rows.advance(true));
            let row = &self.rows.row;
            match (step, &mut self.drawn) {
                (Ok(Step::Row), Some((lines, queue))) if row.form == Form::Line => {
                    lines.read(row.fields.get(0), row.line, queue)
                }
                (Ok(Step::Row), _) if row.has_names() => return self.named().map(Some),
                (Ok(Step::Row), _) => {
                    return Ok(Some(Prediction::new(row.fields.value(0), row.line)));
                }
                // The boards in what is left of an object may be the puzzle or its stored solution.
                (Err(fault), _) if !fault.is_fatal() => return Ok(fault.line().map(nothing)),
                (Err(fault), _) => return Err(fault),
                (Ok(_), Some((lines, queue))) => {
                    lines.finish(queue);
                    if queue.peek().is_none() {
                        return Ok(None);
                    }
                }
                (Ok(_), None) => {
                    return self
                        .refusal
                        .take()
                        .filter(|_| self.column.is_none() && row.line > 0)
                        .map_or(Ok(None), Err);
                }
            }
        }
    }

    fn named(&mut self) -> Result<Prediction, Fault> {
        if !(self.roles.as_ref()).is_some_and(|(names, _)| Arc::ptr_eq(names, &self.rows.row.names))
        {
            self.choose()?;
        }
        let (row, roles) = (
            &self.rows.row,
            self.roles.as_ref().map_or(Err(None), |roles| roles.1),
        );
        let text = |at| row.fields.text(at).trim().to_owned();
        let Ok(Choice {
            answer,
            id,
            question,
        }) = roles
        else {
            let id = roles.err().flatten().map(text);
            return Ok(Prediction {
                id,
                ..Prediction::new(FieldValue::Text(String::new()), row.line)
            });
        };
        let puzzle = |at| puzzle_in(row.fields.value(at), at == answer, self.shape);
        Ok(Prediction {
            line: row.line,
            id: id.map(text),
            value: match row.form == Form::Cut && answer >= row.names.len() {
                true => FieldValue::Text("a row of the wrong length".into()),
                false => row.fields.value(answer),
            },
            puzzle: question.and_then(puzzle),
        })
    }
}

impl Iterator for PredictionReader {
    type Item = Result<Prediction, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = (!self.has_ended).then(|| self.read())?;
        self.has_ended = !matches!(item, Ok(Some(_)));
        item.map_err(|fault| fault.in_file(&self.rows.name))
            .transpose()
    }
}

fn change_of_column(column: &str, rival: Option<&String>) -> String {
    format!(
        "the answers so far were under {}, but this row has {}; name their column with {}",
        excerpt(column),
        rival.map_or_else(|| "a puzzle beside it".to_owned(), |rival| excerpt(rival)),
        option("prediction")
    )
}

fn described(array: &LeftOut) -> String {
    let sizes = Vec::from_iter(array.sizes.iter().map(u64::to_string)).join("×");
    format!("{} ({sizes})", excerpt(&array.name))
}

fn unreadable(array: &LeftOut) -> String {
    format!(
        "{} can't be read as boards: {}",
        described(array),
        array.why
    )
}

/// The puzzle in a board, a prompt or a chat's question. A model's own words never count.
fn puzzle_in(value: FieldValue, is_answer: bool, shape: Shape) -> Option<Box<Cells>> {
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
