//! The items of JSON lists: boards, the cells and rows of one, or damaged records.

use sudoku_support::spelling::option;

use super::container::Container;
use super::records::SEVERAL_KEYS;
use super::tree::Tree;
use super::value::Value;
use crate::cells::Content;
use crate::columns;
use crate::error::{Fault, excerpt};
use crate::prose::{self, Exchange};
use crate::record::{Detail, Record, RecordQueue};

const PAIRED: &str = "puzzles and their solutions are listed alike; \
                      put them under the keys \"puzzle\" and \"solution\", or choose a key with ";
/// The items before a list's first board that are reported one by one.
const MAX_LEADING: usize = 1 << 16;

impl Tree {
    pub(super) fn bare_record(&self, value: Value<'_>, line: u64) -> Result<Record, Fault> {
        let (damaged, shape) = (|cause| Fault::damaged(line, cause), self.options.shape());
        let Exchange { puzzle, solution } = match value {
            Value::Text(text) => Exchange::read(text, None, shape),
            value => (value.into_board(shape)).map(|puzzle| Exchange {
                puzzle,
                solution: Ok(None),
            }),
        }
        .map_err(damaged)?;
        if let Some(wanted) = &self.options.column
            && self.open.iter().all(|open| open.name != *wanted)
        {
            let cause = format!("this board is under no key {}", excerpt(wanted));
            return Err(Fault::fatal(line, cause));
        }
        let mut record = Record::bare(puzzle, line);
        record.is_nested = self.is_nested();
        if self.options.detail > Detail::Puzzle {
            record.solution = solution.map_err(damaged)?;
        }
        Ok(record)
    }

    /// Whether an open object has a board under an unusual key. Puzzles listed beside that board
    /// are as likely to be records as it is.
    fn is_beside_unnamed_board(&self) -> bool {
        let holds_one = |open: &Container| {
            open.members.has_board()
                && !open
                    .members
                    .columns
                    .iter()
                    .any(|column| columns::is_puzzle_name(&column.name))
        };
        self.options.column.is_none() && self.open.iter().any(holds_one)
    }

    /// Whether this is a slice of a one-hot board under a key such as `puzzle`, and no board of a list.
    fn is_slice(&self, value: &Value<'_>) -> bool {
        let ([.., object, list], Value::Board(board)) = (&self.open[..], value) else {
            return false;
        };
        let is_one = columns::is_board_name(&object.name) && !object.name.ends_with('s');
        is_one && !list.is_object && !list.has_yielded && board.iter().all(|&cell| cell <= 1)
    }

    pub(super) fn add_item(&mut self, mut value: Value<'_>, line: u64, queue: &mut RecordQueue) {
        if self.is_slice(&value) {
            value = Value::Other("one-hot boards are read from npy, npz and Parquet only".into());
        }
        if value.content() == Content::Puzzle && self.is_beside_unnamed_board() {
            return queue.fault(Fault::fatal(
                line,
                SEVERAL_KEYS.to_owned() + &option("column"),
            ));
        }
        let may_ask = || {
            let key = self.open.iter().rfind(|open| open.has_named_key());
            key.is_none_or(|open| columns::is_board_name(&open.name) || open.name == "text")
        };
        let shows_board = match value {
            Value::Text(text) if may_ask() => {
                prose::content(text.as_bytes(), self.options.shape()) == Content::Prose
            }
            _ => value.content().shows_board(),
        };
        if let [top, _] = &mut self.open[..] {
            top.has_solutions |=
                matches!(value, Value::Board(_)) && columns::is_solution_name(&top.name);
        }
        let is_other_column =
            |wanted: &String| self.is_nested() && self.open.iter().all(|open| open.name != *wanted);
        let is_entry = matches!(value, Value::Done)
            || (shows_board
                && self.is_place_for_records()
                && !self.options.column.as_ref().is_some_and(is_other_column));
        let Some(list) = self.open.last_mut() else {
            return;
        };
        if !is_entry && !list.has_yielded {
            list.first_item_line.get_or_insert(line);
            return list.items.push(value, self.options.shape());
        }
        list.has_yielded = true;
        if self.is_half_of_pair(&value, line) {
            queue.fault(Fault::fatal(line, PAIRED.to_owned() + &option("column")));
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
    pub(super) fn report_items_before_entry(&mut self, queue: &mut RecordQueue) {
        for list in &mut self.open {
            let Some(line) = list.first_item_line.take() else {
                continue;
            };
            let (items, shape) = (std::mem::take(&mut list.items), self.options.shape());
            let count = items.count.min(MAX_LEADING);
            let cause = items.why_no_boards(shape);
            (0..count).for_each(|_| queue.fault(Fault::damaged(line, &cause)));
        }
    }
}
