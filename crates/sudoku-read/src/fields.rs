//! Cuts a record into fields.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

/// The delimiter of a line that is all one field.
pub(super) const NO_DELIMITER: u8 = b'\n';

/// The fields of one record, reused for the next.
#[derive(Default)]
pub(super) struct Fields {
    /// All fields back to back, then the start of one whose quote is still open.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    delimiter: u8,
    /// A parser for each delimiter met, as they are slow to build.
    parsers: Vec<(u8, csv_core::Reader)>,
}

impl Fields {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// A field, which is empty if the record ends before it.
    pub(super) fn get(&self, index: usize) -> &[u8] {
        let Some(&end) = self.ends.get(index) else {
            return &[];
        };
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    pub(super) fn text(&self, index: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(self.get(index))
    }

    pub(super) fn to_vec(&self) -> Vec<Vec<u8>> {
        (0..self.len())
            .map(|index| self.get(index).to_vec())
            .collect()
    }

    /// The number of fields up to the last that holds anything.
    pub(super) fn used(&self) -> usize {
        let last = (0..self.len()).rfind(|&index| !self.get(index).trim_ascii().is_empty());
        last.map_or(0, |index| index + 1)
    }

    /// The size of the record so far.
    pub(super) fn size(&self) -> usize {
        self.bytes.len() + self.ends.len()
    }

    /// What the latest line has added to the field whose quote is open.
    pub(super) fn open_text(&self) -> &[u8] {
        let open = &self.bytes[self.ends.last().copied().unwrap_or(0)..];
        open.rsplit(|&byte| byte == b'\n').nth(1).unwrap_or(open)
    }

    /// Starts a record. Returns false if the line ends inside quotes.
    pub(super) fn split(&mut self, line: &[u8], delimiter: u8) -> bool {
        self.bytes.clear();
        self.ends.clear();
        self.delimiter = delimiter;
        if delimiter != NO_DELIMITER && delimiter != b' ' && line.contains(&b'"') {
            self.parser().reset();
            return self.parse(line, true);
        }
        for field in line.split(|&byte| byte == delimiter) {
            // Spaces align columns, so a run of them is one delimiter.
            if delimiter != b' ' || !field.is_empty() {
                self.bytes.extend_from_slice(field);
                self.ends.push(self.bytes.len());
            }
        }
        true
    }

    /// Adds a line to a record whose quote is open. Returns false if it still is.
    pub(super) fn resume(&mut self, line: &[u8]) -> bool {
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
