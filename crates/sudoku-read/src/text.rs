//! Sends each line to the table or the block, and tells headings from damaged records.

use crate::block::BlockParser;
use crate::board::Shape;
use crate::error::{Fault, excerpt};
use crate::fast::FastLayout;
use crate::layout::Layout;
use crate::line::{self, BoardRow, LineKind};
use crate::prose::{self, Exchange};
use crate::record::{Detail, Options, Record, RecordQueue};
use crate::table::TableParser;
use crate::{cells, columns};

const NOT_TEXT: &str = "this is not text in UTF-8, or in UTF-16 with a byte-order mark; \
                        save the file as CSV or plain text";

const LFS_POINTER: &str = "this is a Git LFS pointer, not the data; fetch that with git lfs pull";

#[derive(Default)]
pub(crate) struct TextParser {
    table: TableParser,
    block: BlockParser,
    /// The last heading in words.
    title: Option<Vec<u8>>,
    /// The last heading or number, and its line.
    last_passed: Option<(String, u64)>,
    /// The last number that stood alone on a line, and that line.
    label: Option<u64>,
    label_line: u64,
    /// The only row so far is a round number such as 1000, which a list of lines shows to be none.
    may_open_with_count: bool,
    /// How the last line with a board inside other text began.
    prose_start: Option<String>,
}

impl TextParser {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            table: TableParser::new(options),
            block: BlockParser::new(options.shape()),
            ..Self::default()
        }
    }

    /// The layout that the next line probably has, if the fast path can read it.
    pub(crate) fn fast_layout(&self) -> Option<FastLayout<'_>> {
        let layout = self.table.layout().filter(|_| self.block.is_empty())?;
        FastLayout::new(layout, &self.table.options)
    }

    /// Whether a line that starts with a bracket is a row of a table, and not JSON.
    pub(crate) fn is_in_table(&self) -> bool {
        self.table.has_header()
    }

    pub(crate) fn read_line(&mut self, line: &[u8], number: u64, queue: &mut RecordQueue) {
        if self.table.resume(line, queue) {
            return;
        }
        // Valid text is checked many times faster this way.
        let text = str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Into::into);
        let shape = self.table.options.shape();
        if number == 1 && text.starts_with("version https://git-lfs.") {
            return queue.fault(Fault::fatal(number, LFS_POINTER));
        }
        if (self.table.is_settled() || !line::is_comment(&text, shape))
            && let Some(record) = self.table.read_alike(line, number)
        {
            self.block.finish(queue);
            return queue.push(Ok(record));
        }
        match line::classify(&text, shape) {
            LineKind::Gap | LineKind::Row(_)
                if self.table.has_header() && text.matches('"').count() % 2 == 1 =>
            {
                self.read_other(line, &text, number, queue);
            }
            LineKind::Gap => self.block.gap(queue),
            // CSV has no comments, so under a header this is a row whose first field starts with #.
            LineKind::Comment
                if self.may_be_under_header(line) && is_row_of_table(&text, shape) =>
            {
                self.read_other(line, &text, number, queue);
            }
            LineKind::Comment => self.block.gap(queue),
            LineKind::Row(_) if self.is_next_label(&text, number) => {
                self.read_other(line, &text, number, queue);
            }
            LineKind::Row(row) if row.may_be_gap() && self.table.has_header() => {}
            LineKind::Row(row) if !self.table.is_settled() => {
                self.may_open_with_count =
                    number == 1 && line::lone_number(&text, None, shape).is_some();
                self.read_row(row, number, queue);
            }
            LineKind::Row(_) | LineKind::Other => self.read_other(line, &text, number, queue),
        }
    }

    pub(crate) fn read_row(&mut self, row: BoardRow, number: u64, queue: &mut RecordQueue) {
        if !row.may_be_gap() && self.refuses_column("in rows", number, queue) {
            return;
        }
        self.prose_start = None;
        if self.table.has_header() {
            self.table.leave();
        }
        self.block.push(row, number, queue);
    }

    /// Ends the board under way, because one in another form follows.
    pub(crate) fn end_block(&mut self, queue: &mut RecordQueue) {
        self.block.finish(queue);
    }

    pub(crate) fn finish(&mut self, queue: &mut RecordQueue) {
        self.table.finish(queue);
        self.block.finish(queue);
        // A header of one name, with no rows, is an empty dataset.
        if let Some((text, number)) = &self.last_passed
            && !queue.ever_any()
            && !self.table.has_header()
            && !columns::is_board_name(&columns::plain_name(text))
        {
            let text = excerpt(text);
            queue.fault(Fault::fatal(
                *number,
                format!("{text} is not a board, and none follows it"),
            ));
        }
    }

    /// Until its first row, a header of unusual names is only a title with as many fields.
    fn may_be_under_header(&self, line: &[u8]) -> bool {
        let cuts = |line: &[u8], mark| line.iter().filter(|&&byte| byte == mark).count();
        let fits = |title| {
            b",;\t|"
                .iter()
                .any(|&mark| cuts(line, mark) > 0 && cuts(line, mark) == cuts(title, mark))
        };
        self.table.has_header() || self.title.as_deref().is_some_and(fits)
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
            && line::lone_number(text, self.label, self.table.options.shape()) == next
            && !self.block.is_under_way()
            && line > self.label_line + 1
    }

    /// In a list of lines, words are a heading only if the list began with one, and only if they
    /// aren't cut into fields as its records are.
    fn may_head_list(&self, line: &[u8]) -> bool {
        let is_cut = |layout: &Layout| {
            b",;\t|".contains(&layout.delimiter) && line.contains(&layout.delimiter)
        };
        self.title.is_some() && !self.table.layout().is_some_and(is_cut)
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
        self.table.leave();
        self.prose_start = Some(first_word(text).to_owned());
        let wants_solution = self.table.options.detail > Detail::Puzzle;
        for exchange in found {
            let record = exchange.map(|Exchange { puzzle, solution }| Record {
                solution: solution.ok().flatten().filter(|_| wants_solution),
                ..Record::bare(puzzle, number)
            });
            queue.push(record.map_err(|cause| Fault::damaged(number, cause)));
        }
    }

    fn refuses_column(&self, form: &str, number: u64, queue: &mut RecordQueue) -> bool {
        let column = self.table.options.column.as_deref().map(excerpt);
        let cause =
            |column| format!("there is no column {column}, as this board is written {form}");
        (column.map(|column| queue.fault(Fault::fatal(number, cause(column))))).is_some()
    }

    /// Ends the board under way, because a table or list follows.
    fn end_rows(&mut self, queue: &mut RecordQueue) {
        if std::mem::take(&mut self.may_open_with_count) {
            self.block = BlockParser::new(self.table.options.shape());
        }
        self.block.finish(queue);
    }

    fn read_other(&mut self, line: &[u8], text: &str, number: u64, queue: &mut RecordQueue) {
        if self.table.read_header(line) {
            return self.end_rows(queue);
        }
        let title = self.title.as_deref().filter(|_| !queue.ever_any());
        let mut row = RecordQueue::default();
        if self.table.read_row(line, number, title, &mut row) {
            self.end_rows(queue);
            return std::iter::from_fn(|| row.pop()).for_each(|item| queue.push(item));
        }

        let shape = self.table.options.shape();
        let is_list =
            (self.table.layout().is_some() || self.prose_start.is_some()) && self.block.is_empty();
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
            self.title = Some(line.to_vec());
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

/// Whether a line that starts like a comment has a first field such as `#12`, or a board in a field
/// that the mark isn't part of.
fn is_row_of_table(text: &str, shape: Shape) -> bool {
    const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
    let is_id = |(field, _): (&str, &str)| field.trim_start_matches('#').parse::<u64>().is_ok();
    let is_board = |field: &str| shape.content(field.as_bytes()) != cells::Content::Other;
    text.split_once(DELIMITERS).is_some_and(is_id)
        || text.split(DELIMITERS).position(is_board) > Some(0)
}
