//! A table written as one object: a list for each column, as pandas' `to_json` and a dict of lists
//! have it, or `columns` and `data`. No row is whole before the last column, so the object is held.

use std::sync::Arc;

use super::kinds::{List, is_list, name};
use super::object::push_value;
use crate::decode::purpose::Purpose;
use crate::literal::{Cursor, Dialect, Literal, Stop, unquoted};
use crate::names;
use crate::row::{Form, Names, Row};
use crate::text::span;

const MAX_COLUMNS: usize = 1000;
const UNMATCHED: &str = "the list of solutions can't be matched with the puzzles, since they differ \
    in length or in their keys; write one object for each row";

type Member<'a> = (Literal<'a>, Literal<'a>);

pub(super) struct Frame {
    names: Arc<Names>,
    /// A place in each column, or in `data` alone.
    lists: Vec<Cursor>,
    /// The column whose items give the rows their lines. `data` has none.
    lead: Option<usize>,
    /// The object has keys that are no columns.
    has_rest: bool,
    /// A place in the text, and how many lines come before it.
    last: (usize, u64),
    /// Where the object ends.
    pub(super) end: usize,
}

impl Frame {
    /// The table in a whole object within `text`, if that is one.
    pub(super) fn new(
        text: &[u8],
        object: Literal,
        purpose: &Purpose,
    ) -> Result<Option<Self>, Stop> {
        let mut all = Vec::from_iter(object.parts().take(MAX_COLUMNS));
        // The solutions may be kept apart, in an object of their own.
        let inner = all
            .iter()
            .filter(|it| it.1.is_object())
            .flat_map(|it| it.1.parts().take(16));
        let is_apart = |(key, value): &Member| {
            names::is_solution(&name(*key)) && is_list(*value, purpose.size)
        };
        all.append(&mut inner.filter(is_apart).collect());
        let list = |key| object.member(key).filter(|value| value.is_list());
        let data = list("data").filter(|data| data.items().take(1).all(Literal::is_list));
        let (names, lists, lead, used) = if let Some((names, data)) = list("columns").zip(data) {
            let names = Vec::from_iter(names.items().take(MAX_COLUMNS));
            (
                names,
                vec![data],
                None,
                2 + usize::from(list("index").is_some()),
            )
        } else if let Some((columns, lead)) = columns_of(&all, purpose)? {
            let (names, lists) = columns.iter().copied().unzip();
            (names, lists, Some(lead), columns.len())
        } else {
            return Ok(None);
        };
        let start = |value: Literal| span(text, value.0).start;
        let names = names.iter().map(|name| unquoted(name.0).into());
        Ok(Some(Self {
            names: Names::new(names.collect(), Vec::new()),
            lists: Vec::from_iter(
                lists
                    .iter()
                    .map(|&it| Cursor::new(text, start(it), Dialect::Json)),
            ),
            lead,
            has_rest: used < all.len(),
            last: (0, 0),
            end: span(text, object.0).end,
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
        let items = self
            .lists
            .iter_mut()
            .map(|it| Some(it.next(text, 1).ok()??.1));
        let spans: Vec<_> = items.collect::<Option<_>>()?;
        let start = spans[self.lead.unwrap_or(0)].start;
        let lines = memchr::memchr_iter(b'\n', &text[self.last.0..start]).count();
        self.last = (start, self.last.1 + lines as u64);
        row.start(Form::Cut, line + self.last.1);
        row.name(&self.names);
        row.is_nested = self.has_rest;
        let mut push = |value: Literal| match purpose.wants_source {
            true => row.push(unquoted(value.0)),
            false => push_value(value.0, row),
        };
        for value in spans
            .into_iter()
            .map(|span| Literal(&text[span], Dialect::Json))
        {
            match self.lead {
                Some(_) => push(value),
                None => value.items().take(MAX_COLUMNS + 1).for_each(&mut push),
            }
        }
        Some(())
    }
}

/// The lists that have a row for each puzzle, and the puzzles' place among them. There are none if
/// another list holds puzzles of its own.
fn columns_of<'a>(
    all: &[Member<'a>],
    purpose: &Purpose,
) -> Result<Option<(Vec<Member<'a>>, usize)>, Stop> {
    let with_boards = |(at, it): (usize, &Member)| Some((at, List::new(it.0, it.1, purpose.size)?));
    let boards = Vec::from_iter(all.iter().enumerate().filter_map(with_boards));
    let is_aside = |list: &List| !names::may_ask(&list.name);
    let merit = |(_, it): &&(_, List)| {
        (
            is_aside(it),
            it.first.is_full(),
            !names::is_puzzle(&it.name),
        )
    };
    let Some((lead_at, lead)) = boards.iter().min_by_key(merit) else {
        return Ok(None);
    };
    let solutions = || boards.iter().filter(|it| names::is_solution(&it.1.name));
    let keys = |at: usize| all[at].1.parts().map(|(key, _)| key.0);
    // Records have their own solutions, unless those are listed beside them.
    let may_be_column =
        !lead.has_objects || lead.is_column_of_wholes() || solutions().next().is_some();
    let columns =
        Vec::from_iter((0..all.len()).filter(|&at| may_be_column && keys(at).eq(keys(*lead_at))));
    if purpose.wants_more
        && purpose.wanted.is_none()
        && solutions().any(|it| !columns.contains(&it.0))
    {
        return Err(Stop::Refused(UNMATCHED));
    }
    let is_of_these_rows = |(at, list): &(usize, List)| {
        let is_named = names::is_puzzle(&lead.name);
        let is_solved = list.first.is_full() && (is_named || !lead.first.is_full());
        let is_beside = list.is_column_of_wholes()
            || lead.is_column_of_wholes()
            || (list.has_wholes() && !lead.has_wholes())
            || list.at != lead.at
            || is_solved
            || (is_named && list.first == lead.first);
        at == lead_at || is_aside(list) || (columns.contains(at) && is_beside)
    };
    let is_table = columns.len() > 1 && boards.iter().all(is_of_these_rows);
    let lead = columns.iter().position(|at| at == lead_at && is_table);
    Ok(lead.map(|lead| (columns.iter().map(|&at| all[at]).collect(), lead)))
}
