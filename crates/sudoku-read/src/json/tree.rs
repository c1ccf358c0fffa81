//! Finds the boards in a JSON value while holding only the containers that are open.
//!
//! An object with a board among its members is a record. An array with boards or records in it is
//! a list, and anything else in a list is a damaged record. Other containers only wrap these.

use json_event_parser::JsonEvent;
use sudoku_support::spelling::option;

use super::container::Container;
use super::records::{self, History};
use super::text::RecentText;
use super::value::Value;
use crate::board::Cells;
use crate::causes::SIZES;
use crate::cells::Content;
use crate::chat;
use crate::columns::{self, Column};
use crate::error::{Fault, excerpt};
use crate::line::BoardRow;
use crate::record::{Detail, Options, Record, RecordQueue};
use crate::value::FieldValue;

const UNMATCHED: &str = "the list of solutions can't be matched with the puzzles: the lists differ \
                         in length, or are too large to hold; write one object for each row";
#[derive(Default)]
pub(super) struct Tree {
    /// With plain names.
    pub(super) options: Options,
    pub(super) open: Vec<Container>,
    /// Within a list of messages, how many containers are open. It is taken as one text.
    chat_depth: usize,
    history: History,
    /// The plain name of the last record's key.
    last_name: Option<String>,
    pub(super) text: RecentText,
}

impl Tree {
    pub(super) fn new(options: &Options) -> Self {
        let options = Options {
            column: options.column.as_deref().map(columns::plain_name),
            keep: options
                .keep
                .iter()
                .map(|key| columns::plain_name(key))
                .collect(),
            ..options.clone()
        };
        Self {
            options,
            ..Self::default()
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len() + self.chat_depth.saturating_sub(1)
    }

    pub(super) fn clear(&mut self) {
        self.open.clear();
        self.chat_depth = 0;
    }

    /// Takes the next event. Returns a row that stands alone, with its line.
    pub(super) fn take(
        &mut self,
        event: &JsonEvent<'_>,
        line: u64,
        queue: &mut RecordQueue,
    ) -> Option<(BoardRow, u64)> {
        let chat;
        let (value, line) = match event {
            JsonEvent::StartArray | JsonEvent::StartObject if self.chat_depth > 0 => {
                self.chat_depth += 1;
                return None;
            }
            JsonEvent::EndArray | JsonEvent::EndObject if self.chat_depth > 0 => {
                self.chat_depth -= 1;
                let list = self.open.pop_if(|_| self.chat_depth == 0)?;
                chat = self.text.since(list.text_start);
                self.keep(|_| chat.clone().unwrap_or_default());
                (
                    chat.as_deref()
                        .map_or_else(|cause| Value::Damaged(cause.clone()), Value::Text),
                    list.line,
                )
            }
            _ if self.chat_depth > 0 => return None,
            JsonEvent::StartArray | JsonEvent::StartObject => {
                self.open.push(Container {
                    line,
                    is_object: *event == JsonEvent::StartObject,
                    text_start: self.text.last_place(),
                    ..Container::default()
                });
                return None;
            }
            JsonEvent::ObjectKey(key) if self.opens_chat(key) => {
                self.open.pop();
                self.chat_depth = 2;
                return None;
            }
            JsonEvent::ObjectKey(key) => {
                let object = self.open.last_mut()?;
                object.key_count += 1;
                key.as_ref().clone_into(&mut object.key);
                columns::write_plain_name(key, &mut object.name);
                return None;
            }
            JsonEvent::EndArray | JsonEvent::EndObject => {
                let container = self.open.pop()?;
                let line = container.line;
                self.keep(|tree| tree.text.since(container.text_start).unwrap_or_default());
                (self.close(container, queue)?, line)
            }
            JsonEvent::String(text) | JsonEvent::Number(text) => {
                if let Some(object) =
                    (self.open.last_mut()).filter(|open| open.name == columns::GROUP)
                {
                    object.group = Some(text.to_string());
                }
                self.keep(|_| text.to_string());
                (Value::of_text(text, self.options.shape()), line)
            }
            JsonEvent::Boolean(truth) => {
                self.keep(|_| truth.to_string());
                (Value::Text(if *truth { "true" } else { "false" }), line)
            }
            JsonEvent::Null => {
                self.keep(|_| String::new());
                (Value::Null, line)
            }
        };
        let row = |cells| {
            Some((
                BoardRow {
                    cells,
                    ..BoardRow::default()
                },
                line,
            ))
        };
        match (self.open.last(), value) {
            (None, Value::Row(cells)) => return row(cells),
            (None, Value::NullRow) => {
                return row(Cells::from_cells(&vec![0; self.options.shape().side()]));
            }
            (None, Value::Done | Value::EmptyArray) => {}
            (None, value) => queue.push(self.bare_record(value, line)),
            (Some(open), value) if open.has_named_key() => self.add_member(value),
            (Some(_), value) => self.add_item(value, line, queue),
        }
        None
    }

    /// Whether this is the first key of the first message in a list.
    fn opens_chat(&self, key: &str) -> bool {
        let [outer @ .., list, object] = &self.open[..] else {
            return false;
        };
        let is_first =
            !list.is_object && !list.has_yielded && list.items.count == 0 && object.key.is_empty();
        is_first
            && match outer.last() {
                Some(outer)
                    if columns::is_board_name(&outer.name)
                        || columns::is_answer_name(&outer.name) =>
                {
                    !columns::is_puzzle_name(&outer.name) && chat::is_message_key(key)
                        || key == "role"
                }
                _ => key == "role",
            }
    }

    /// Notes the value of the current key, if the caller asked for it.
    fn keep(&mut self, text: impl Fn(&Self) -> String) {
        let count = self.options.keep.len();
        for place in 0..count {
            if (self.open.last()).is_some_and(|open| open.name == self.options.keep[place]) {
                let value = FieldValue::Text(text(self));
                if let Some(object) = self.open.last_mut() {
                    object.kept.resize(count, None);
                    object.kept[place] = Some(value);
                }
            }
        }
    }

    pub(super) fn is_nested(&self) -> bool {
        self.open.iter().any(|open| open.is_object)
    }

    /// Whether boards here are records, and not solutions or the details of a record.
    pub(super) fn is_place_for_records(&self) -> bool {
        let is_record = |open: &Container| open.members.has_board();
        let is_solutions = |open: &Container| {
            (columns::is_solution_name(&open.name) || open.name == "completion")
                && self.options.column.as_ref() != Some(&open.name)
        };
        !self
            .open
            .iter()
            .any(|open| is_record(open) || is_solutions(open))
    }

    fn add_member(&mut self, value: Value<'_>) {
        let Some(object) = self.open.last_mut() else {
            return;
        };
        if matches!(value, Value::Done) {
            object.has_yielded = true;
        } else {
            let (key, name) = (&object.key, &object.name);
            let is_named = value.content().is_board()
                || columns::is_board_name(name)
                || self.options.column.as_ref() == Some(name);
            (object.members).add(key, name, is_named, value, self.options.shape());
        }
    }

    /// What a container amounts to, unless it has become a part of the one around it.
    fn close(
        &mut self,
        mut container: Container,
        queue: &mut RecordQueue,
    ) -> Option<Value<'static>> {
        let (wants_solution, shape) = (self.options.detail > Detail::Puzzle, self.options.shape());
        container
            .members
            .search_texts(wants_solution || self.options.column.is_some(), shape);
        let columns = &container.members.columns;
        let chosen = match &self.options.column {
            _ if columns.is_empty() => None,
            Some(wanted) => columns.iter().position(|column| column.name == *wanted),
            None => columns::puzzle(columns),
        };
        if container.has_yielded
            && chosen.is_none_or(|index| columns[index].content != Content::Puzzle)
        {
            if container.has_solutions && wants_solution && self.options.column.is_none() {
                queue.fault(Fault::fatal(container.line, UNMATCHED));
            }
            return Some(Value::Done);
        } else if !container.is_object {
            let is_answer = |open: &Container| columns::is_answer_name(&open.name);
            return Some(match container.items.lone_board.take() {
                Some(board) if self.open.last().is_some_and(is_answer) => Value::Board(board),
                _ => container.items.finish(shape),
            });
        }
        // Under the key that the last record used, anything else is a damaged board.
        let is_record = |&chosen: &usize| {
            columns.iter().any(|column| column.content.shows_board())
                || self.last_name.as_ref() == Some(&columns[chosen].name)
        };
        let Some(chosen) = chosen else {
            let cause = match &self.options.column {
                Some(wanted) => format!("the object has no key {}", excerpt(wanted)),
                None if container.key.parse::<u64>().is_ok() => {
                    format!(
                        "the object holds no board of {shape}; {SIZES}{}",
                        option("size")
                    )
                }
                None => "the object holds no board".to_owned(),
            };
            // With a key for each clue, it could be a puzzle.
            return Some(match container.key_count > shape.cells() / 5 {
                true => Value::Opaque(cause),
                false => Value::Other(cause),
            });
        };
        let (is_record, column) = (is_record(&chosen), &columns[chosen]);
        if is_record && self.is_part_of_outer(column) {
            let outer = self.open.last_mut()?;
            outer.members.merge(&outer.key, container.members);
            return None;
        } else if !is_record || !self.is_place_for_records() {
            let cause = container.members.read(chosen, None, false, shape).err();
            return Some(Value::Other(cause.unwrap_or_default()));
        }
        (self.last_name.get_or_insert_default()).clone_from(&column.name);
        self.report_items_before_entry(queue);
        let record = records::record(
            &mut container,
            chosen,
            &mut self.history,
            &self.text,
            &self.options,
        );
        if let Some(fault) = self.history.lost_puzzle() {
            queue.fault(fault);
        }
        let is_nested = self.is_nested();
        let record = record.map(|record| Record {
            is_nested,
            ..record
        });
        queue.push(record.map_err(|cause| Fault::damaged(container.line, cause)));
        Some(Value::Done)
    }

    /// Whether an object whose best board is in `column` only answers, or words, the one around it.
    fn is_part_of_outer(&self, column: &Column) -> bool {
        let Some(outer) = self.open.last().filter(|open| open.has_named_key()) else {
            return false;
        };
        let is_answer = columns::is_answer_name(&column.name);
        let has_question = outer.members.has_text()
            || outer
                .members
                .columns
                .iter()
                .any(|column| columns::is_board_name(&column.name));
        self.options.column.is_none()
            && !outer.members.has_board()
            && match column.content {
                Content::Full => is_answer || has_question,
                Content::Prose => {
                    is_answer || has_question || !columns::is_board_name(&column.name)
                }
                _ => false,
            }
    }
}
