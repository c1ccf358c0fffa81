//! A table written as one object: a list for each column, as pandas' `to_json` and a dict of lists
//! have it, or `columns` and `data`. No row is whole before the last column, so the object is held.

use std::ops::Range;

use crate::board::{Cells, Shape};
use crate::columns::{self, plain_name};
use crate::error::Fault;
use crate::find::boards::find_boards;
use crate::limits::MAX_LINE;
use crate::named_rows::NamedRows;
use crate::nesting::{Parts, unquoted};
use crate::record::{Options, Record};

/// The items of a list that show whether it holds boards.
const SAMPLE: usize = 100;

/// An array, or an object whose keys number the rows.
#[derive(Clone)]
struct List {
    parts: Parts,
    has_keys: bool,
}

impl List {
    fn new(text: &[u8], whole: &Range<usize>) -> Option<Self> {
        let bracket = text[whole.clone()]
            .first()
            .filter(|byte| b"[{".contains(byte))?;
        let (parts, has_keys) = (Parts::of(whole), *bracket == b'{');
        let is_number = |key: Range<usize>| matches!(text[key], [b'"', b'0'..=b'9', ..]);
        (!has_keys || parts.clone().next(text).is_some_and(is_number))
            .then_some(Self { parts, has_keys })
    }

    /// The next key, which is empty in an array, and item.
    fn next(&mut self, text: &[u8]) -> Option<(Range<usize>, Range<usize>)> {
        let key = if self.has_keys {
            self.parts.next(text)?
        } else {
            0..0
        };
        Some((key, self.parts.next(text)?))
    }

    fn iter<'a>(
        &self,
        text: &'a [u8],
    ) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<'a> {
        let mut list = self.clone();
        std::iter::from_fn(move || list.next(text))
    }

    /// The first item that shows a board and is no object, with its place.
    fn first_board(&self, text: &[u8], shape: Shape) -> Option<(usize, Cells)> {
        let mut items = self.iter(text).take(SAMPLE).enumerate();
        items.find_map(|(place, (_, item))| {
            (item.len() <= MAX_LINE && !text[item.clone()].starts_with(b"{")).then_some(())?;
            let board = find_boards(&field(text, item), shape).into_iter().next()?;
            Some((place, board.cells))
        })
    }
}

enum Rows {
    Columns(Vec<List>),
    Data(List),
}

pub(super) struct Frame {
    rows: Rows,
    table: NamedRows,
    /// The column whose items give the rows their lines.
    lead: usize,
    /// The object has keys that are no columns.
    has_rest: bool,
    /// A place in the text, and its line.
    last: (usize, u64),
}

impl Frame {
    /// The table in the object `whole`, which starts on `line`, if that is one.
    pub(super) fn new(
        text: &[u8],
        whole: Range<usize>,
        line: u64,
        options: &Options,
    ) -> Option<Self> {
        let object = List {
            parts: Parts::of(&whole),
            has_keys: true,
        };
        let members = Vec::from_iter(object.iter(text).take(1001));
        // A board among the members makes the object one record, whatever lists it has.
        let is_board = |(key, value): &(Range<usize>, Range<usize>)| {
            let is_named = columns::is_board_name(&plain_name(&field(text, key.clone())));
            let has_board =
                || !find_boards(&field(text, value.clone()), options.shape()).is_empty();
            let is_list =
                |list: List| !is_named || list.first_board(text, options.shape()).is_some();
            value.len() <= MAX_LINE && !List::new(text, value).is_some_and(is_list) && has_board()
        };
        let named = members
            .iter()
            .map(|(key, value)| (field(text, key.clone()), value));
        let lists = Vec::from_iter(named.filter_map(|(key, at)| Some((key, List::new(text, at)?))));
        (2..=1000).contains(&lists.len()).then_some(())?;
        (!members.iter().any(is_board)).then_some(())?;
        let list = |name| Some(&lists.iter().find(|(key, _)| key == name)?.1);
        let (names, rows, used) = match list("columns").zip(list("data")) {
            Some((names, data)) => {
                let is_row = |(_, row): (_, Range<usize>)| text[row].starts_with(b"[");
                data.iter(text).next().is_none_or(is_row).then_some(())?;
                let names = names.iter(text).map(|(_, name)| field(text, name));
                let used = 2 + usize::from(list("index").is_some());
                (
                    Vec::from_iter(names.take(1000)),
                    Rows::Data(data.clone()),
                    used,
                )
            }
            None => {
                let (names, columns): (Vec<_>, _) =
                    columns_of(lists, text, options)?.into_iter().unzip();
                let used = names.len();
                (names, Rows::Columns(columns), used)
            }
        };
        let lead = names
            .iter()
            .position(|name| columns::is_puzzle_name(&plain_name(name)));
        Some(Self {
            rows,
            lead: lead.unwrap_or(0),
            table: NamedRows::new(names.into_iter().map(String::into_bytes).collect(), options),
            has_rest: used < members.len(),
            last: (whole.start, line),
        })
    }

    pub(super) fn next(&mut self, text: &[u8]) -> Option<Result<Record, Fault>> {
        let (start, values) = match &mut self.rows {
            Rows::Columns(lists) => {
                let items = lists.iter_mut().map(|list| Some(list.next(text)?.1));
                let values: Vec<_> = items.collect::<Option<_>>()?;
                (values[self.lead].start, values)
            }
            Rows::Data(rows) => {
                let row = rows.next(text)?.1;
                (
                    row.start,
                    Parts::of(&row).iter(text).take(MAX_LINE).collect(),
                )
            }
        };
        let line_ends = memchr::memchr_iter(b'\n', &text[self.last.0..start]).count();
        self.last = (start, self.last.1 + line_ends as u64);
        if values.iter().map(Range::len).sum::<usize>() > MAX_LINE {
            return Some(Err(Fault::too_long(self.last.1)));
        }
        self.table.fields.clear();
        (values.into_iter()).for_each(|value| self.table.fields.push(field(text, value)));
        let mut record = self.table.record(self.last.1);
        record
            .iter_mut()
            .for_each(|record| record.is_nested = self.has_rest);
        Some(record)
    }
}

fn field(text: &[u8], value: Range<usize>) -> String {
    unquoted(&String::from_utf8_lossy(&text[value]))
}

/// The lists that have a row for each puzzle, unless another list holds puzzles of its own.
fn columns_of(
    mut lists: Vec<(String, List)>,
    text: &[u8],
    options: &Options,
) -> Option<Vec<(String, List)>> {
    let boards = Vec::from_iter(
        lists
            .iter()
            .map(|(_, list)| list.first_board(text, options.shape())),
    );
    let names = Vec::from_iter(lists.iter().map(|(key, _)| plain_name(key)));
    let is_aside =
        |at: usize| columns::is_answer_name(&names[at]) || columns::is_form_name(&names[at]);
    let with_boards = || (0..lists.len()).filter_map(|at| Some((at, boards[at].as_ref()?)));
    let is_named = |&at: &usize| columns::is_puzzle_name(&names[at]);
    let (lead, (place, puzzle)) = with_boards()
        .min_by_key(|&(at, (_, board))| (is_aside(at), !board.contains(&0), !is_named(&at)))?;
    let rows = &lists[lead].1;
    let keys = |list: &List| list.iter(text).map(|(key, _)| &text[key]);
    let fits = Vec::from_iter(lists.iter().map(|(_, list)| keys(list).eq(keys(rows))));
    let is_of_these_rows = |(at, (other_place, board)): (usize, &(usize, Cells))| {
        let agrees = other_place != place
            || board.completes(puzzle)
            || (is_named(&lead) && (board == puzzle || !board.contains(&0)));
        at == lead || is_aside(at) || (fits[at] && agrees)
    };
    with_boards().all(is_of_these_rows).then_some(())?;
    let is_solutions = |at: usize| columns::is_solution_name(&names[at]) && boards[at].is_some();
    (0..lists.len())
        .all(|at| fits[at] || !is_solutions(at))
        .then_some(())?;
    let mut fits = fits.into_iter();
    lists.retain(|_| fits.next() == Some(true));
    Some(lists).filter(|lists| lists.len() > 1)
}
