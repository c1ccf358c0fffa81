//! Sends each line outside tables to the list or the block, and tells headings from damaged records.

use crate::board::Shape;
use crate::error::{Fault, excerpt};
use crate::grammar::line::{self, BoardRow, LineKind};
use crate::grammar::prose::{self, Exchange};
use crate::layout::Layout;
use crate::limits::MAX_BARE_LINE;
use crate::record::{Detail, Options, Record};
use crate::records::block::BlockParser;
use crate::records::list::List;
use crate::records::queue::{RecordQueue, Sequel};
use crate::roles::columns;

const NOT_TEXT: &str = "this is not text in UTF-8, or in UTF-16 with a byte-order mark; \
                        save the file as CSV or plain text";

const LFS_POINTER: &str = "this is a Git LFS pointer, not the data; fetch that with git lfs pull";

pub(crate) struct Lines {
    options: Options,
    shape: Shape,
    list: List,
    block: BlockParser,
    has_heading: bool,
    /// The last heading or number, and its line.
    last_passed: Option<(String, u64)>,
    /// The last number that stood alone on a line, and that line.
    label: Option<u64>,
    label_line: u64,
    /// The only row so far is a round number such as 1000, which a list or table shows to be none.
    may_open_with_count: bool,
    /// How the last line with a board inside other text began.
    prose_start: Option<String>,
}

impl Lines {
    pub(crate) fn new(options: &Options) -> Self {
        let shape = options.shape();
        Self {
            options: options.clone(),
            shape,
            list: List::new(shape),
            block: BlockParser::new(shape),
            has_heading: false,
            last_passed: None,
            label: None,
            label_line: 0,
            may_open_with_count: false,
            prose_start: None,
        }
    }

    /// The layout that the next line probably has.
    #[inline]
    pub(crate) fn layout(&self) -> Option<&Layout> {
        self.list
            .layout
            .as_deref()
            .filter(|_| self.block.is_empty())
    }

    pub(crate) fn read(&mut self, line: &[u8], number: u64, queue: &mut RecordQueue) {
        if line.len() > MAX_BARE_LINE {
            return queue.fault(Fault::longer_than(number, MAX_BARE_LINE));
        }
        // Valid text is checked many times faster this way.
        let text = str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Into::into);
        let shape = self.shape;
        if number == 1 && text.starts_with("version https://git-lfs.") {
            return queue.fault(Fault::fatal(number, LFS_POINTER));
        }
        if !line::is_comment(&text, shape)
            && let Some(record) = self.list.read_alike(line, number, &self.options)
        {
            self.block.finish(queue);
            return queue.push(Ok(record));
        }
        match line::classify(&text, shape) {
            LineKind::Gap | LineKind::Comment => self.block.gap(queue),
            LineKind::Row(_) if self.is_next_label(&text, number) => {
                self.read_other(line, &text, number, queue);
            }
            LineKind::Row(row) => {
                self.may_open_with_count =
                    number == 1 && line::lone_number(&text, None, shape).is_some();
                self.read_row(row, number, queue);
            }
            LineKind::Other => self.read_other(line, &text, number, queue),
        }
    }

    fn read_row(&mut self, row: BoardRow, number: u64, queue: &mut RecordQueue) {
        if row.may_be_gap() || !self.refuses_column("in rows", number, queue) {
            self.prose_start = None;
            self.block.push(row, number, queue);
        }
    }

    /// Ends the board under way, because records in another form follow.
    pub(crate) fn end_block(&mut self, queue: &mut RecordQueue) {
        if std::mem::take(&mut self.may_open_with_count) {
            self.block = BlockParser::new(self.shape);
        } else if !self.block.is_empty() {
            self.block.finish(queue);
        }
    }

    pub(crate) fn finish(&mut self, queue: &mut RecordQueue) {
        self.block.finish(queue);
        if let Some((text, number)) = &self.last_passed
            && !queue.ever_any()
        {
            let cause = format!("{} is not a board, and none follows it", excerpt(text));
            queue.fault(Fault::fatal(*number, cause));
        }
    }

    /// A number may open the file, as a count or a label. Later ones must count up from it.
    fn may_label(&self, number: u64, queue: &RecordQueue) -> bool {
        !self.block.is_under_way()
            && (!queue.ever_any() || self.label.is_some_and(|last| number == last + 1))
    }

    /// At 4×4, the label 1000 looks like a row. A row just after a label is one.
    fn is_next_label(&self, text: &str, line: u64) -> bool {
        let next = self.label.map(|last| last + 1);
        next.is_some()
            && line::lone_number(text, self.label, self.shape) == next
            && !self.block.is_under_way()
            && line > self.label_line + 1
    }

    /// In a list of lines, words are a heading only if the list began with one, and only if they
    /// aren't cut into fields as its records are.
    fn may_head_list(&self, line: &[u8]) -> bool {
        let is_cut = |layout: &Layout| {
            b",;\t|".contains(&layout.delimiter) && line.contains(&layout.delimiter)
        };
        self.has_heading && !self.list.layout.as_deref().is_some_and(is_cut)
    }

    fn read_prose(
        &mut self,
        found: Vec<Result<Exchange, String>>,
        text: &str,
        number: u64,
        queue: &mut RecordQueue,
    ) {
        if self.refuses_column("within other text", number, queue) {
            return;
        }
        self.block.finish(queue);
        self.list.layout = None;
        self.prose_start = Some(first_word(text).to_owned());
        let wants_solution = self.options.detail > Detail::Puzzle;
        for exchange in found {
            let record = exchange.map(|Exchange { puzzle, solution }| Record {
                solution: solution.ok().flatten().filter(|_| wants_solution),
                ..Record::bare(puzzle, number)
            });
            queue.push(record.map_err(|cause| Fault::damaged(number, cause)));
        }
    }

    fn refuses_column(&self, form: &str, number: u64, queue: &mut RecordQueue) -> bool {
        let column = self.options.column.as_deref().map(excerpt);
        let cause =
            |column| format!("there is no column {column}, as this board is written {form}");
        (column.map(|column| queue.fault(Fault::fatal(number, cause(column))))).is_some()
    }

    fn read_other(&mut self, line: &[u8], text: &str, number: u64, queue: &mut RecordQueue) {
        if let Some(record) = self.list.read(line, number, &self.options) {
            self.end_block(queue);
            return queue.push(record);
        }
        let shape = self.shape;
        let is_list =
            (self.list.layout.is_some() || self.prose_start.is_some()) && self.block.is_empty();
        if line.contains(&0) {
            queue.fault(Fault::fatal(number, NOT_TEXT));
        } else if let Some(found) = prose::boards_in_line(text, shape) {
            self.read_prose(found, text, number, queue);
        } else if self.prose_start.as_deref() == Some(first_word(text))
            && text.contains(['=', ':'])
            && shape.is_prose(text)
        {
            let cause = Exchange::read(text, None, shape).err();
            queue.fault(Fault::damaged(number, cause.unwrap_or_default()));
        } else if let Some(label) =
            line::lone_number(text, self.label, shape).filter(|&label| self.may_label(label, queue))
        {
            self.block.finish(queue);
            (self.label, self.label_line) = (Some(label), number);
            self.last_passed = Some((text.to_owned(), number)).filter(|_| label > 0);
        } else if line::is_heading(text, shape) && (!is_list || self.may_head_list(line)) {
            self.block.finish(queue);
            queue.expect(announced_by(text));
            self.has_heading = true;
            self.last_passed = Some((text.to_owned(), number));
        } else if is_list {
            queue.fault(Fault::damaged(number, shape.why_no_board(text)));
        } else {
            self.block
                .push_damaged(line::why_no_row(text, shape), number, queue);
        }
    }
}

fn first_word(text: &str) -> &str {
    text.trim_start().split([' ', '/']).next().unwrap_or(text)
}

/// What a short heading says of the board below it.
fn announced_by(heading: &str) -> Sequel {
    let heading = heading.to_lowercase();
    let words = heading.split(|mark: char| !mark.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let is_stage = |word: &&str| ["state", "current", "progress", "entries"].contains(word);
    match words.len() {
        ..=4 if words.iter().any(|word| columns::is_solution_name(word)) => Sequel::Solution,
        ..=4 if words.iter().any(is_stage) => Sequel::Stage,
        _ => Sequel::Unknown,
    }
}
