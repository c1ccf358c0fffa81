//! A table written as one object: a list for each column, as pandas' `to_json` and a dict of lists
//! have it, or `columns` and `data`. No row is whole before the last column, so the object is held.

use super::kinds::{List, name};
use super::scan::{Part, Parts, is_container, parts, unquoted};
use crate::decode::row::{Form, Names, Purpose, Row};
use crate::roles::columns;

const MAX_COLUMNS: usize = 1000;
const UNMATCHED: &str = "the list of solutions can't be matched with the puzzles, since they differ \
                         in length or in their keys; write one object for each row";

pub(super) struct Frame {
    names: Names,
    /// A place in each column, or in `data` alone.
    lists: Vec<Parts>,
    has_rows: bool,
    /// The column whose items give the rows their lines.
    lead: usize,
    /// The object has keys that are no columns.
    has_rest: bool,
    /// A place in the text, and how many lines come before it.
    last: (usize, u64),
    /// Where the object ends.
    pub(super) end: usize,
}

impl Frame {
    /// The table in the whole object at `start`, if that is one.
    pub(super) fn new(
        text: &[u8],
        start: usize,
        end: usize,
        purpose: &Purpose,
    ) -> Result<Option<Self>, &'static str> {
        let all = Vec::from_iter(parts(text, start).take(MAX_COLUMNS));
        let list = |key| {
            all.iter()
                .find(|part| name(text, part) == key && text[part.value.start] == b'[')
        };
        let is_row = |row: Part| text[row.value.start] == b'[';
        let split = (list("columns").zip(list("data")))
            .filter(|(_, data)| parts(text, data.value.start).take(1).all(is_row));
        let (names, lists, lead) = match split {
            Some((names, data)) => {
                let names = parts(text, names.value.start).take(MAX_COLUMNS);
                (Vec::from_iter(names.map(|name| name.value)), vec![data], 0)
            }
            None => match columns_of(text, &all, purpose)? {
                Some((lists, lead)) => (
                    lists.iter().map(|list| list.key.clone()).collect(),
                    lists,
                    lead,
                ),
                None => return Ok(None),
            },
        };
        let used = lists.len() + split.map_or(0, |_| 1 + usize::from(list("index").is_some()));
        Ok(Some(Self {
            names: names
                .into_iter()
                .map(|name| unquoted(&text[name]).into())
                .collect(),
            lists: lists
                .iter()
                .map(|list| Parts::new(text, list.value.start))
                .collect(),
            has_rows: split.is_some(),
            has_rest: used < all.len(),
            last: (0, 0),
            lead,
            end,
        }))
    }

    /// Fills in the next row, if there is one. The text starts on `line`.
    pub(super) fn next(
        &mut self,
        text: &[u8],
        line: u64,
        row: &mut Row,
        purpose: &Purpose,
    ) -> Option<()> {
        let items = self.lists.iter_mut().map(|list| list.next(text, 1).ok()?);
        let mut values: Vec<Part> = items.collect::<Option<_>>()?;
        let start = values[self.lead].value.start;
        self.last = (
            start,
            self.last.1 + memchr::memchr_iter(b'\n', &text[self.last.0..start]).count() as u64,
        );
        if self.has_rows {
            values = parts(text, start).take(MAX_COLUMNS + 1).collect();
        }
        row.start(Form::Cut, line + self.last.1);
        row.name(&self.names);
        row.is_nested = self.has_rest;
        for part in values {
            super::push_value(&text[part.value], !purpose.wants_source, &mut row.fields);
        }
        Some(())
    }
}

/// The lists that have a row for each puzzle, and the puzzles' place among them. There are none if
/// another list holds puzzles of its own.
fn columns_of<'a>(
    text: &[u8],
    all: &'a [Part],
    purpose: &Purpose,
) -> Result<Option<(Vec<&'a Part>, usize)>, &'static str> {
    let boards = Vec::from_iter(
        all.iter()
            .filter_map(|part| List::new(text, part, purpose.shape)),
    );
    let is_aside = |list: &List| !columns::may_ask(&list.name);
    let merit = |list: &&List| {
        (
            is_aside(list),
            !list.first.1.contains(&0),
            !columns::is_puzzle_name(&list.name),
        )
    };
    let Some(lead) = boards.iter().min_by_key(merit) else {
        return Ok(None);
    };
    let keys = |start| parts(text, start).map(|part| &text[part.key]);
    let fits = |start| is_container(text, start) && keys(start).eq(keys(lead.start));
    let mut lists = Vec::from_iter(all.iter().filter(|part| fits(part.value.start)));
    // Records have their own solutions, unless those are listed beside them.
    lists.retain(|_| {
        !lead.has_objects
            || boards
                .iter()
                .any(|list| columns::is_solution_name(&list.name))
    });
    let place = |list: &List| lists.iter().position(|part| part.value.start == list.start);
    let is_of_these_rows = |list: &List| {
        let ((at, board), (lead_at, puzzle)) = (&list.first, &lead.first);
        let is_beside_named =
            columns::is_puzzle_name(&lead.name) && (board == puzzle || !board.contains(&0));
        list.start == lead.start
            || is_aside(list)
            || place(list).is_some()
                && (at != lead_at
                    || (puzzle.contains(&0) && !board.contains(&0))
                    || is_beside_named)
    };
    let is_lost = |list: &List| {
        list.start != lead.start && columns::is_solution_name(&list.name) && place(list).is_none()
    };
    if purpose.wants_more && purpose.wanted.is_none() && boards.iter().any(is_lost) {
        return Err(UNMATCHED);
    }
    let lead = place(lead).filter(|_| lists.len() > 1 && boards.iter().all(is_of_these_rows));
    Ok(lead.map(|lead| (lists, lead)))
}
