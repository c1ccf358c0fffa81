//! The lines of a table, in the style that it had or that the output's name asks for.

use std::ops::Range;

use csv_core::WriterBuilder;
use sudoku_read::{FieldSpan, Layout, Record};

use super::output_name::OutputName;

#[derive(Clone, Copy)]
pub(crate) struct TableStyle {
    pub(crate) delimiter: u8,
    /// The table is Markdown, so its padding and any outer bars are no part of its fields.
    reads_markdown: bool,
    has_outer_bars: bool,
}

impl TableStyle {
    /// A table's own delimiter, unless it has one column or the extension promises another.
    pub(crate) fn new(layout: Option<&Layout>, output: &OutputName) -> Self {
        let own = layout
            .filter(|layout| layout.width > 1)
            .map(|layout| layout.delimiter);
        let header = layout.and_then(|layout| layout.header.as_deref());
        let is_blank = |name: &Vec<u8>| name.trim_ascii().is_empty();
        let has_bars = own == Some(b'|');
        let is_padded = matches!(header, Some([first, ..]) if first.ends_with(b" "));
        let has_outer_bars = has_bars
            && matches!(header, Some([first, .., last]) if is_blank(first) && is_blank(last));
        Self {
            delimiter: match (output.extension(), own) {
                ("tsv", _) => b'\t',
                ("csv", Some(b';')) => b';',
                ("csv", _) | (_, None) => b',',
                (_, Some(own)) => own,
            },
            reads_markdown: has_outer_bars || (has_bars && is_padded),
            has_outer_bars,
        }
    }

    /// Like [`TableStyle::new`], for a table that gets a header, under which only the usual
    /// delimiters are read.
    pub(crate) fn with_header(layout: &Layout, output: &OutputName) -> Self {
        let mut style = Self::new(Some(layout), output);
        if !b"\t;|".contains(&style.delimiter) {
            style.delimiter = b',';
        }
        style
    }

    /// The fields that hold a table's columns.
    pub(crate) fn columns(self, layout: &Layout) -> Range<usize> {
        let bars = usize::from(self.has_outer_bars);
        bars..layout.width - bars
    }

    /// One of a row's fields, which is empty if the row ends before it.
    pub(crate) fn field(self, fields: &[Vec<u8>], index: usize) -> &[u8] {
        let field = fields.get(index).map_or(&[][..], Vec::as_slice);
        if self.reads_markdown {
            field.trim_ascii()
        } else {
            field
        }
    }

    /// A column's name in the header or, without one, a name for what it holds.
    pub(crate) fn name(self, record: &Record, layout: &Layout, index: usize) -> Vec<u8> {
        if let Some(header) = &layout.header {
            return self.field(header, index).to_vec();
        }
        let boards = [
            (board_name(record), Some(layout.puzzle)),
            ("solution", layout.solution),
        ];
        let name = boards.into_iter().find_map(|(name, span)| match span? {
            FieldSpan::Field(field) => (field == index).then(|| name.to_owned()),
            FieldSpan::Cells(first) => {
                let (cells, side) = (record.puzzle.len(), record.puzzle.len().isqrt());
                let cell = index.checked_sub(first).filter(|&cell| cell < cells)?;
                Some(format!("{name}_r{}c{}", cell / side + 1, cell % side + 1))
            }
        });
        name.unwrap_or_else(|| format!("column_{}", index + 1))
            .into()
    }

    pub(crate) fn start_row(self, out: &mut Vec<u8>) {
        out.extend(self.writes_markdown().then_some(b'|'));
    }

    /// Ends a row whose every field is followed by the delimiter.
    pub(crate) fn end_row(self, out: &mut Vec<u8>) {
        out.truncate(out.len() - usize::from(!self.writes_markdown()));
        out.push(b'\n');
    }

    pub(crate) fn needs_quotes(self, text: &[u8]) -> bool {
        self.writer().should_quote(text)
    }

    /// Appends a field and the delimiter. Bytes that are text in no encoding, such as an image's,
    /// are written in hexadecimal.
    pub(crate) fn push_field(self, field: &[u8], out: &mut Vec<u8>) {
        if field.iter().any(|&byte| byte < b'\t') && str::from_utf8(field).is_err() {
            out.extend(
                field
                    .iter()
                    .flat_map(|byte| format!("{byte:02x}").into_bytes()),
            );
            return out.push(self.delimiter);
        }
        let (mut writer, start) = (self.writer(), out.len());
        out.resize(start + 2 * field.len() + 3, 0);
        let (_, _, text) = writer.field(field, &mut out[start..]);
        let (_, end) = writer.delimiter(&mut out[start + text..]);
        out.truncate(start + text + end);
    }

    pub(crate) fn push_header(self, names: impl Iterator<Item: AsRef<[u8]>>, out: &mut Vec<u8>) {
        self.start_row(out);
        let columns = names
            .map(|name| self.push_field(name.as_ref(), out))
            .count();
        self.end_row(out);
        if self.writes_markdown() {
            out.extend(format!("{}|\n", "|---".repeat(columns)).bytes());
        }
    }

    fn writes_markdown(self) -> bool {
        self.reads_markdown && self.delimiter == b'|'
    }

    fn writer(self) -> csv_core::Writer {
        WriterBuilder::new().delimiter(self.delimiter).build()
    }
}

/// What a header calls the record's board.
pub(crate) fn board_name(record: &Record) -> &'static str {
    if record.puzzle.contains(&0) {
        "puzzle"
    } else {
        "grid"
    }
}
