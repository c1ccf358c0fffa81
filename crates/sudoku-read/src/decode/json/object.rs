//! A JSON object as a row.

use std::sync::Arc;

use super::kinds::is_piece;
use crate::fpuzzles::is_fpuzzle;
use crate::grammar::bare;
use crate::literal::{Dialect, Literal, unquoted};
use crate::row::{Names, Row};

/// Objects deeper within a row than this stay whole.
const MAX_LEVELS: usize = 3;

/// Adds a value as a field. A plain array of a board's digits needs no parsing later.
pub(super) fn push_value(json: &[u8], row: &mut Row) {
    match json
        .starts_with(b"[")
        .then(|| bare::list_of_digits(json, row.size))
    {
        Some(Some(cells)) => row.push_cells(&cells),
        _ => row.push(unquoted(json)),
    }
}

/// The names of the last object, which the next one probably shares.
#[derive(Clone, Default)]
pub(super) struct Keys {
    names: Arc<Names>,
    /// Its keys as JSON spells them, a line each, and those of the object under way.
    last: Vec<u8>,
    next: Vec<u8>,
}

impl Keys {
    /// Makes members a row's fields. Returns whether they have the names of the last row.
    pub(super) fn fill<'a>(
        &mut self,
        members: impl Iterator<Item = [&'a [u8]; 2]>,
        row: &mut Row,
    ) -> bool {
        self.next.clear();
        row.clear();
        members.for_each(|[key, json]| self.add(b"\"", key, json, 0, row));
        self.next == self.last && !self.last.is_empty()
    }

    /// `outer` is the start of the name, with its opening quote.
    pub(super) fn add(
        &mut self,
        outer: &[u8],
        key: &[u8],
        json: &[u8],
        level: usize,
        row: &mut Row,
    ) {
        [outer, &key[1..], b"\n"]
            .iter()
            .for_each(|it| self.next.extend_from_slice(it));
        push_value(json, row);
        let (value, size) = (Literal(json, Dialect::Json), row.size);
        if !value.is_object() || level == MAX_LEVELS || is_fpuzzle(json) {
            return;
        }
        // A key for each clue, row or cell makes a board, and a message is one text.
        let inner = Vec::from_iter(value.parts().take(100));
        let is_wide =
            inner.len() > size.cells() / 5 && inner.iter().all(|it| it.1.0.len() < size.cells());
        let has_rows = inner.len() == size.side() && bare::board(json, size).is_some();
        if !is_wide && !has_rows && !is_piece(value) {
            let outer = [outer, &key[1..key.len() - 1], b"."].concat();
            (inner.iter()).for_each(|(key, json)| self.add(&outer, key.0, json.0, level + 1, row));
        }
    }

    /// Gives the row the names that were added.
    pub(super) fn name(&mut self, row: &mut Row) {
        if self.next != self.last {
            self.last.clone_from(&self.next);
            let keys = self.last.split(|&byte| byte == b'\n').take(row.len());
            self.names = Names::new(keys.map(|key| unquoted(key).into()).collect(), Vec::new());
        }
        row.name(&self.names);
    }
}
