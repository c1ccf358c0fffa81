//! Cuts a record into fields.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::board::{Cells, Shape};
use crate::value::FieldValue;

/// The delimiter of a line that is all one field.
pub(crate) const NO_DELIMITER: u8 = b'\n';

/// The fields of one record, reused for the next.
#[derive(Default)]
pub(crate) struct Fields {
    /// The shape of the boards to look for in them.
    pub(crate) shape: Shape,
    /// All fields back to back, then the start of one whose quote is still open.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The fields that hold an array's cells, and not text.
    arrays: Vec<usize>,
    delimiter: u8,
    /// A parser for each delimiter met, as they are slow to build.
    parsers: Vec<(u8, csv_core::Reader)>,
}

impl Fields {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            shape,
            ..Self::default()
        }
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
        self.arrays.clear();
    }

    pub(crate) fn push(&mut self, text: impl AsRef<[u8]>) {
        self.bytes.extend_from_slice(text.as_ref());
        self.ends.push(self.bytes.len());
    }

    /// Adds a board's worth of cells, whose values are checked when the board is asked for.
    pub(crate) fn push_cells(&mut self, cells: impl Iterator<Item = u8>) {
        self.arrays.push(self.len());
        self.bytes.extend(cells);
        self.ends.push(self.bytes.len());
    }

    /// A field that [`Self::push_cells`] added.
    pub(crate) fn cells(&self, index: usize) -> Option<&[u8]> {
        self.arrays.contains(&index).then(|| self.get(index))
    }

    pub(crate) fn is_blank(&self, index: usize) -> bool {
        self.get(index).trim_ascii().is_empty() && !self.arrays.contains(&index)
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// A field, which is empty if the record ends before it.
    pub(crate) fn get(&self, index: usize) -> &[u8] {
        let Some(&end) = self.ends.get(index) else {
            return &[];
        };
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    /// These fields back to back, if each is one byte.
    pub(crate) fn single_bytes(&self, range: Range<usize>) -> Option<&[u8]> {
        let start = range
            .start
            .checked_sub(1)
            .map_or(0, |before| self.ends[before]);
        let are_single = self.ends[range.clone()]
            .iter()
            .copied()
            .eq(start + 1..=start + range.len());
        are_single.then(|| &self.bytes[start..start + range.len()])
    }

    pub(crate) fn text(&self, index: usize) -> Cow<'_, str> {
        // The strict check is several times as fast as the lossy one.
        let bytes = self.get(index);
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
    }

    pub(crate) fn value(&self, index: usize) -> FieldValue {
        match self.cells(index) {
            Some(cells) => FieldValue::Numbers(Cells::from_cells(cells)),
            None => FieldValue::Text(self.text(index).into_owned()),
        }
    }

    /// Every field as text. In an array, `!` stands for a number that is no cell.
    pub(crate) fn to_vec(&self) -> Vec<Vec<u8>> {
        let marks = &b"0123456789ABCDEFG"[..=self.shape.side()];
        let mark = |&cell: &u8| *marks.get(usize::from(cell)).unwrap_or(&b'!');
        let text = |index| match self.cells(index) {
            Some(cells) => cells.iter().map(mark).collect(),
            None => self.get(index).to_vec(),
        };
        (0..self.len()).map(text).collect()
    }

    /// The number of fields up to the last that holds anything.
    pub(crate) fn used(&self) -> usize {
        let last = (0..self.len()).rfind(|&index| !self.is_blank(index));
        last.map_or(0, |index| index + 1)
    }

    /// The size of the record so far.
    pub(crate) fn size(&self) -> usize {
        self.bytes.len() + self.ends.len()
    }

    /// What the latest line has added to the field whose quote is open.
    pub(crate) fn open_text(&self) -> &[u8] {
        let open = &self.bytes[self.ends.last().copied().unwrap_or(0)..];
        open.rsplit(|&byte| byte == b'\n').nth(1).unwrap_or(open)
    }

    /// Starts a record. Returns false if the line ends inside quotes.
    pub(crate) fn split(&mut self, line: &[u8], delimiter: u8) -> bool {
        self.clear();
        self.delimiter = delimiter;
        if delimiter != NO_DELIMITER && delimiter != b' ' && line.contains(&b'"') {
            self.parser().reset();
            return self.parse(line, true);
        }
        for field in line.split(|&byte| byte == delimiter) {
            // Spaces align columns, so a run of them is one delimiter.
            if delimiter != b' ' || !field.is_empty() {
                self.push(field);
            }
        }
        true
    }

    /// Adds a line to a record whose quote is open. Returns false if it still is.
    pub(crate) fn resume(&mut self, line: &[u8]) -> bool {
        self.parse(line, false)
    }

    fn parse(&mut self, line: &[u8], mut at_field_start: bool) -> bool {
        let mut output = [0; 256];
        for mut input in [line, b"\n"] {
            while !input.is_empty() {
                // People put a space after the delimiter, even before a quote.
                let spaces = input
                    .iter()
                    .take_while(|&&byte| at_field_start && byte == b' ')
                    .count();
                if input.get(spaces) == Some(&b'"') {
                    input = &input[spaces..];
                }
                let (result, read, written) = self.parser().read_field(input, &mut output);
                input = &input[read..];
                self.bytes.extend_from_slice(&output[..written]);
                at_field_start = matches!(result, ReadFieldResult::Field { .. });
                if let ReadFieldResult::Field { record_end } = result {
                    self.ends.push(self.bytes.len());
                    if record_end {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn parser(&mut self) -> &mut csv_core::Reader {
        let known = self
            .parsers
            .iter()
            .position(|(delimiter, _)| *delimiter == self.delimiter);
        let index = known.unwrap_or_else(|| {
            let mut builder = ReaderBuilder::new();
            builder
                .delimiter(self.delimiter)
                .terminator(Terminator::Any(b'\n'));
            self.parsers.push((self.delimiter, builder.build()));
            self.parsers.len() - 1
        });
        &mut self.parsers[index].1
    }
}
