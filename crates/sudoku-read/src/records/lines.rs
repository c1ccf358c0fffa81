//! Sends each line outside tables to the list or the rows of a board, and tells headings from
//! damaged records.

use super::list::List;
use super::queue::{Queue, Sequel};
use crate::error::{ReadError, damaged, fatal, too_long};
use crate::fpuzzles::{RULES_IN_WORDS, states_further_rules};
use crate::grammar::alphabet::is_among;
use crate::grammar::causes::{why_no_board, why_no_row};
use crate::grammar::join::{Joined, Joiner};
use crate::grammar::line::{self, Line};
use crate::grammar::question::{self, Exchange};
use crate::layout::Layout;
use crate::limits::MAX_BARE_LINE;
use crate::names;
use crate::record::{Detail, Options, Record};
use crate::text::{excerpt, lossy};

const NOT_TEXT: &str = "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save the \
    file as CSV or plain text";
const LFS_POINTER: &str = "this is a Git LFS pointer, not the data; fetch that with git lfs pull";

#[derive(Default)]
pub(crate) struct Lines {
    options: Options,
    list: List,
    block: Joiner,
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
        let mut lines = Self::default();
        (lines.list.row.size, lines.block) = (options.size, Joiner::new(options.size));
        lines.options = options.clone();
        lines
    }

    /// The layout that the next line probably has.
    #[inline]
    pub(crate) fn layout(&self) -> Option<&Layout> {
        (self.list.layout.as_deref()).filter(|_| self.is_between_boards())
    }

    #[inline]
    pub(crate) fn is_between_boards(&self) -> bool {
        self.block.is_empty()
    }

    pub(crate) fn read(&mut self, line: &[u8], number: u64, queue: &mut Queue) {
        let outcome = self.take(line, number, queue);
        self.hand_over(queue);
        if let Err(error) = outcome {
            queue.push(Err(error));
        }
    }

    fn hand_over(&mut self, queue: &mut Queue) {
        for Joined { board, line, .. } in self.block.joined.drain(..) {
            queue.push(board.map(|puzzle| Record::bare(puzzle, line)));
        }
    }

    /// Ends the board under way, because something else follows.
    pub(crate) fn end_block(&mut self, queue: &mut Queue) {
        if std::mem::take(&mut self.may_open_with_count) {
            self.block = Joiner::new(self.options.size);
        }
        self.block.finish();
        self.hand_over(queue);
    }

    pub(crate) fn finish(&mut self, queue: &mut Queue) {
        self.may_open_with_count = false;
        self.end_block(queue);
        if let Some((text, number)) = self.last_passed.as_ref().filter(|_| !queue.ever_any()) {
            let cause = format!("{} is not a board, and none follows it", excerpt(text));
            queue.push(Err(fatal(*number, cause)));
        }
    }

    fn take(&mut self, line: &[u8], number: u64, queue: &mut Queue) -> Result<(), ReadError> {
        let (text, size) = (&lossy(line), self.options.size);
        self.list.row.line = number;
        if line.len() > MAX_BARE_LINE {
            return Err(too_long(number, "the line", MAX_BARE_LINE));
        } else if number == 1 && text.starts_with("version https://git-lfs.") {
            return Err(fatal(number, LFS_POINTER));
        } else if !line::is_comment(text, size)
            && let Some(record) = self.list.read_alike(line, &self.options)
        {
            self.end_block(queue);
            queue.push(Ok(record));
            return Ok(());
        }
        // A number may open the file, as a count or a label. Later ones must count up from it.
        let alone = line::lone_number(text, self.label, size);
        let alone = alone.filter(|_| !(1..size.side()).contains(&self.block.count()));
        let is_next = alone.is_some() && alone == self.label.map(|last| last + 1);
        match line::classify(text, size) {
            Line::Gap | Line::Comment => self.block.gap(),
            // At 4×4, the label 1000 looks like a row. A row just after a label is one.
            Line::Row(row) if !is_next || number == self.label_line + 1 => {
                if !row.may_be_gap() {
                    self.refuse_column("in rows", number)?;
                }
                (self.may_open_with_count, self.prose_start) =
                    (number == 1 && alone.is_some(), None);
                self.block.push(*row, number);
            }
            _ if alone.is_some() && (is_next || !queue.ever_any()) => {
                self.end_block(queue);
                (self.label, self.label_line) = (alone, number);
                self.last_passed = (alone > Some(0)).then(|| (text.to_string(), number));
            }
            _ => self.take_other(line, text, number, queue)?,
        }
        Ok(())
    }

    fn take_other(
        &mut self,
        line: &[u8],
        text: &str,
        number: u64,
        queue: &mut Queue,
    ) -> Result<(), ReadError> {
        let whole = self.list.read_whole(text, &self.options);
        if whole.is_none() && states_further_rules(line) {
            return Err(fatal(number, RULES_IN_WORDS));
        } else if let Some(record) = whole.or_else(|| self.list.read(line, &self.options)) {
            self.end_block(queue);
            queue.push(record);
            return Ok(());
        } else if line.contains(&0) {
            return Err(fatal(number, NOT_TEXT));
        }
        let (size, layout) = (self.options.size, self.list.layout.as_deref());
        let is_list = (layout.is_some() || self.prose_start.is_some()) && self.block.is_empty();
        // In a list of lines, words are a heading only if the list began with one, and only if they
        // aren't cut into fields as its records are.
        let is_cut = |it: &Layout| b",;\t|".contains(&it.delimiter) && line.contains(&it.delimiter);
        let may_head = !is_list || (self.has_heading && !layout.is_some_and(is_cut));
        let first_word = text.trim_start().split([' ', '/']).next();
        let found = question::boards_in_line(text, size);
        if !found.is_empty() {
            self.refuse_column("within other text", number)?;
            self.end_block(queue);
            (self.list.layout, self.prose_start) = (None, first_word.map(String::from));
            let wants_solution = self.options.detail > Detail::Puzzle;
            let record = |Exchange { puzzle, solution }| Record {
                solution: solution.ok().flatten().filter(|_| wants_solution),
                ..Record::bare(puzzle, number)
            };
            for exchange in found {
                queue.push(exchange.map(record).map_err(|cause| damaged(number, cause)));
            }
        } else if self.prose_start.as_deref() == first_word && text.contains(['=', ':']) {
            Exchange::read(text, None, size).map_err(|cause| damaged(number, cause))?;
        } else if may_head && line::is_heading(text, size) {
            self.end_block(queue);
            queue.sequel = announced_by(text);
            (self.has_heading, self.last_passed) = (true, Some((text.to_owned(), number)));
        } else if is_list {
            return Err(damaged(number, why_no_board(text, size)));
        } else {
            self.block.push_damaged(why_no_row(text, size), number);
        }
        Ok(())
    }

    fn refuse_column(&self, form: &str, number: u64) -> Result<(), ReadError> {
        self.options
            .column
            .as_deref()
            .map(excerpt)
            .map_or(Ok(()), |column| {
                let cause = format!("there is no column {column}, as this board is written {form}");
                Err(fatal(number, cause))
            })
    }
}

/// What a short heading says of the board below it.
fn announced_by(heading: &str) -> Sequel {
    let heading = heading.to_lowercase();
    let words = heading.split(|mark: char| !mark.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let is_stage = |word: &&str| is_among(word, "state current progress entries");
    match words.len() {
        ..=4 if words.iter().any(|word| names::is_solution(word)) => Sequel::Solution,
        ..=4 if words.iter().any(is_stage) => Sequel::Stage,
        _ => Sequel::Unknown,
    }
}
