//! Formats with a row to a line: CSV, bare boards, JSON Lines and chats.
//!
//! Numbers and boards never need quotes or escapes, so they bypass the libraries' writers, which
//! would take longer over a grid than making the grid does.

use std::ops::Range;

use anyhow::Result;
use serde::Serialize;
use sudoku_dataset::{Type, Values};

use super::digits::{push_board, push_cells, push_integer, push_tenths};
use super::encoder::Encoder;
use super::table::{Field, Table};

/// A column, with all that is the same for every row settled beforehand.
enum Written<'a> {
    Integers(&'a [u64]),
    Tenths(&'a [Option<u8>]),
    Boards(&'a [[u8; 81]]),
    Cells(&'a [[u8; 81]]),
    Texts(&'a [String]),
}

fn as_written<'a>(columns: &'a [Values], fields: &[Field]) -> Vec<Written<'a>> {
    let written = |(values, field): (&'a Values, &Field)| match (values, field.stored_as) {
        (Values::Integers(numbers), _) => Written::Integers(numbers),
        (Values::Tenths(numbers), _) => Written::Tenths(numbers),
        (Values::Boards(all), Type::Cells(_)) => Written::Cells(all.as_chunks().0),
        (Values::Boards(all), _) => Written::Boards(all.as_chunks().0),
        (Values::Texts(texts), _) => Written::Texts(texts),
    };
    columns.iter().zip(fields).map(written).collect()
}

/// The csv crate's default dialect.
pub(super) struct Csv {
    table: Table,
    dialect: csv_core::Writer,
}

impl Csv {
    pub(super) fn new(table: Table) -> Self {
        let dialect = csv_core::Writer::new();
        Self { table, dialect }
    }

    /// One board a line, as solvers read.
    pub(super) fn bare(mut table: Table) -> Result<Self> {
        table.check_one_board("txt", "csv")?;
        (table.fields[0].stored_as, table.header) = (Type::Board, false);
        Ok(Self::new(table))
    }

    fn push_text(&self, out: &mut Vec<u8>, text: &[u8]) {
        if !self.dialect.should_quote(text) {
            return out.extend_from_slice(text);
        }
        let start = out.len() + 1;
        out.resize(start + 2 * text.len() + 1, b'"');
        let (_, _, length) = csv_core::quote(text, &mut out[start..], b'"', b'"', true);
        out.truncate(start + length + 1);
    }
}

impl Encoder for Csv {
    fn heads(&self, _rows: u64) -> Result<Vec<Vec<u8>>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        if self.table.header {
            writer.write_record(self.table.fields.iter().flat_map(Field::flat_names))?;
        }
        Ok(vec![writer.into_inner()?])
    }

    fn encode(&self, columns: &[Values], rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        let (out, Table { fields, blank, .. }) = (&mut buffers[0], &self.table);
        let columns = as_written(columns, fields);
        for row in 0..rows.count() {
            let line_start = out.len();
            for column in &columns {
                match column {
                    Written::Integers(numbers) => push_integer(out, numbers[row]),
                    Written::Cells(all) => push_cells(out, &all[row]),
                    Written::Boards(all) => push_board(out, &all[row], *blank),
                    Written::Tenths(numbers) => push_tenths(out, numbers[row], b""),
                    Written::Texts(texts) => self.push_text(out, texts[row].as_bytes()),
                }
                out.push(b',');
            }
            out.pop();
            if out.len() == line_start {
                // Readers would skip an empty line.
                out.extend_from_slice(b"\"\"");
            }
            out.push(b'\n');
        }
    }
}

/// An object a line, with a key for each column.
pub(super) struct Jsonl(pub(super) Table);

impl Encoder for Jsonl {
    fn encode(&self, columns: &[Values], rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        let (out, Table { fields, blank, .. }) = (&mut buffers[0], &self.0);
        let keys = Vec::from_iter(fields.iter().map(|field| format!("\"{}\":", field.name)));
        let columns = as_written(columns, fields);
        for row in 0..rows.count() {
            out.push(b'{');
            for (column, key) in columns.iter().zip(&keys) {
                out.extend_from_slice(key.as_bytes());
                match column {
                    Written::Integers(numbers) => push_integer(out, numbers[row]),
                    Written::Tenths(numbers) => push_tenths(out, numbers[row], b"null"),
                    Written::Cells(all) => {
                        out.push(b'[');
                        push_cells(out, &all[row]);
                        out.push(b']');
                    }
                    Written::Boards(all) => {
                        out.push(b'"');
                        push_board(out, &all[row], *blank);
                        out.push(b'"');
                    }
                    Written::Texts(texts) => serde_json::to_writer(&mut *out, &texts[row])
                        .expect("a vector takes any text"),
                }
                out.push(b',');
            }
            out.pop();
            out.extend_from_slice(b"}\n");
        }
    }
}

/// A conversation a line, with a message for each column.
pub(super) struct Messages(pub(super) Table);

#[derive(Serialize)]
struct Conversation<'a> {
    messages: Vec<Message<'a>>,
}

#[derive(Serialize)]
struct Message<'a> {
    role: &'a str,
    content: &'a str,
}

impl Encoder for Messages {
    fn encode(&self, columns: &[Values], rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        for row in 0..rows.count() {
            let messages = columns.iter().zip(&self.0.fields).map(|(values, field)| {
                let Values::Texts(texts) = values else {
                    unreachable!("a chat's columns are texts");
                };
                let (role, content) = (field.name, &texts[row]);
                Message { role, content }
            });
            let messages = messages.collect();
            serde_json::to_writer(&mut buffers[0], &Conversation { messages })
                .expect("a vector takes any text");
            buffers[0].push(b'\n');
        }
    }
}
