//! Sends each line to the table or the block, and tells headings from damaged records.

use super::block::Block;
use super::error::{Fault, excerpt};
use super::fast::Steady;
use super::layout::Layout;
use super::line::{self, Kind, Row};
use super::record::{Found, Options};
use super::table::Table;
use super::{cells, columns};

const NOT_TEXT: &str = "this is not text in UTF-8, or in UTF-16 with a byte-order mark; \
                        save the file as CSV or plain text";

pub(super) struct Text {
    table: Table,
    block: Block,
    /// The last heading in words.
    title: Option<Vec<u8>>,
    /// The last heading or number, and its line.
    last_passed: Option<(String, u64)>,
    /// The last number that stood alone on a line.
    label: Option<u64>,
}

impl Text {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            table: Table::new(options),
            block: Block::default(),
            title: None,
            last_passed: None,
            label: None,
        }
    }

    /// The layout that the next line probably has, if the fast path can read it.
    pub(super) fn steady_layout(&self) -> Option<Steady> {
        let layout = self.table.layout().filter(|_| self.block.is_empty())?;
        Steady::new(layout, self.table.options().detail)
    }

    /// Whether a line that starts with a bracket is a row of a table, and not JSON.
    pub(super) fn is_in_table(&self) -> bool {
        self.table.has_header()
    }

    pub(super) fn read_line(&mut self, line: &[u8], number: u64, found: &mut Found) {
        if self.table.resume(line, found) {
            return;
        }
        let text = String::from_utf8_lossy(line);
        if (self.table.is_settled() || !line::is_comment(&text))
            && let Some(record) = self.table.read_alike(line, number)
        {
            self.block.finish(found);
            return found.push(Ok(record));
        }
        match line::classify(&text) {
            Kind::Gap if self.table.has_header() && text.matches('"').count() % 2 == 1 => {
                self.read_other(line, &text, number, found);
            }
            Kind::Gap => self.block.gap(found),
            // CSV has no comments, so under a header this is a row whose first field starts with #.
            Kind::Comment if self.table.has_header() && is_row_of_table(&text) => {
                self.read_other(line, &text, number, found);
            }
            Kind::Comment => self.block.gap(found),
            Kind::Row(row) if row.may_be_gap() && self.table.has_header() => {}
            Kind::Row(row) if !self.table.is_settled() => self.read_row(row, number, found),
            Kind::Row(_) | Kind::Other => self.read_other(line, &text, number, found),
        }
    }

    pub(super) fn read_row(&mut self, row: Row, number: u64, found: &mut Found) {
        if let Some(column) = &self.table.options().column
            && !row.may_be_gap()
        {
            let cause = format!(
                "there is no column {}, as this board is written in rows",
                excerpt(column)
            );
            return found.fault(Fault::fatal(number, cause));
        }
        if self.table.has_header() {
            self.table.leave();
        }
        self.block.push(row, number, found);
    }

    /// Ends the board under way, because one in another form follows.
    pub(super) fn end_block(&mut self, found: &mut Found) {
        self.block.finish(found);
    }

    pub(super) fn finish(&mut self, found: &mut Found) {
        self.table.finish(found);
        self.block.finish(found);
        // A header of one name, with no rows, is an empty dataset.
        if let Some((text, number)) = &self.last_passed
            && !found.ever_any()
            && !self.table.has_header()
            && !columns::is_board_name(&columns::plain_name(text))
        {
            let text = excerpt(text);
            found.fault(Fault::fatal(
                *number,
                format!("{text} is not a board, and none follows it"),
            ));
        }
    }

    /// A number may open the file, as a count or a label. Later ones must count up from it.
    fn may_label(&self, number: u64, found: &Found) -> bool {
        !self.block.is_under_way()
            && (!found.ever_any() || self.label.is_some_and(|last| number == last + 1))
    }

    /// In a list of lines, words are a heading only if the list began with one, and only if they
    /// aren't cut into fields as its records are.
    fn may_head_list(&self, line: &[u8]) -> bool {
        let is_cut = |layout: &Layout| {
            b",;\t|".contains(&layout.delimiter) && line.contains(&layout.delimiter)
        };
        self.title.is_some() && !self.table.layout().is_some_and(is_cut)
    }

    fn read_other(&mut self, line: &[u8], text: &str, number: u64, found: &mut Found) {
        if self.table.read_header(line) {
            return self.block.finish(found);
        }
        let title = self.title.as_deref().filter(|_| !found.ever_any());
        let mut row = Found::default();
        if self.table.read_row(line, number, title, &mut row) {
            self.block.finish(found);
            return std::iter::from_fn(|| row.pop()).for_each(|item| found.push(item));
        }

        let is_list = self.table.layout().is_some() && self.block.is_empty();
        if line.contains(&0) {
            found.fault(Fault::fatal(number, NOT_TEXT));
        } else if let Some(label) =
            line::lone_number(text).filter(|&label| self.may_label(label, found))
        {
            self.block.finish(found);
            self.label = Some(label);
            self.last_passed = Some((text.to_owned(), number)).filter(|_| label > 0);
        } else if line::is_heading(text) && (!is_list || self.may_head_list(line)) {
            self.block.finish(found);
            self.title = Some(line.to_vec());
            self.last_passed = Some((text.to_owned(), number));
        } else if is_list {
            found.fault(Fault::damaged(number, cells::why_no_board(text)));
        } else {
            self.block
                .push_damaged(line::why_no_row(text), number, found);
        }
    }
}

/// Whether a line that starts like a comment has a first field such as `#12`, or a board in a field
/// that the mark isn't part of.
fn is_row_of_table(text: &str) -> bool {
    const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
    let is_id = |(field, _): (&str, &str)| field.trim_start_matches('#').parse::<u64>().is_ok();
    let is_board = |field: &str| cells::Look::of_text(field.as_bytes()) != cells::Look::Other;
    text.split_once(DELIMITERS).is_some_and(is_id)
        || text.split(DELIMITERS).position(is_board) > Some(0)
}
