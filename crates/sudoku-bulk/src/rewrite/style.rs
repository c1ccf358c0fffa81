//! How rows become lines: as their file had them, or as the output's name asks.

use anyhow::{Result, anyhow};

use super::row::Row;
use crate::format::{Ending, needs_quotes, push_csv};

/// JSON Lines, or a table.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) is_json: bool,
    is_markdown: bool,
    pub(crate) delimiter: u8,
}

impl Style {
    /// There is none if the name promises something other than lines. A table keeps its delimiter
    /// unless the name promises another, or it `gets_header`, under which few are read.
    pub(crate) fn new(row: &Row<'_>, ending: &Ending, gets_header: bool) -> Option<Self> {
        let own = (row.layout.filter(|layout| layout.width > 1))
            .map(|layout| layout.delimiter)
            .filter(|own| !gets_header || b"\t;|".contains(own));
        let (is_json, delimiter) = match ending.extension.as_str() {
            "jsonl" | "ndjson" => (true, b','),
            "tsv" => (false, b'\t'),
            "csv" => (false, own.filter(|&own| own == b';').unwrap_or(b',')),
            _ if ending.promises_a_format => return None,
            _ => (row.is_json(), own.unwrap_or(b',')),
        };
        Some(Self {
            is_json,
            is_markdown: row.is_markdown && delimiter == b'|',
            delimiter,
        })
    }

    /// Appends a line, for each of whose named `fields` `push_value` appends the value.
    pub(crate) fn push_row<T>(
        &self,
        fields: impl Iterator<Item = (impl AsRef<[u8]>, T)>,
        out: &mut Vec<u8>,
        mut push_value: impl FnMut(T, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        for (index, (name, value)) in fields.enumerate() {
            self.start_field(index, name.as_ref(), out)?;
            push_value(value, out)?;
        }
        self.end_row(out);
        Ok(())
    }

    /// Appends a table's names. JSON has them in every row instead.
    pub(crate) fn push_header(&self, names: &[impl AsRef<[u8]>], out: &mut Vec<u8>) -> Result<()> {
        if !self.is_json {
            let fields = names.iter().map(|name| (name, name.as_ref()));
            self.push_row(fields, out, |name, out| self.push_text(name, out))?;
        }
        if self.is_markdown {
            out.extend(format!("{}|\n", "|---".repeat(names.len())).bytes());
        }
        Ok(())
    }

    /// Appends all that stands before the value of a row's field number `index`.
    pub(crate) fn start_field(&self, index: usize, name: &[u8], out: &mut Vec<u8>) -> Result<()> {
        if index > 0 || self.is_markdown {
            out.push(self.delimiter);
        }
        if self.is_json {
            out.extend((index == 0).then_some(b'{'));
            self.push_text(name, out)?;
            out.push(b':');
        }
        Ok(())
    }

    pub(crate) fn end_row(&self, out: &mut Vec<u8>) {
        out.extend(self.is_json.then_some(b'}'));
        out.extend(self.is_markdown.then_some(b'|'));
        out.push(b'\n');
    }

    /// Whether a table has this field in quotes.
    pub(crate) fn needs_quotes(&self, field: &[u8]) -> bool {
        !self.is_json && needs_quotes(field, self.delimiter)
    }

    /// In a table, bytes that are text in no encoding, such as an image's, become hexadecimal.
    pub(crate) fn push_text(&self, text: &[u8], out: &mut Vec<u8>) -> Result<()> {
        if self.is_json {
            serde_json::to_writer(out, utf8(text)?)?;
        } else if text.iter().any(|&byte| byte < b'\t') && str::from_utf8(text).is_err() {
            let hexadecimal = |byte| format!("{byte:02x}").into_bytes();
            out.extend(text.iter().flat_map(hexadecimal));
        } else {
            push_csv(text, self.delimiter, out);
        }
        Ok(())
    }
}

pub(crate) fn utf8(text: &[u8]) -> Result<&str> {
    str::from_utf8(text).map_err(|_| anyhow!("a field is not UTF-8, so only CSV can hold it"))
}
