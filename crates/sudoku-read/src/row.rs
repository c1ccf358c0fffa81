//! The one kind of row that every decoder yields.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use memchr::memchr;
use sudoku_sizes::Size;

use crate::board::Cells;
use crate::names;
use crate::text::{excerpt, lossy};
use crate::value::FieldValue;

/// The delimiter of a line that is all one field.
pub(crate) const NO_DELIMITER: u8 = b'\n';

/// What a row was in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// A line outside any table, as one field without a name.
    #[default]
    Line,
    /// A JSON value that is no object, likewise. `is_listed` if its list is the outermost value.
    Item { is_listed: bool },
    /// A line that is cut at this delimiter.
    Delimited(u8),
    /// A JSON object. One within it is a field, and its members follow under names like `doc.puzzle`.
    Object,
    /// A row of arrays, of Parquet, or of columns in JSON.
    Cut,
}

/// The names of a row's fields. Rows that have the same ones share them.
#[derive(Default)]
pub(crate) struct Names {
    pub(crate) written: Vec<Vec<u8>>,
    /// The same as they are compared, and then those of `left_out`.
    pub(crate) plain: Vec<String>,
    pub(crate) left_out: Vec<LeftOut>,
}

/// An array that can't be read. It has no field, but takes part in the choice of columns.
pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) why: String,
    pub(crate) sizes: Vec<u64>,
    /// Whether it has a row for each board, but not of a board's length.
    pub(crate) has_wrong_length: bool,
}

impl Names {
    pub(crate) fn new(written: Vec<Vec<u8>>, left_out: Vec<LeftOut>) -> Arc<Self> {
        let texts = written.iter().map(|name| lossy(name));
        let all = texts.chain(left_out.iter().map(|array| array.name.as_str().into()));
        Arc::new(Self {
            plain: all.map(|name| names::plain(&name)).collect(),
            written,
            left_out,
        })
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.plain.iter().position(|other| other == name)
    }

    pub(crate) fn left_out(&self, at: usize) -> Option<&LeftOut> {
        self.left_out.get(at.checked_sub(self.written.len())?)
    }
}

/// The first names, for a message.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    Vec::from_iter(names.into_iter().take(20).map(|name| excerpt(name))).join(", ")
}

/// One row, whose buffers are used again for the next.
#[derive(Default)]
pub(crate) struct Row {
    /// That of the boards to look for in it.
    pub(crate) size: Size,
    /// The line on which it starts, or its number in a typed file.
    pub(crate) line: u64,
    pub(crate) form: Form,
    pub(crate) names: Arc<Names>,
    /// An object's text, if the source is wanted.
    pub(crate) object: String,
    /// Whether it stands within a JSON object, whose other keys are no part of it.
    pub(crate) is_nested: bool,
    /// All fields back to back, then the start of one whose quote is still open.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The fields that hold an array's cells, and not text.
    arrays: Vec<usize>,
    /// A parser for each delimiter met, as they are slow to build.
    parsers: BTreeMap<u8, csv_core::Reader>,
}

impl Row {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    /// Starts a row, whose fields the caller adds.
    pub(crate) fn start(&mut self, form: Form, line: u64) {
        (self.form, self.line, self.is_nested) = (form, line, false);
        self.clear();
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
        self.arrays.clear();
    }

    pub(crate) fn name(&mut self, names: &Arc<Names>) {
        if !Arc::ptr_eq(&self.names, names) {
            self.names = Arc::clone(names);
        }
    }

    pub(crate) fn has_names(&self) -> bool {
        !matches!(self.form, Form::Line | Form::Item { .. })
    }

    pub(crate) fn push(&mut self, text: impl AsRef<[u8]>) {
        self.bytes.extend_from_slice(text.as_ref());
        self.ends.push(self.bytes.len());
    }

    pub(crate) fn push_shown(&mut self, value: impl Display) {
        write!(self.bytes, "{value}").expect("a vector takes any text");
        self.ends.push(self.bytes.len());
    }

    /// Adds a board's worth of cells, whose values are checked when the board is asked for.
    pub(crate) fn push_cells(&mut self, cells: &[u8]) {
        self.arrays.push(self.len());
        self.push(cells);
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    fn start_of(&self, at: usize) -> usize {
        at.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// A field, which is empty if the row ends before it.
    pub(crate) fn get(&self, at: usize) -> &[u8] {
        (self.ends.get(at)).map_or(&[], |&end| &self.bytes[self.start_of(at)..end])
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|at| self.get(at))
    }

    /// A field that [`Self::push_cells`] added.
    pub(crate) fn cells(&self, at: usize) -> Option<&[u8]> {
        self.arrays.contains(&at).then(|| self.get(at))
    }

    /// These fields back to back, if each is one byte.
    pub(crate) fn single_bytes(&self, range: Range<usize>) -> Option<&[u8]> {
        let (ends, start) = (self.ends.get(range.clone())?, self.start_of(range.start));
        let are_single = ends.iter().copied().eq(start + 1..=start + range.len());
        are_single.then(|| &self.bytes[start..start + range.len()])
    }

    pub(crate) fn text(&self, at: usize) -> Cow<'_, str> {
        lossy(self.get(at))
    }

    pub(crate) fn value(&self, at: usize) -> FieldValue {
        match self.cells(at) {
            Some(cells) => FieldValue::Numbers(Cells::from_cells(cells)),
            None => FieldValue::Text(self.text(at).into_owned()),
        }
    }

    pub(crate) fn is_blank(&self, at: usize) -> bool {
        self.get(at).trim_ascii().is_empty() && self.cells(at).is_none()
    }

    /// The number of fields up to the last that holds anything.
    pub(crate) fn used(&self) -> usize {
        ((0..self.len()).rfind(|&at| !self.is_blank(at))).map_or(0, |at| at + 1)
    }

    /// The row's length so far, with a byte for each delimiter.
    pub(crate) fn bytes(&self) -> usize {
        (self.bytes.len() + self.len()).saturating_sub(1)
    }

    /// What the latest line has added to the field whose quote is open.
    pub(crate) fn open_text(&self) -> &[u8] {
        let open = &self.bytes[self.start_of(self.len())..];
        open.rsplit(|&byte| byte == b'\n').nth(1).unwrap_or(open)
    }

    /// Makes a line its fields. Returns false if the line ends inside quotes.
    pub(crate) fn split(&mut self, line: &[u8], delimiter: u8) -> bool {
        self.start(Form::Delimited(delimiter), self.line);
        if delimiter != NO_DELIMITER && delimiter != b' ' && memchr(b'"', line).is_some() {
            return self.parse(line, delimiter, true);
        }
        let mut rest = Some(line);
        while let Some(text) = rest {
            let length = match *text {
                // A cell is too short to be worth a search.
                [cell, next, ..] if next == delimiter && cell != delimiter => 1,
                _ => memchr(delimiter, text).unwrap_or(text.len()),
            };
            // Spaces align columns, so a run of them is one delimiter.
            if length > 0 || delimiter != b' ' {
                self.push(&text[..length]);
            }
            rest = text.get(length + 1..);
        }
        true
    }

    /// Adds a line to the row, or to its open quote. Returns false if it ends inside quotes.
    pub(crate) fn parse(&mut self, line: &[u8], delimiter: u8, mut is_at_start: bool) -> bool {
        let parser = self.parsers.entry(delimiter).or_insert_with(|| {
            let end = Terminator::Any(b'\n');
            ReaderBuilder::new()
                .delimiter(delimiter)
                .terminator(end)
                .build()
        });
        if is_at_start {
            parser.reset();
        }
        let mut output = [0; 256];
        for mut input in [line, b"\n"] {
            while !input.is_empty() {
                // People put a space after the delimiter, even before a quote.
                let spaces = input.iter().take_while(|&&it| is_at_start && it == b' ');
                let rest = &input[spaces.count()..];
                input = if rest.starts_with(b"\"") { rest } else { input };
                let (result, read, written) = parser.read_field(input, &mut output);
                input = &input[read..];
                self.bytes.extend_from_slice(&output[..written]);
                is_at_start = matches!(result, ReadFieldResult::Field { .. });
                self.ends.extend(is_at_start.then_some(self.bytes.len()));
                if result == (ReadFieldResult::Field { record_end: true }) {
                    return true;
                }
            }
        }
        false
    }
}
