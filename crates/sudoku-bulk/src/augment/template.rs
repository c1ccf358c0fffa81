//! A record as a line with places for its boards.

use std::fmt;

use anyhow::Result;
use csv_core::WriterBuilder;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use sudoku_core::{Puzzle, Transform};
use sudoku_read::{FieldSpan, Layout, Record, Source};

use super::boards::{first_field, to_transform};
use super::output_name::OutputName;
use super::spelling::{Spelling, write_cell};

const GROUP: &str = "group";

/// How a board is written.
enum Slot<'a> {
    Whole(Spelling<'a>),
    /// 81 fields: the delimiter, and the field for a blank.
    Cells(u8, Vec<u8>),
}

pub(super) struct Template<'a> {
    record: &'a Record,
    output: &'a OutputName,
    /// The line without its boards.
    text: Vec<u8>,
    /// Each board, by its place in `text`.
    boards: Vec<(usize, Puzzle, Slot<'a>)>,
}

impl<'a> Template<'a> {
    /// A record that has a group stays in it. Any other gets `group`.
    pub(super) fn new(record: &'a Record, group: u64, output: &'a OutputName) -> Result<Self> {
        let mut template = Self {
            record,
            output,
            text: Vec::new(),
            boards: Vec::new(),
        };
        match &record.source {
            None => {
                template.add_board(record.puzzle.to_puzzle(), Slot::Whole(Spelling::PLAIN));
                if !output.keeps_bare() {
                    template.text.push(output.delimiter(None));
                    template.text.extend(group.to_string().bytes());
                }
            }
            Some(Source::Fields {
                layout,
                fields,
                other_boards,
            }) => {
                let others = other_boards.iter().map(|(span, board)| (*span, board));
                let boards = to_transform(record, layout.puzzle, layout.solution, others);
                template.add_fields(layout, fields, &boards, group);
            }
            Some(Source::Json {
                object,
                puzzle_key,
                solution_key,
                other_boards,
            }) => {
                let others = other_boards.iter().map(|(key, board)| (key, board));
                let boards = to_transform(record, puzzle_key, solution_key.as_ref(), others);
                template.add_object(object, &boards, group)?;
            }
        }
        template.text.push(b'\n');
        Ok(template)
    }

    pub(super) fn write(&self, transform: &Transform, out: &mut Vec<u8>) {
        let mut written = 0;
        for (at, board, kind) in &self.boards {
            out.extend_from_slice(&self.text[written..*at]);
            written = *at;
            let board = transform.apply(board);
            match kind {
                Slot::Whole(spelling) => spelling.write(&board, out),
                Slot::Cells(delimiter, blank) => {
                    for &digit in board.digits() {
                        write_cell(digit, blank, out);
                        out.push(*delimiter);
                    }
                    out.pop();
                }
            }
        }
        out.extend_from_slice(&self.text[written..]);
    }

    pub(super) fn write_header(&self, out: &mut Vec<u8>) {
        match &self.record.source {
            None if !self.output.keeps_bare() => {
                let is_full = !self.record.puzzle.contains(&0);
                let name = if is_full { "grid" } else { "puzzle" };
                let delimiter = char::from(self.output.delimiter(None));
                out.extend(format!("{name}{delimiter}{GROUP}\n").bytes());
            }
            Some(Source::Fields { layout, .. }) if layout.header.is_some() => {
                let delimiter = self.output.delimiter(Some(layout));
                let names = layout.header.iter().flatten().map(Vec::as_slice);
                for name in names.chain(layout.group.is_none().then_some(GROUP.as_bytes())) {
                    write_field(name, delimiter, out);
                    out.push(delimiter);
                }
                out.pop();
                out.push(b'\n');
            }
            _ => {}
        }
    }

    fn add_board(&mut self, board: Puzzle, kind: Slot<'a>) {
        self.boards.push((self.text.len(), board, kind));
    }

    fn add_fields(
        &mut self,
        layout: &Layout,
        fields: &'a [Vec<u8>],
        boards: &[(FieldSpan, Puzzle)],
        group: u64,
    ) {
        let delimiter = self.output.delimiter(Some(layout));
        let field = |index: usize| fields.get(index).map_or(&[][..], Vec::as_slice);
        let mut index = 0;
        while index < layout.width {
            match boards
                .iter()
                .copied()
                .find(|&(place, _)| first_field(place) == index)
            {
                Some((FieldSpan::Field(_), board)) => {
                    self.add_board_field(field(index), board, delimiter)
                }
                Some((FieldSpan::Cells(first), board)) => {
                    let mut blank = Vec::new();
                    if let Some(cell) = board.digits().iter().position(|&digit| digit == 0) {
                        write_field(field(first + cell), delimiter, &mut blank);
                    }
                    self.add_board(board, Slot::Cells(delimiter, blank));
                    index += 80;
                }
                None => write_field(field(index), delimiter, &mut self.text),
            }
            self.text.push(delimiter);
            index += 1;
        }
        match layout.group {
            Some(_) => _ = self.text.pop(),
            None => self.text.extend(group.to_string().bytes()),
        }
    }

    fn add_board_field(&mut self, field: &'a [u8], board: Puzzle, delimiter: u8) {
        let spelling = Spelling::of(field, &board).filter(|_| !field.contains(&b'"'));
        let is_quoted = spelling.is_some() && csv_writer(delimiter).should_quote(field);
        self.text.extend(is_quoted.then_some(b'"'));
        self.add_board(board, Slot::Whole(spelling.unwrap_or(Spelling::PLAIN)));
        self.text.extend(is_quoted.then_some(b'"'));
    }

    fn add_object(
        &mut self,
        object: &'a str,
        boards: &[(&String, Puzzle)],
        group: u64,
    ) -> Result<()> {
        let members = serde_json::Deserializer::from_str(object).deserialize_map(Members)?;
        self.text.push(b'{');
        for (key, value) in &members {
            serde_json::to_writer(&mut self.text, key)?;
            self.text.push(b':');
            let value = value.get().as_bytes();
            match boards.iter().copied().find(|&(wanted, _)| wanted == key) {
                None => self.text.extend_from_slice(value),
                Some((_, board)) => match Spelling::of(value, &board) {
                    Some(spelling) => self.add_board(board, Slot::Whole(spelling)),
                    None => {
                        self.text.push(b'"');
                        self.add_board(board, Slot::Whole(Spelling::PLAIN));
                        self.text.push(b'"');
                    }
                },
            }
            self.text.push(b',');
        }
        match members
            .iter()
            .any(|(key, _)| key.eq_ignore_ascii_case(GROUP))
        {
            true => _ = self.text.pop(),
            false => self.text.extend(format!("\"{GROUP}\":{group}").bytes()),
        }
        self.text.push(b'}');
        Ok(())
    }
}

fn csv_writer(delimiter: u8) -> csv_core::Writer {
    WriterBuilder::new().delimiter(delimiter).build()
}

fn write_field(field: &[u8], delimiter: u8, out: &mut Vec<u8>) {
    let (mut writer, start) = (csv_writer(delimiter), out.len());
    out.resize(start + 2 * field.len() + 3, 0);
    let (_, _, text) = writer.field(field, &mut out[start..]);
    // The closing quote comes only with a delimiter, which is the caller's to write.
    let (_, end) = writer.delimiter(&mut out[start + text..]);
    out.truncate(start + text + end - 1);
}

/// Reads an object's members in their order and with their own text, so long numbers stay whole.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
