//! Formats with a row to a line: CSV, bare boards, JSON Lines and chats.
//!
//! Numbers and boards never need quotes or escapes, so they bypass the libraries' writers, which
//! would take longer over a grid than making the grid does.

use anyhow::Result;

use super::digits::{push_integer, push_tenths};
use super::even;
use super::table::{Field, Table};
use crate::drawing::{push_marks, push_numbers};
use crate::values::{Type, Values};

/// CSV in the csv crate's default dialect, or an object a line with a key for each column.
pub struct Lines {
    table: Table,
    is_csv: bool,
    /// What stands before each value, and after the last.
    gaps: Vec<String>,
    /// [Those](Table::row_bytes) of the table as it was given.
    pub row_bytes: u64,
}

impl Lines {
    fn new(table: Table, is_csv: bool, gaps: Vec<String>) -> Self {
        Self {
            row_bytes: table.row_bytes(),
            table,
            is_csv,
            gaps,
        }
    }

    pub fn csv(table: Table) -> Self {
        let mut gaps = vec![",".to_owned(); table.fields.len()];
        gaps[0].clear();
        gaps.push("\n".to_owned());
        Self::new(table, true, gaps)
    }

    /// One board a line, as solvers read.
    pub fn bare(table: Table) -> Result<Self> {
        let side = table.one_board("txt", "csv")?;
        // Blocks are sized by the column as it was asked for.
        let mut lines = Self::csv(table);
        (lines.table.fields[0].stored_as, lines.table.header) = (Type::Board(side), false);
        Ok(lines)
    }

    pub fn json(table: Table) -> Self {
        let (mut gaps, mut before) = (Vec::new(), "{".to_owned());
        for fields in table.objects() {
            let object = fields[0].object();
            before.extend(object.map(|name| format!("\"{name}\":{{")));
            for field in fields {
                let (open, close) = match field.stored_as {
                    Type::Board(_) => ("\"", "\""),
                    Type::Cells(..) => ("[", "]"),
                    _ => ("", ""),
                };
                gaps.push(format!("{before}\"{}\":{open}", field.own_name()));
                before = format!("{close},");
            }
            if object.is_some() {
                before = before.replace(',', "},");
            }
        }
        gaps.push(before.replace(',', "}\n"));
        Self::new(table, false, gaps)
    }

    /// A conversation a line, in which the first two columns are messages from the roles that name
    /// them. Any others are texts that stand beside it.
    pub fn chat(table: Table, system: Option<&str>) -> Self {
        let (mut gaps, mut before) = (Vec::new(), r#"{"messages":["#.to_owned());
        let system = system.map(serde_json::Value::from);
        before.extend(system.map(|text| format!(r#"{{"role":"system","content":{text}}},"#)));
        let (messages, others) = table.fields.split_at(2);
        for Field { name, .. } in messages {
            gaps.push(format!(r#"{before}{{"role":"{name}","content":"#));
            before = "},".to_owned();
        }
        before = "}]".to_owned();
        for Field { name, .. } in others {
            gaps.push(format!(r#"{},"{name}":"#, std::mem::take(&mut before)));
        }
        gaps.push(before + "}\n");
        Self::new(table, false, gaps)
    }

    /// What stands before the first row.
    pub fn header(&self) -> String {
        let names = Vec::from_iter(self.table.fields.iter().flat_map(Field::flat_names));
        match self.table.header && self.is_csv {
            true => names.join(",") + "\n",
            false => String::new(),
        }
    }

    /// Appends a line for each of the columns' `rows`.
    pub fn push(&self, columns: &[Values<'_>], rows: usize, out: &mut Vec<u8>) {
        if rows > 1 && even::applies(columns, &self.table) {
            let (start, mut ends) = (out.len(), Vec::new());
            self.push_line(columns, 0, out, |end| ends.push(end));
            return even::complete(columns, rows, self.table.blank, (start, &ends), out);
        }
        (0..rows).for_each(|row| self.push_line(columns, row, out, drop));
    }

    /// Tells `note_end` where each value ends.
    #[inline(always)]
    fn push_line(
        &self,
        columns: &[Values<'_>],
        row: usize,
        out: &mut Vec<u8>,
        mut note_end: impl FnMut(usize),
    ) {
        let (start, missing) = (out.len(), if self.is_csv { "" } else { "null" });
        for ((values, field), gap) in columns.iter().zip(&self.table.fields).zip(&self.gaps) {
            push_gap(gap, out);
            match (values, field.stored_as) {
                (Values::Integers(numbers), _) => push_integer(out, numbers[row]),
                (Values::Tenths(numbers), _) => push_tenths(out, numbers[row], missing.as_bytes()),
                (Values::Boards(all), Type::Cells(..)) => push_numbers(all.get(row), out),
                (Values::Boards(all), _) => push_marks(all.get(row), self.table.blank, out),
                (Values::Texts(texts), _) => self.push_text(&texts[row], out),
                (Values::Messages(roles, texts), _) if self.is_csv => {
                    let mut json = Vec::new();
                    push_messages(roles, &texts[row * roles.len()..], &mut json);
                    push_csv(&json, b',', out);
                }
                (Values::Messages(roles, texts), _) => {
                    push_messages(roles, &texts[row * roles.len()..], out);
                }
            }
            note_end(out.len());
        }
        if out.len() == start {
            // Readers would skip an empty line.
            out.extend_from_slice(b"\"\"");
        }
        push_gap(&self.gaps[columns.len()], out);
    }

    fn push_text(&self, text: &str, out: &mut Vec<u8>) {
        match self.is_csv {
            true => push_csv(text.as_bytes(), b',', out),
            false => push_json(text, out),
        }
    }
}

/// Appends a JSON list with a message from each role, which says the next of the texts.
pub fn push_messages(roles: &[&str], texts: &[String], out: &mut Vec<u8>) {
    let mut before = "[";
    for (role, text) in roles.iter().zip(texts) {
        for part in [before, r#"{"role":""#, role, r#"","content":"#] {
            out.extend_from_slice(part.as_bytes());
        }
        push_json(text, out);
        before = "},";
    }
    out.extend_from_slice(b"}]");
}

/// Appends a JSON string. Our own texts need only their line breaks escaped.
fn push_json(text: &str, out: &mut Vec<u8>) {
    let is_special = |it: u8| (it < b' ') & (it != b'\n') | (it == b'"') | (it == b'\\');
    if text.bytes().fold(false, |any, it| any | is_special(it)) {
        return serde_json::to_writer(out, text).expect("a vector takes any text");
    }
    for (number, line) in text.split('\n').enumerate() {
        out.extend_from_slice(if number == 0 { b"\"" } else { b"\\n" });
        out.extend_from_slice(line.as_bytes());
    }
    out.push(b'"');
}

pub fn needs_quotes(field: &[u8], delimiter: u8) -> bool {
    // Without an early exit, this looks at a vector at a time.
    let is_special = |it: u8| (it == delimiter) | (it == b'"') | (it == b'\n') | (it == b'\r');
    field.iter().fold(false, |any, &it| any | is_special(it))
}

/// Appends a field, in quotes if it needs them.
pub fn push_csv(text: &[u8], delimiter: u8, out: &mut Vec<u8>) {
    if !needs_quotes(text, delimiter) {
        return out.extend_from_slice(text);
    }
    let start = out.len() + 1;
    out.resize(start + 2 * text.len() + 1, b'"');
    let (_, _, length) = csv_core::quote(text, &mut out[start..], b'"', b'"', true);
    out.truncate(start + length + 1);
}

#[inline(always)]
fn push_gap(gap: &str, out: &mut Vec<u8>) {
    match gap.as_bytes() {
        [] => {}
        [byte] => out.push(*byte),
        longer => out.extend_from_slice(longer),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_json_string_is_what_serde_json_writes() {
        let texts = ('\0'..='\u{100}').map(|it| format!("{it}a\n\n≠{it}"));
        for text in texts.chain([String::new()]) {
            let mut written = Vec::new();
            super::push_json(&text, &mut written);
            assert_eq!(written, serde_json::to_vec(&text).unwrap(), "{text:?}");
        }
    }
}
