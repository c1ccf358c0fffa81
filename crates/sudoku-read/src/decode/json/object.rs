//! A JSON object as a row.

use super::kinds::is_piece;
use super::scan::{Part, parts, unquoted};
use crate::decode::row::{Names, Purpose, Row};
use crate::fields::Fields;

/// Objects deeper within a row than this stay whole.
const MAX_LEVELS: usize = 3;

/// Adds a value as a field. With `as_cells`, a plain array of a board's digits needs no parsing later.
pub(super) fn push_value(json: &[u8], as_cells: bool, fields: &mut Fields) {
    let mut cells = [0; crate::board::Shape::MAX_CELLS];
    match (as_cells && json[0] == b'[')
        .then(|| digits(json, &mut cells, fields))
        .flatten()
    {
        Some(count) => fields.push_cells(cells[..count].iter().copied()),
        None => fields.push(unquoted(json)),
    }
}

/// Reads one digit for each cell, flat or in rows. `Shape::board` is its plain twin.
fn digits(json: &[u8], cells: &mut [u8], fields: &Fields) -> Option<usize> {
    let (side, all) = (fields.shape.side(), fields.shape.cells());
    let (mut count, mut opened, mut follows_digit) = (0, 0, false);
    for &byte in json {
        match byte {
            b'0'..=b'9' if !follows_digit && count < all => {
                cells[count] = byte - b'0';
                count += 1;
            }
            b'[' if count == opened.max(1usize).saturating_sub(1) * side => opened += 1,
            b']' if opened == 1 || count == (opened - 1) * side => {}
            b',' | b' ' | b'\n' | b'\r' | b'\t' => {}
            _ => return None,
        }
        follows_digit = byte.is_ascii_digit();
    }
    (count == all && fields.shape.allows(&cells[..all])).then_some(all)
}

/// The names of the last object, which the next one probably shares.
#[derive(Default)]
pub(super) struct Keys {
    names: Names,
    spelled: Vec<u8>,
    ends: Vec<usize>,
    /// The same of the object under way.
    next: (Vec<u8>, Vec<usize>),
}

impl Keys {
    /// Adds the members to an empty row. Returns whether they have the names of the last row.
    pub(super) fn fill(
        &mut self,
        text: &[u8],
        members: &[Part],
        row: &mut Row,
        purpose: &Purpose,
    ) -> bool {
        self.next.0.clear();
        self.next.1.clear();
        (members.iter()).for_each(|part| self.add(text, part, &[], 0, &mut row.fields, purpose));
        (&self.spelled, &self.ends) == (&self.next.0, &self.next.1) && !self.ends.is_empty()
    }

    fn add(
        &mut self,
        text: &[u8],
        part: &Part,
        outer: &[u8],
        level: usize,
        fields: &mut Fields,
        purpose: &Purpose,
    ) {
        let (json, key) = (&text[part.value.clone()], unquoted(&text[part.key.clone()]));
        self.push_name(&[outer, &key]);
        push_value(json, true, fields);
        if json[0] != b'{' || level == MAX_LEVELS {
            return;
        }
        // A key for each clue, row or cell makes a board, and a message is one text.
        let shape = purpose.shape;
        let inner = Vec::from_iter(parts(text, part.value.start).take(100));
        let is_wide = inner.len() > shape.cells() / 5
            && inner.iter().all(|part| part.value.len() < shape.cells());
        if !is_wide
            && !is_piece(text, part.value.start)
            && (inner.len() != shape.side() || shape.board(json).is_none())
        {
            let outer = [outer, &key, b"."].concat();
            (inner.iter())
                .for_each(|part| self.add(text, part, &outer, level + 1, fields, purpose));
        }
    }

    pub(super) fn push_name(&mut self, pieces: &[&[u8]]) {
        pieces
            .iter()
            .for_each(|piece| self.next.0.extend_from_slice(piece));
        self.next.1.push(self.next.0.len());
    }

    /// Gives the row the names that were added.
    pub(super) fn name(&mut self, row: &mut Row) {
        if (&self.spelled, &self.ends) != (&self.next.0, &self.next.1) {
            (self.spelled, self.ends) = self.next.clone();
            let starts = [0].into_iter().chain(self.ends.iter().copied());
            self.names = (starts.zip(&self.ends))
                .map(|(start, &end)| self.spelled[start..end].to_vec())
                .collect();
        }
        row.name(&self.names);
    }
}
