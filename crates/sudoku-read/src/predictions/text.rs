//! Predictions as lines, CSV, JSON Lines or a JSON list. The first line shows which.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use sudoku_support::spelling::option;

use super::choice::{self, Choice};
use super::items::{next_item, next_line};
use super::prediction::Prediction;
use crate::board::Shape;
use crate::columns::{self, plain_name};
use crate::error::{Fault, excerpt};
use crate::fields::Fields;
use crate::input::{Input, Peek};
use crate::limits::MAX_LINE;
use crate::nesting::unquoted;
use crate::survey::plain_names;
use crate::value::FieldValue;

enum Form {
    Lines,
    List,
    Table(u8, Choice),
}

pub(super) struct TextPredictions {
    input: Input,
    form: Form,
    wanted: Option<String>,
    fields: Fields,
    row: Vec<u8>,
    shape: Shape,
    /// The answers' column, once a row has had it.
    pub(super) column: Option<String>,
    /// Keys of earlier objects that a later object's must be weighed against.
    rivals: Vec<String>,
    /// Why the first object had no such column.
    refusal: Option<Fault>,
}

impl TextPredictions {
    pub(super) fn new(
        mut input: Input,
        wanted: Option<String>,
        shape: Shape,
    ) -> Result<Self, Fault> {
        let length = loop {
            match input.peek_line() {
                Peek::Line(length) => break length,
                Peek::Partial => input.refill()?,
                Peek::TooLong | Peek::End => break input.buffered().len().min(MAX_LINE),
            }
        };
        let (line, mut fields) = (&input.buffered()[..length], Fields::new(shape));
        let mut column = None;
        let form = if opens_list(line, shape) {
            input.skip(line.len() - line.trim_ascii_start().len() + 1);
            Form::List
        } else if let Some((delimiter, names)) = header(line, wanted.as_deref(), &mut fields) {
            input.skip_line(length);
            let choice = Choice::new(&names, wanted.as_deref());
            let choice = choice.map_err(|cause| Fault::fatal(1, cause))?;
            column = Some(names[choice.answer].clone());
            Form::Table(delimiter, choice)
        } else {
            Form::Lines
        };
        let refusal = wanted.as_deref().map(excerpt);
        Ok(Self {
            shape,
            column,
            rivals: Vec::new(),
            refusal: refusal.map(|name| Fault::fatal(None, format!("has no column {name}"))),
            input,
            form,
            wanted,
            fields,
            row: Vec::new(),
        })
    }

    pub(super) fn read(&mut self) -> Result<Option<Prediction>, Fault> {
        let line = self.input.line();
        let line = match self.form {
            Form::List => next_item(&mut self.input, &mut self.row)?,
            _ => next_line(&mut self.input, &mut self.row)?.then_some(line),
        };
        match (line, &self.form) {
            (Some(line), &Form::Table(delimiter, choice)) => {
                self.row_of_table(line, delimiter, choice).map(Some)
            }
            (Some(line), _) => self.row_of_json(line).map(Some),
            (None, _) if self.column.is_some() => Ok(None),
            (None, _) => self.refusal.take().map_or(Ok(None), Err),
        }
    }

    fn row_of_table(&mut self, line: u64, delimiter: u8, at: Choice) -> Result<Prediction, Fault> {
        let mut is_closed = self.fields.split(&self.row, delimiter);
        while !is_closed {
            if self.fields.size() > MAX_LINE || !next_line(&mut self.input, &mut self.row)? {
                return Err(Fault::fatal(line, "a quote is opened and not closed"));
            }
            is_closed = self.fields.resume(&self.row);
        }
        Ok(at.prediction(line, self.shape, |at| self.fields.value(at)))
    }

    /// Reads a JSON object or string. Anything else is the answer as it stands.
    fn row_of_json(&mut self, line: u64) -> Result<Prediction, Fault> {
        let text = String::from_utf8_lossy(&self.row);
        let is_object = text.trim_start().starts_with('{');
        let object = is_object.then(|| serde_json::from_str(&text).ok());
        let Some::<BTreeMap<String, &RawValue>>(object) = object.flatten() else {
            // The boards in what is left of an object may be the puzzle or its stored solution.
            let is_lost = is_object && (self.column.is_some() || text.contains("\":"));
            let text = if is_lost {
                String::new()
            } else {
                unquoted(&text)
            };
            return Ok(Prediction::new(FieldValue::Text(text), line));
        };
        let mut names = Vec::from_iter(object.keys().map(|key| plain_name(key)));
        self.rivals.retain(|rival| !names.contains(rival));
        names.append(&mut self.rivals);
        let value = |at| object.values().nth(at).map(|raw| unquoted(raw.get()));
        let choice = Choice::new(&names, self.wanted.as_deref());
        let chosen = choice.as_ref().ok().map(|choice| &names[choice.answer]);
        if self.wanted.is_none() {
            let mut candidates = names.iter().filter(|name| choice::is_candidate(name));
            if let Some(column) = self
                .column
                .as_ref()
                .filter(|&column| chosen != Some(column))
            {
                let rival = chosen.or_else(|| candidates.find(|&name| name != column));
                return Err(Fault::fatal(line, change_of_column(column, rival)));
            }
            // Two are enough to keep a doubt alive.
            self.rivals = match chosen {
                Some(chosen) => vec![chosen.clone()],
                None => candidates.take(2).cloned().collect(),
            };
        }
        if self.column.is_none() {
            self.column = chosen.cloned();
        }
        match choice {
            Ok(choice) => Ok(choice.prediction(line, self.shape, |at| {
                FieldValue::Text(value(at).unwrap_or_default())
            })),
            Err(cause) => {
                if line == 1 || self.refusal.is_none() {
                    self.refusal = Some(Fault::fatal(line, cause));
                }
                Ok(Prediction {
                    id: names.iter().position(|name| name == "id").and_then(value),
                    ..Prediction::new(FieldValue::Text(String::new()), line)
                })
            }
        }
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

/// Whether the first line starts a list of answers, and isn't one answer as an array or a chat.
fn opens_list(line: &[u8], shape: Shape) -> bool {
    let text = String::from_utf8_lossy(line);
    let Some(inside) = text.trim().strip_prefix('[') else {
        return false;
    };
    let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(&text) else {
        let start = inside.trim_start_matches(['[', ' ']);
        let is_json = start.is_empty() || start.starts_with(['{', '"']) || inside.starts_with('[');
        return is_json && (!inside.ends_with(']') || line.len() == MAX_LINE);
    };
    let is_answer = |item: &&RawValue| {
        item.get().starts_with('{')
            || shape.tally(item.get()).0 > shape.many_cells().max(shape.side() + 2)
    };
    items.iter().any(is_answer) && crate::chat::Chat::parse(&text).is_none()
}

/// The delimiter and the plain names of a line that names columns, of which one is a usual one.
fn header(line: &[u8], wanted: Option<&str>, fields: &mut Fields) -> Option<(u8, Vec<String>)> {
    let is_json = matches!(line.trim_ascii_start(), [b'{' | b'[', ..]);
    let delimiter = *b"\t,;"
        .iter()
        .find(|mark| line.contains(mark))
        .unwrap_or(&b',');
    (!is_json && fields.split(line, delimiter)).then_some(())?;
    let names = plain_names(&fields.to_vec());
    let is_known = |name: &String| columns::is_usual_name(name) || Some(name.as_str()) == wanted;
    let is_header = (names.iter().any(is_known) || names.iter().any(|name| choice::is_usual(name)))
        && names.iter().all(|name| name.len() <= 64);
    is_header.then_some((delimiter, names))
}
