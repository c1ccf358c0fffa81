//! Finds the boards in a JSON value while holding only the containers that are open.
//!
//! An object with a board among its members is a record. An array with boards or records in it is
//! a list, and anything else in a list is a damaged record. Other containers only wrap these.

use json_event_parser::JsonEvent;

use super::container::Container;
use super::value::Value;
use crate::board::{Cells, Shape};
use crate::cells::Content;
use crate::columns::{self, Column};
use crate::error::{Fault, excerpt};
use crate::limits::MAX_LINE;
use crate::line::BoardRow;
use crate::record::{Detail, Options, Record, RecordQueue, Source};
use crate::value::FieldValue;

/// More boards than this under unusual keys of one object can only be ambiguous.
const MAX_MEMBERS: usize = 32;

const PAIRED: &str = "puzzles and their solutions are listed alike; \
                      put them under the keys \"puzzle\" and \"solution\", or choose a key with --column";

const SEVERAL_KEYS: &str = "several keys hold boards; choose one with --column";

#[derive(Default)]
pub(super) struct Tree {
    shape: Shape,
    wanted: Option<String>,
    detail: Detail,
    /// The plain names of `Options::keep`.
    keep: Vec<String>,
    open: Vec<Container>,
    /// Whether a record has had both a puzzle and a solution.
    has_pairs: bool,
    /// The plain name of the last record's key.
    last_name: Option<String>,
    /// For [`Detail::Source`]: the latest text, and how much before it has been dropped.
    text: Vec<u8>,
    text_dropped: usize,
}

impl Tree {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            wanted: options.column.as_deref().map(columns::plain_name),
            detail: options.detail,
            shape: options.shape,
            keep: options
                .keep
                .iter()
                .map(|key| columns::plain_name(key))
                .collect(),
            ..Self::default()
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    pub(super) fn clear(&mut self) {
        self.open.clear();
    }

    pub(super) fn keep_text(&mut self, text: &[u8]) {
        if self.detail == Detail::Source || !self.keep.is_empty() {
            if self.text.len() > 2 * MAX_LINE {
                self.text_dropped += self.text.drain(..MAX_LINE).len();
            }
            self.text.extend_from_slice(text);
        }
    }

    /// Takes the next event. Returns a row that stands alone, with its line.
    pub(super) fn take(
        &mut self,
        event: &JsonEvent<'_>,
        line: u64,
        queue: &mut RecordQueue,
    ) -> Option<(BoardRow, u64)> {
        let (value, line) = match event {
            JsonEvent::StartArray | JsonEvent::StartObject => {
                self.open.push(Container {
                    line,
                    is_object: *event == JsonEvent::StartObject,
                    text_start: (self.text_dropped + self.text.len()).saturating_sub(1),
                    ..Container::default()
                });
                return None;
            }
            JsonEvent::ObjectKey(key) => {
                let object = self.open.last_mut()?;
                key.as_ref().clone_into(&mut object.key);
                object.name = columns::plain_name(key);
                return None;
            }
            JsonEvent::EndArray | JsonEvent::EndObject => {
                let container = self.open.pop()?;
                let line = container.line;
                self.keep(|tree| {
                    let start = container.text_start.checked_sub(tree.text_dropped);
                    String::from_utf8_lossy(start.map_or(&[], |at| &tree.text[at..])).into_owned()
                });
                (self.close(container, queue), line)
            }
            JsonEvent::String(text) | JsonEvent::Number(text) => {
                if let Some(object) = self
                    .open
                    .last_mut()
                    .filter(|open| open.name == columns::GROUP)
                {
                    object.group = Some(text.to_string());
                }
                self.keep(|_| text.to_string());
                (Value::of_text(text, self.shape), line)
            }
            JsonEvent::Boolean(truth) => {
                self.keep(|_| truth.to_string());
                (Value::Text(if *truth { "true" } else { "false" }), line)
            }
            JsonEvent::Null => {
                self.keep(|_| String::new());
                (Value::Cell(0), line)
            }
        };
        match (self.open.last(), value) {
            (None, Value::Row(cells)) => {
                return Some((
                    BoardRow {
                        cells,
                        weak_mark: None,
                    },
                    line,
                ));
            }
            (None, Value::Done | Value::EmptyArray) => {}
            (None, value) => queue.push(self.bare_record(value, line)),
            // Data frames write a column as an object whose keys number the rows.
            (Some(open), value) if open.is_object && open.key.parse::<u64>().is_err() => {
                self.add_member(value)
            }
            (Some(_), value) => self.add_item(value, line, queue),
        }
        None
    }

    /// Notes the value of the current key, if the caller asked for it.
    fn keep(&mut self, text: impl Fn(&Self) -> String) {
        for place in 0..self.keep.len() {
            if self
                .open
                .last()
                .is_some_and(|open| open.name == self.keep[place])
            {
                let value = FieldValue::Text(text(self));
                if let Some(object) = self.open.last_mut() {
                    object.kept.resize(self.keep.len(), None);
                    object.kept[place] = Some(value);
                }
            }
        }
    }

    fn bare_record(&self, value: Value<'_>, line: u64) -> Result<Record, Fault> {
        let puzzle = value
            .into_board(self.shape)
            .map_err(|cause| Fault::damaged(line, cause))?;
        match &self.wanted {
            Some(wanted) if self.open.iter().all(|open| open.name != *wanted) => Err(Fault::fatal(
                line,
                format!("this board is under no key {}", excerpt(wanted)),
            )),
            _ => Ok(self.new_record(puzzle, line)),
        }
    }

    fn new_record(&self, puzzle: Cells, line: u64) -> Record {
        Record {
            is_nested: self.open.iter().any(|open| open.is_object),
            ..Record::bare(puzzle, line)
        }
    }

    /// Whether boards here are records, and not solutions or the details of a record.
    fn is_place_for_records(&self) -> bool {
        let is_record =
            |open: &Container| open.columns.iter().any(|column| column.content.is_board());
        let is_solutions = |open: &Container| {
            columns::is_solution_name(&open.name) && self.wanted.as_ref() != Some(&open.name)
        };
        !self
            .open
            .iter()
            .any(|open| is_record(open) || is_solutions(open))
    }

    /// Whether an open object has a board under an unusual key. Puzzles listed beside that board
    /// are as likely to be records as it is.
    fn is_beside_unnamed_board(&self) -> bool {
        let holds_one = |open: &Container| {
            open.columns.iter().any(|column| column.content.is_board())
                && !open
                    .columns
                    .iter()
                    .any(|column| columns::is_puzzle_name(&column.name))
        };
        self.wanted.is_none() && self.open.iter().any(holds_one)
    }

    fn add_item(&mut self, value: Value<'_>, line: u64, queue: &mut RecordQueue) {
        if value.content() == Content::Puzzle && self.is_beside_unnamed_board() {
            return queue.fault(Fault::fatal(line, SEVERAL_KEYS));
        }
        let is_other_column = |wanted: &String| {
            self.open.iter().any(|open| open.is_object)
                && self.open.iter().all(|open| open.name != *wanted)
        };
        let is_entry = matches!(value, Value::Done)
            || (value.content() != Content::Other
                && self.is_place_for_records()
                && !self.wanted.as_ref().is_some_and(is_other_column));
        let Some(list) = self.open.last_mut() else {
            return;
        };
        if !is_entry && !list.has_yielded {
            list.first_item_line.get_or_insert(line);
            return list.items.push(value, self.shape);
        }
        list.has_yielded = true;
        if self.is_half_of_pair(&value, line) {
            queue.fault(Fault::fatal(line, PAIRED));
        } else if !matches!(value, Value::Done) {
            self.report_items_before_entry(queue);
            queue.push(self.bare_record(value, line));
        }
    }

    /// Whether this item shows that lists hold solutions beside puzzles, and not a record each.
    fn is_half_of_pair(&mut self, value: &Value<'_>, line: u64) -> bool {
        match (value, &mut self.open[..]) {
            // One list with a board to a line is what our own commands write, whatever the boards.
            (_, [list]) if list.line != line => false,
            (Value::Board(board), open) => open.iter_mut().any(|open| open.pairs_with_first(board)),
            _ => false,
        }
    }

    /// Reports what came before the first board in each list that this board is in.
    fn report_items_before_entry(&mut self, queue: &mut RecordQueue) {
        for list in &mut self.open {
            if let Some(line) = list.first_item_line.take()
                && let Err(cause) = std::mem::take(&mut list.items)
                    .finish(self.shape)
                    .into_board(self.shape)
            {
                queue.fault(Fault::damaged(line, cause));
            }
        }
    }

    fn add_member(&mut self, value: Value<'_>) {
        let Some(object) = self.open.last_mut() else {
            return;
        };
        let is_named =
            columns::is_board_name(&object.name) || self.wanted.as_ref() == Some(&object.name);
        if matches!(value, Value::Done) {
            object.has_yielded = true;
        } else if (is_named || value.content() != Content::Other)
            && object.members.len() < MAX_MEMBERS
        {
            object.columns.push(Column {
                name: object.name.clone(),
                content: value.content(),
            });
            object
                .members
                .push((object.key.clone(), value.into_board(self.shape)));
        }
    }

    fn close(&mut self, container: Container, queue: &mut RecordQueue) -> Value<'static> {
        let columns = &container.columns;
        let chosen = match &self.wanted {
            Some(wanted) => columns.iter().position(|column| column.name == *wanted),
            None => columns::puzzle(columns),
        };
        if container.has_yielded
            && chosen.is_none_or(|index| columns[index].content != Content::Puzzle)
        {
            return Value::Done;
        }
        if !container.is_object {
            return container.items.finish(self.shape);
        }
        let Some(chosen) = chosen else {
            return Value::Other(match &self.wanted {
                Some(wanted) => format!("the object has no key {}", excerpt(wanted)),
                None => "the object holds no board".to_owned(),
            });
        };
        // Under the key that the last record used, anything else is a damaged board.
        let is_record = columns
            .iter()
            .any(|column| column.content != Content::Other)
            || self.last_name.as_ref() == Some(&columns[chosen].name);
        if !is_record || !self.is_place_for_records() {
            return Value::Other(container.member(chosen).err().unwrap_or_default());
        }
        self.last_name
            .get_or_insert_default()
            .clone_from(&columns[chosen].name);
        self.report_items_before_entry(queue);
        let record = self.record(&container, chosen);
        queue.push(record.map_err(|cause| Fault::damaged(container.line, cause)));
        Value::Done
    }

    fn record(&mut self, object: &Container, chosen: usize) -> Result<Record, String> {
        let Column { name, content } = &object.columns[chosen];
        let key = &object.members[chosen].0;
        if object
            .members
            .iter()
            .filter(|member| member.0 == *key)
            .count()
            > 1
        {
            return Err(format!("the object has the key {} twice", excerpt(key)));
        }
        let solution = columns::solution(&object.columns, chosen);
        if self.wanted.is_none() && !columns::is_puzzle_name(name) {
            if self.has_pairs && *content == Content::Full && solution.is_none() {
                return Err(columns::ONLY_SOLUTION.to_owned());
            }
            if object.has_several(Content::Puzzle)
                || (*content == Content::Full
                    && solution.is_none()
                    && object.has_several(Content::Full))
            {
                return Err(SEVERAL_KEYS.to_owned());
            }
        }
        self.has_pairs |= solution.is_some();
        let mut record = self.new_record(object.member(chosen)?, object.line);
        record.kept.clone_from(&object.kept);
        let is_given = |&index: &usize| object.columns[index].content != Content::Other;
        let solution = solution.filter(is_given);
        if self.detail >= Detail::Solution {
            record.solution = solution.map(|index| object.member(index)).transpose()?;
            record.group.clone_from(&object.group);
        }
        if self.detail == Detail::Source {
            let start = object.text_start.checked_sub(self.text_dropped);
            let start = start.ok_or_else(|| {
                format!(
                    "the object is longer than the limit of {} MiB",
                    MAX_LINE >> 20
                )
            })?;
            let others = columns::others(&object.columns, chosen, solution);
            let members = others.map(|index| object.members[index].clone());
            record.source = Some(Source::Json {
                object: String::from_utf8_lossy(&self.text[start..]).into_owned(),
                puzzle_key: object.members[chosen].0.clone(),
                solution_key: solution.map(|index| object.members[index].0.clone()),
                other_boards: members
                    .filter_map(|(key, board)| Some((key, board.ok()?)))
                    .collect(),
            });
        }
        Ok(record)
    }
}
