//! A record as named fields, be it a bare board, a table's row or a JSON object.

use std::borrow::Cow;
use std::{fmt, iter};

use anyhow::Result;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use sudoku_dataset::push_marks;
use sudoku_read::{Cells, FieldSpan, Layout, Record, Source};

pub(crate) struct Field<'a> {
    /// Empty in a table without a header.
    pub(crate) name: Cow<'a, [u8]>,
    /// A table's field without its quotes, or a JSON value as it was written.
    pub(crate) value: Cow<'a, [u8]>,
}

pub(crate) struct Row<'a> {
    pub(crate) record: &'a Record,
    pub(crate) fields: Vec<Field<'a>>,
    /// That of its table, if it is in one.
    pub(crate) layout: Option<&'a Layout>,
    /// A Markdown table's padding and outer bars are no part of its fields.
    pub(super) is_markdown: bool,
    outer_bars: usize,
}

impl<'a> Row<'a> {
    pub(crate) fn of(record: &'a Record) -> Result<Self> {
        let fields = match &record.source {
            Some(Source::Fields { layout, fields, .. }) => {
                return Ok(Self::in_table(record, layout, fields));
            }
            Some(Source::Json { object, .. }) => {
                let field = |(key, json): (String, &'a RawValue)| Field {
                    name: key.into_bytes().into(),
                    value: json.get().as_bytes().into(),
                };
                members(object)?.into_iter().map(field).collect()
            }
            None => {
                let mut marks = Vec::with_capacity(record.puzzle.len());
                push_marks(&record.puzzle, b'.', &mut marks);
                let (name, value) = (board_name(record).as_bytes().into(), marks.into());
                vec![Field { name, value }]
            }
        };
        Ok(Self {
            record,
            fields,
            layout: None,
            is_markdown: false,
            outer_bars: 0,
        })
    }

    fn in_table(record: &'a Record, layout: &'a Layout, values: &'a [Vec<u8>]) -> Self {
        let header = layout.header.as_deref().unwrap_or_default();
        let is_blank = |name: &[u8]| name.trim_ascii().is_empty();
        let (has_outer_bars, is_padded) = match (layout.delimiter, header) {
            (b'|', [first, .., last]) => (is_blank(first) && is_blank(last), first.ends_with(b" ")),
            _ => (false, false),
        };
        let (is_markdown, outer_bars) = (has_outer_bars || is_padded, has_outer_bars.into());
        let text = |texts: &'a [Vec<u8>], index: usize| match texts.get(index) {
            Some(text) if is_markdown => text.trim_ascii(),
            text => text.map_or(&[][..], Vec::as_slice),
        };
        let field = |index| Field {
            name: text(header, index).into(),
            value: text(values, index).into(),
        };
        Self {
            record,
            fields: (outer_bars..layout.width - outer_bars).map(field).collect(),
            layout: Some(layout),
            is_markdown,
            outer_bars,
        }
    }

    pub(crate) fn is_json(&self) -> bool {
        matches!(self.record.source, Some(Source::Json { .. }))
    }

    /// Each field's name or, without a header, one for what it holds.
    pub(crate) fn names(&self) -> impl Iterator<Item = Cow<'_, [u8]>> {
        (0..self.fields.len()).map(|index| match self.layout {
            Some(layout) if layout.header.is_none() => self.made_up_name(layout, index).into(),
            _ => Cow::from(&*self.fields[index].name),
        })
    }

    fn made_up_name(&self, layout: &Layout, index: usize) -> Vec<u8> {
        let side = self.record.puzzle.len().isqrt();
        let in_board = |name: &str, span| match span {
            FieldSpan::Field(field) => (field == index).then(|| name.to_owned()),
            FieldSpan::Cells(first) => {
                let cell = index.checked_sub(first).filter(|&it| it < side * side)?;
                Some(format!("{name}_r{}c{}", cell / side + 1, cell % side + 1))
            }
        };
        let name = in_board(board_name(self.record), layout.puzzle)
            .or_else(|| in_board("solution", layout.solution?))
            .unwrap_or_else(|| format!("column_{}", index + 1));
        name.into()
    }

    /// The boards that the reader found, each with its place among the fields. The puzzle is first.
    pub(crate) fn boards(&self) -> Vec<(FieldSpan, &'a Cells)> {
        let (puzzle, solution) = (&self.record.puzzle, self.record.solution.as_ref());
        match &self.record.source {
            None => vec![(FieldSpan::Field(0), puzzle)],
            Some(Source::Fields {
                layout,
                other_boards,
                ..
            }) => {
                let without_bar = |span| match span {
                    FieldSpan::Field(at) => FieldSpan::Field(at.saturating_sub(self.outer_bars)),
                    FieldSpan::Cells(at) => FieldSpan::Cells(at.saturating_sub(self.outer_bars)),
                };
                let others = other_boards.iter().map(|(span, board)| (*span, board));
                let own = iter::once((layout.puzzle, puzzle)).chain(layout.solution.zip(solution));
                Vec::from_iter(own.chain(others).map(|(at, it)| (without_bar(at), it)))
            }
            Some(Source::Json {
                puzzle_key,
                solution_key,
                other_boards,
                ..
            }) => {
                let under_key = |(key, board): (&'a String, &'a Cells)| {
                    let has_key = move |&at: &usize| self.fields[at].name == key.as_bytes();
                    let places = (0..self.fields.len()).filter(has_key);
                    places.map(move |at| (FieldSpan::Field(at), board))
                };
                let others = other_boards.iter().map(|(key, board)| (key, board));
                let solution = solution_key.as_ref().zip(solution);
                let own = iter::once((puzzle_key, puzzle)).chain(solution);
                own.chain(others).flat_map(under_key).collect()
            }
        }
    }
}

fn board_name(record: &Record) -> &'static str {
    match record.puzzle.contains(&0) {
        true => "puzzle",
        false => "grid",
    }
}

/// An object's members in their order and with their own text, so that long numbers stay whole.
pub(crate) fn members(object: &str) -> serde_json::Result<Vec<(String, &RawValue)>> {
    serde_json::Deserializer::from_str(object).deserialize_map(Members)
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
