//! Records of a line each, from a bare board to a row of CSV.
//!
//! Under a header, every row must have the header's layout. Without one, each line shows its own.

use std::sync::Arc;

use sudoku_support::spelling::option;

use crate::cells::{self, Content};
use crate::error::Fault;
use crate::fields::Fields;
use crate::layout::{FieldSpan, Layout};
use crate::limits::MAX_LINE;
use crate::prose;
use crate::record::{Options, Record, RecordQueue};
use crate::{columns, survey};

const HEADER_DELIMITERS: &[u8] = b"\t,;|";
const OPEN_QUOTE: &str = "a quote is opened and not closed";
const SEVERAL_BOARDS: &str =
    "the line holds several boards; give each a line of its own, or choose one with ";

struct Header {
    names: Vec<Vec<u8>>,
    delimiter: u8,
    /// It can't be a title.
    is_sure: bool,
}

impl Header {
    fn new(fields: &Fields, delimiter: u8) -> Self {
        let names = fields.to_vec();
        let is_sure = survey::is_surely_header(&names, fields.shape);
        Self {
            names,
            delimiter,
            is_sure,
        }
    }
}

#[derive(Default)]
pub(crate) struct TableParser {
    pub(crate) options: Options,
    fields: Fields,
    /// A header that waits for its first row. It may yet turn out to be a title.
    header: Option<Header>,
    layout: Option<Arc<Layout>>,
    /// The first line of a record whose quote is open.
    open_since: Option<u64>,
}

impl TableParser {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            fields: Fields::new(options.shape()),
            ..Self::default()
        }
    }

    /// The layout of the last record, unless one is under way.
    pub(crate) fn layout(&self) -> Option<&Layout> {
        self.layout.as_deref().filter(|_| self.open_since.is_none())
    }

    /// Whether rows have been read under a header.
    pub(crate) fn is_settled(&self) -> bool {
        self.layout
            .as_ref()
            .is_some_and(|layout| layout.header.is_some())
    }

    /// Whether there has been a header, with or without rows.
    pub(crate) fn has_header(&self) -> bool {
        self.header.is_some() || self.is_settled()
    }

    /// Forgets the table, because boards in another form follow.
    pub(crate) fn leave(&mut self) {
        (self.header, self.layout) = (None, None);
    }

    pub(crate) fn finish(&mut self, queue: &mut RecordQueue) {
        if let Some(line) = self.open_since.take() {
            queue.fault(Fault::damaged(line, OPEN_QUOTE));
        }
    }

    /// Adds a line to a record whose quote is open, if there is one and the line belongs to it.
    pub(crate) fn resume(&mut self, line: &[u8], queue: &mut RecordQueue) -> bool {
        let Some(first_line) = self.open_since else {
            return false;
        };
        if self.hides_board(line.split(|&byte| byte == b'"').next().unwrap_or(line), 0) {
            self.finish(queue);
            return false;
        }
        let is_closed = self.fields.resume(line);
        self.take_split(is_closed, first_line, queue);
        true
    }

    /// The record on a line that is laid out like the last one and whole.
    pub(crate) fn read_alike(&mut self, line: &[u8], number: u64) -> Option<Record> {
        let layout = self.layout.as_ref()?;
        if !self.fields.split(line, layout.delimiter) || self.fields.len() != layout.width {
            return None;
        }
        // A spreadsheet's empty row is no board of 81 blanks.
        (self.fields.used() > 0).then_some(())?;
        // Without a header, another long field may be the real puzzle.
        let is_expected = |index| {
            self.fields.get(index).len() < self.options.shape().many_cells()
                || [Some(layout.puzzle), layout.solution].contains(&Some(FieldSpan::Field(index)))
        };
        (layout.header.is_some() || (0..layout.width).all(is_expected)).then_some(())?;
        layout
            .record(&self.fields, number, self.options.detail)
            .ok()
    }

    /// Takes a header: a repeat of the last, as in parts joined with cat, or a line of two or more
    /// names, of which one is a usual name for boards.
    pub(crate) fn read_header(&mut self, line: &[u8]) -> bool {
        let fields = &mut self.fields;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if let Some(Layout {
            header: Some(names),
            delimiter,
            ..
        }) = self.layout.as_deref()
            && fields.split(line, *delimiter)
            && fields.to_vec() == *names
        {
            return true;
        }
        // In the midst of a table, a row that has lost its board must not pass for a header.
        let is_midst =
            self.layout.is_some() || self.header.as_ref().is_some_and(|header| header.is_sure);
        for &delimiter in HEADER_DELIMITERS.iter().chain(b" ") {
            if !line.contains(&delimiter) || !fields.split(line, delimiter) {
                continue;
            }
            // Words with spaces between them are a title, unless they name a board's cells.
            let names_cells =
                || survey::names_cells(&survey::plain_names(&fields.to_vec()), fields.shape);
            if delimiter == b' ' && (fields.len() < fields.shape.cells() || !names_cells()) {
                continue;
            }
            let header = Header::new(fields, delimiter);
            let names = header
                .names
                .iter()
                .filter(|name| !name.trim_ascii().is_empty());
            if names.clone().count() >= 2
                && survey::names_boards(&header.names, &self.options)
                && names
                    .map(|name| self.options.shape().content(name))
                    .all(|content| content == Content::Other)
                && (!is_midst || header.is_sure)
            {
                (self.header, self.layout) = (Some(header), None);
                return true;
            }
        }
        false
    }

    /// Reads a line as a record, whole or damaged. Returns false if it doesn't look like one.
    /// `title` is the line of text above the first record, which may be a header of unusual names.
    pub(crate) fn read_row(
        &mut self,
        line: &[u8],
        number: u64,
        title: Option<&[u8]>,
        queue: &mut RecordQueue,
    ) -> bool {
        if let Some(layout) = self
            .layout
            .as_ref()
            .filter(|layout| layout.header.is_some())
        {
            let is_closed = self.fields.split(line, layout.delimiter);
            self.take_split(is_closed, number, queue);
            return true;
        }
        if let Some(header) = &self.header {
            let is_closed = self.fields.split(line, header.delimiter);
            let has_board = self.fields.len() > 1
                && survey::contents(&self.fields).any(|content| content != Content::Other);
            if header.is_sure || !is_closed || has_board || self.fields.len() == header.names.len()
            {
                self.take_split(is_closed, number, queue);
                return true;
            }
        }
        if let Some(header) = title.and_then(|title| self.title_over_texts(title, line)) {
            let is_closed = self.fields.split(line, header.delimiter);
            self.header = Some(header);
            self.take_split(is_closed, number, queue);
            return true;
        }
        let Some(delimiter) = survey::find_delimiter(line, &mut self.fields) else {
            return false;
        };
        self.header = title.and_then(|title| self.title_as_header(title, line, delimiter));
        self.fields.split(line, delimiter);
        let record = self.lay_out(delimiter, number);
        queue.push(record);
        true
    }

    /// A title is a header if the line below has its delimiter, and a text with boards or an open quote.
    fn title_over_texts(&mut self, title: &[u8], line: &[u8]) -> Option<Header> {
        let delimiter = HEADER_DELIMITERS.iter().find(|mark| title.contains(mark));
        let is_word = title
            .trim_ascii()
            .iter()
            .all(|&byte| byte.is_ascii_alphabetic() || b"_\"".contains(&byte));
        let delimiter = *delimiter.or(is_word.then_some(&b','))?;
        self.fields.split(title, delimiter).then_some(())?;
        let (header, shape) = (Header::new(&self.fields, delimiter), self.options.shape());
        let is_closed = self.fields.split(line, delimiter);
        let contents =
            || (0..self.fields.len()).map(|at| prose::content(self.fields.get(at), shape));
        let is_named = header.names.len() > 1 || survey::names_boards(&header.names, &self.options);
        let fits = match is_closed {
            true => {
                is_named
                    && self.fields.len() == header.names.len()
                    && contents().any(|content| content == Content::Prose)
            }
            false => self.fields.len() < header.names.len(),
        };
        fits.then_some(header)
    }

    fn title_as_header(&mut self, title: &[u8], line: &[u8], delimiter: u8) -> Option<Header> {
        self.fields.split(line, delimiter);
        let width = self.fields.len();
        let fits = self.fields.split(title, delimiter) && self.fields.len() == width;
        let is_table = HEADER_DELIMITERS.contains(&delimiter) && self.fields.used() > 1;
        let is_header =
            fits && (is_table || survey::names_boards(&self.fields.to_vec(), &self.options));
        is_header.then(|| Header::new(&self.fields, delimiter))
    }

    /// Goes on with a row under a header, once a line of it has been split.
    fn take_split(&mut self, is_closed: bool, number: u64, queue: &mut RecordQueue) {
        self.open_since = (!is_closed).then_some(number);
        if self.fields.size() > MAX_LINE + 1 {
            queue.fault(Fault::too_long(number));
        } else if !is_closed {
            if self.hides_board(self.fields.open_text(), self.fields.len()) {
                self.finish(queue);
            }
        } else if let Some(header) = &self.header {
            queue.push(self.lay_out(header.delimiter, number));
        } else if let Some(layout) = &self.layout {
            queue.push(layout.record(&self.fields, number, self.options.detail));
        }
    }

    /// Reads the split record by the layout that it shows, and keeps that layout.
    fn lay_out(&mut self, delimiter: u8, number: u64) -> Result<Record, Fault> {
        let names = self.header.as_ref().map(|header| header.names.as_slice());
        let layout = Layout::new(delimiter, names, &self.fields, number, &self.options)?;
        let record = layout.record(&self.fields, number, self.options.detail);
        if let (None, None, Ok(record)) = (&layout.header, &self.options.column, &record) {
            if self.has_only_solution(&layout, record) {
                return Err(Fault::damaged(number, columns::ONLY_SOLUTION));
            } else if survey::has_second_record(&self.fields, &record.puzzle) {
                return Err(Fault::damaged(
                    number,
                    SEVERAL_BOARDS.to_owned() + &option("column"),
                ));
            }
        }
        if layout.header.is_some() || record.is_ok() {
            (self.header, self.layout) = (None, Some(layout));
        }
        record
    }

    fn has_only_solution(&self, layout: &Layout, record: &Record) -> bool {
        let had_solution = self
            .layout
            .as_ref()
            .is_some_and(|old| old.solution.is_some());
        let follows_hole = layout.width == 2 && cells::is_missing(&self.fields.text(0));
        Content::of_board(&record.puzzle) == Content::Full && (had_solution || follows_hole)
    }

    /// Whether text inside quotes, taken as the fields from `first` on, has a board just where a row
    /// has its puzzle. That shows that the quote should have been closed.
    fn hides_board(&self, text: &[u8], first: usize) -> bool {
        let (shape, layout) = (self.options.shape(), self.layout.as_deref());
        let header = self.header.as_ref();
        let delimiter = header
            .map(|header| header.delimiter)
            .or(layout.map(|known| known.delimiter));
        let pieces = Vec::from_iter(text.split(|&byte| Some(byte) == delimiter));
        let holds_puzzles =
            |index| layout.is_none_or(|known| known.puzzle == FieldSpan::Field(index));
        let width = header
            .map(|header| header.names.len())
            .or(layout.map(|known| known.width));
        if width >= Some(shape.cells()) && pieces.len() >= shape.cells() {
            return shape.tally(&String::from_utf8_lossy(text)).0 >= shape.cells();
        }
        Some(first + pieces.len()) == width
            && (first..).zip(pieces).any(|(index, piece)| {
                index != self.fields.len() && holds_puzzles(index) && shape.board(piece).is_some()
            })
    }
}
