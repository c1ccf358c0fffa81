//! Lines, and the rows of a table under its header.
//!
//! A header with two usual names is one at once. Any other line of words that opens a file is held
//! until the next shows whether it heads a table.

use std::collections::VecDeque;
use std::sync::Arc;

use super::input::Input;
use super::purpose::{Purpose, Step, Subject};
use crate::error::{ReadError, damaged, fatal, too_long};
use crate::fpuzzles;
use crate::grammar::content::Content;
use crate::grammar::line::{self, Line};
use crate::grammar::{alphabet, bare, question};
use crate::limits::{MAX_BARE_LINE, MAX_LINE};
use crate::names;
use crate::roles::cell_names::{arrangement, names_cells};
use crate::roles::survey;
use crate::row::{Form, Names, Row};
use crate::text::lossy;

const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
const MAX_TITLES: usize = 64;
const MAX_NAME: usize = 200;

#[derive(Clone)]
struct Header {
    text: Vec<u8>,
    names: Arc<Names>,
    delimiter: u8,
    /// It has several names, and more than spaces between them.
    is_table: bool,
    has_subject: bool,
    /// It can't be a title.
    is_sure: bool,
    /// The columns that had a bare board in the first row.
    boards: Option<Vec<bool>>,
}

#[derive(Default)]
pub(super) struct Delimited {
    header: Option<Header>,
    /// The lines that open the file, while they may be titles, and the last that may be a header.
    titles: VecDeque<(Vec<u8>, u64)>,
    candidate: Option<Header>,
    is_past_titles: bool,
    /// The first line of a row whose quote is open.
    open_since: Option<u64>,
    trial: Row,
}

impl Delimited {
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        let awaits_row = matches!(self.header, Some(Header { boards: None, .. }));
        self.titles.is_empty() && self.open_since.is_none() && !awaits_row
    }

    /// One for a later stretch of the file.
    pub(super) fn fork(&self) -> Self {
        Self {
            header: self.header.clone(),
            is_past_titles: true,
            ..Self::default()
        }
    }

    pub(super) fn is_in_table(&self) -> bool {
        self.header.is_some()
    }

    pub(super) fn end_titles(&mut self) {
        (self.is_past_titles, self.candidate) = (true, None);
    }

    /// Hands over a line that turned out to head no table.
    pub(super) fn release(&mut self, row: &mut Row) -> bool {
        let title = self.is_past_titles.then(|| self.titles.pop_front());
        (title
            .flatten()
            .map(|(text, number)| as_line(&text, number, row)))
        .is_some()
    }

    pub(super) fn finish(&mut self, purpose: &Purpose) -> Result<Step, ReadError> {
        if let Some(line) = self.open_since.take() {
            return Err(open_quote(line, purpose));
        } else if (self.candidate.as_ref()).is_some_and(|it| it.has_subject && it.delimiter != b' ')
        {
            // A header without rows is an empty dataset.
            self.titles.clear();
        }
        self.end_titles();
        Ok([Step::Passed, Step::End][usize::from(self.titles.is_empty())])
    }

    /// Takes the line of this length that starts the input, or leaves it for the next call.
    pub(super) fn take(
        &mut self,
        input: &mut Input,
        length: usize,
        row: &mut Row,
        purpose: &Purpose,
    ) -> Result<Step, ReadError> {
        let (line, number) = (&input.buffered()[..length], input.line());
        let mut step = Ok(Step::Passed);
        let is_open = self.open_since.take().is_some();
        let is_header = !is_open && self.takes_header(line, purpose);
        match &mut self.header {
            _ if is_header => {}
            Some(header) if is_open => {
                let inside = line.split(|&byte| byte == b'"').next().unwrap_or(line);
                if header.has_board_in(inside, 0, row) {
                    return Err(open_quote(row.line, purpose));
                }
                step = header.check(row.parse(line, header.delimiter, false), row, purpose);
                self.open_since = Some(row.line).filter(|_| step == Ok(Step::Passed));
            }
            Some(_) if is_between_rows(line, purpose) => {}
            Some(header) => {
                row.line = number;
                row.name(&header.names);
                step = header.check(row.split(line, header.delimiter), row, purpose);
                self.open_since = Some(number).filter(|_| step == Ok(Step::Passed));
            }
            None if self.is_past_titles => step = Ok(as_line(line, number, row)),
            None => match self.is_title(line, purpose) {
                true => self.titles.push_back((line.to_vec(), number)),
                false => {
                    self.end_titles();
                    return step;
                }
            },
        }
        input.skip_line(length);
        step
    }

    /// Passes a header that can't be anything else, or a repeat of the last, as in joined parts.
    /// If the line shows that the one before it was a header, that is taken, but the line is not.
    fn takes_header(&mut self, line: &[u8], purpose: &Purpose) -> bool {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if self.header.as_ref().is_some_and(|it| it.text == line) {
            return true;
        }
        let has_words = || (line.iter()).fold(false, |has, it| has | it.is_ascii_alphabetic());
        if self.is_past_titles && (purpose.is_for_answers() || !has_words()) {
            return false;
        }
        self.trial.size = purpose.size;
        let own = Header::new(line, &mut self.trial, purpose);
        // A second line of names shows the first to be a title.
        let has_names = own.as_ref().is_some_and(|it| it.has_subject && it.is_table);
        self.candidate
            .take_if(|_| has_names && !purpose.is_for_answers());
        let sure = own.filter(|own| own.is_sure);
        let is_header = sure.is_some();
        let above = || (self.candidate).take_if(|it| it.heads(line, &mut self.trial, purpose));
        if let Some(header) = sure.or_else(above) {
            self.header = Some(header);
            self.titles.clear();
            self.end_titles();
        }
        is_header
    }

    /// Whether a line that opens the file is neither a record nor a part of one.
    fn is_title(&mut self, line: &[u8], purpose: &Purpose) -> bool {
        if line.len() > MAX_BARE_LINE || line.contains(&0) || self.titles.len() == MAX_TITLES {
            return false;
        }
        let (text, size) = (&lossy(line), purpose.size);
        match line::classify(text, size) {
            Line::Gap | Line::Comment => true,
            _ if fpuzzles::links_in(text).next().is_some() => false,
            Line::Row(row) => row.may_be_gap() && self.candidate.is_some(),
            Line::Other => {
                let is_words =
                    line::is_heading(text, size) && question::boards_in_line(text, size).is_empty();
                let is_count = line::lone_number(text, None, size).is_some();
                let own = Header::new(line, &mut self.trial, purpose);
                self.candidate = own.filter(|own| own.has_subject || is_words);
                self.candidate.is_some()
                    || is_words
                    || (is_count && purpose.subject == Subject::Boards)
            }
        }
    }
}

impl Header {
    /// The line as names, unless it has a board, the remains of one or a long text. Of the ways to
    /// cut it, the first that gives a usual name counts.
    fn new(line: &[u8], trial: &mut Row, purpose: &Purpose) -> Option<Self> {
        let size = (line.len() <= MAX_BARE_LINE).then_some(purpose.size)?;
        let is_name =
            |name: &[u8]| name.len() <= MAX_NAME && Content::of(name, size) == Content::Other;
        let cut = |delimiter| {
            (trial.split(line, delimiter) && trial.fields().all(is_name)).then_some(())?;
            let names = Names::new(trial.fields().map(Vec::from).collect(), Vec::new());
            let plain = || names.plain.iter().filter(|name| !name.is_empty());
            let usual = plain().filter(|name| names::is_usual(name) || purpose.names_subject(name));
            let has_cells = names_cells(&names.plain, size);
            let has_subject = plain().any(|name| purpose.names_subject(name))
                || has_cells
                || arrangement(&names.plain, size).is_some();
            Some(Self {
                text: line.to_vec(),
                delimiter,
                is_table: plain().count() > 1 && delimiter != b' ',
                has_subject,
                // Words with spaces between them are a title, unless they name a board's cells.
                is_sure: has_cells || (has_subject && usual.count() > 1 && delimiter != b' '),
                names,
                boards: None,
            })
        };
        let mut marks = Vec::from_iter(DELIMITERS.map(|mark| mark as u8));
        marks.retain(|mark| line.contains(mark));
        if marks.is_empty() {
            marks.push(b',');
            marks.extend(line.trim_ascii().contains(&b' ').then_some(b' '));
        }
        (marks.into_iter().filter_map(cut)).min_by_key(|header| !header.has_subject)
    }

    /// Whether `line` is a row under this.
    fn heads(&self, line: &[u8], trial: &mut Row, purpose: &Purpose) -> bool {
        let (is_closed, width) = (trial.split(line, self.delimiter), self.names.plain.len());
        let (is_alike, is_gap) = (trial.len() == width, is_between_rows(line, purpose));
        let has_board = || {
            survey::columns(trial)
                .iter()
                .any(|it| it.content.shows_board())
                || trial
                    .fields()
                    .any(|it| Content::of_named(it, purpose.size) == Content::Prose)
                || (trial.fields())
                    .any(|it| fpuzzles::is_fpuzzle(it) || fpuzzles::is_link(&lossy(it)))
        };
        if purpose.subject != Subject::Boards {
            let may_be_row = is_alike || !is_closed || !self.is_table || is_gap;
            return self.has_subject && self.delimiter != b' ' && may_be_row;
        }
        match (self.has_subject, self.is_table) {
            _ if is_gap => false,
            (true, true) => !is_closed || is_alike || (trial.len() > 1 && has_board()),
            (false, false) => !is_closed && trial.len() < width && !self.text.contains(&b' '),
            _ if is_closed => is_alike && has_board(),
            _ => trial.len() < width,
        }
    }

    /// What came of splitting one more line of a row. It is passed while a quote is open.
    fn check(&mut self, is_closed: bool, row: &Row, purpose: &Purpose) -> Result<Step, ReadError> {
        let is_board = |field| bare::board(field, row.size).is_some();
        if row.bytes() > MAX_LINE {
            Err(too_long(row.line, "the row", MAX_LINE))
        } else if is_closed {
            self.boards
                .get_or_insert_with(|| row.fields().map(is_board).collect());
            Ok(Step::Row)
        } else if self.has_board_in(row.open_text(), row.len(), row) {
            Err(open_quote(row.line, purpose))
        } else {
            Ok(Step::Passed)
        }
    }

    /// Whether text inside quotes, taken as the fields from `first` on, has a board just where rows
    /// have one. That shows that the quote should have been closed.
    fn has_board_in(&self, text: &[u8], first: usize, row: &Row) -> bool {
        let (size, width) = (row.size, self.names.plain.len());
        let pieces = Vec::from_iter(text.split(|&byte| byte == self.delimiter).take(width + 1));
        let cells = pieces
            .iter()
            .filter(|it| alphabet::lone_cell(&lossy(it), size).is_some());
        let had_board = |at| (self.boards.as_ref()).is_none_or(|had| had.get(at) == Some(&true));
        let is_board = |(at, piece): (usize, &&[u8])| {
            at != row.len() && had_board(at) && bare::board(piece, size).is_some()
        };
        (width >= size.cells() && cells.count() >= size.cells())
            || (first + pieces.len() == width && (first..).zip(&pieces).any(is_board))
    }
}

fn as_line(text: &[u8], number: u64, row: &mut Row) -> Step {
    row.start(Form::Line, number);
    row.push(text);
    Step::Row
}

fn open_quote(line: u64, purpose: &Purpose) -> ReadError {
    let cause = "a quote is opened and not closed";
    match purpose.is_for_answers() {
        // No later answer could be matched with its puzzle.
        true => fatal(line, cause),
        false => damaged(line, cause),
    }
}

/// Whether a line under a header is an empty row, a rule or a comment.
fn is_between_rows(line: &[u8], purpose: &Purpose) -> bool {
    let may_be_comment = matches!(line.trim_ascii_start(), [b'#' | b'/' | b'`' | 0xef, ..]);
    if line.len() > MAX_BARE_LINE || (!may_be_comment && line.iter().any(u8::is_ascii_alphanumeric))
    {
        return false;
    }
    let (text, size) = (lossy(line), purpose.size);
    match line::classify(&text, size) {
        _ if purpose.is_for_answers() => ["|--", "|:-", "| --"].iter().any(|it| text.contains(it)),
        // CSV has no comments, so this may be a row whose first field starts that way.
        Line::Comment => {
            let is_id = |(id, _): (&str, _)| id.trim_start_matches('#').parse::<u64>().is_ok();
            let is_board = |field: &str| Content::of(field.as_bytes(), size) != Content::Other;
            !text.split_once(DELIMITERS).is_some_and(is_id)
                && text.split(DELIMITERS).position(is_board) <= Some(0)
        }
        _ if text.matches('"').count() % 2 == 1 => false,
        Line::Gap => true,
        Line::Row(row) => row.may_be_gap(),
        Line::Other => alphabet::is_empty(&text),
    }
}
