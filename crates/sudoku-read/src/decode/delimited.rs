//! Lines, and the rows of a table under its header.
//!
//! A header with two usual names is one at once. Any other line of words that opens a file is held
//! until the next shows whether it heads a table.

use std::collections::VecDeque;

use super::row::{Form, Names, Purpose, Row, Step, Subject};
use crate::board::Shape;
use crate::error::Fault;
use crate::fields::Fields;
use crate::grammar::cells::Content;
use crate::grammar::line::{self, LineKind};
use crate::grammar::prose;
use crate::input::Input;
use crate::limits::{MAX_BARE_LINE, MAX_LINE};
use crate::roles::cell_names::{arrangement, names_cells};
use crate::roles::columns::{self, plain_names};
use crate::roles::survey;

const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
const OPEN_QUOTE: &str = "a quote is opened and not closed";
const MAX_TITLES: usize = 64;
const MAX_NAME: usize = 200;

struct Header {
    text: Vec<u8>,
    names: Names,
    delimiter: u8,
    /// How many names aren't empty, and how many are usual ones.
    written: usize,
    usual: usize,
    has_subject: bool,
    /// The columns that had a bare board in the first row.
    boards: Option<Vec<bool>>,
}

pub(super) struct Delimited {
    header: Option<Header>,
    /// The lines that open the file, while they may be titles, and the last that may be a header.
    titles: VecDeque<(Vec<u8>, u64)>,
    candidate: Option<Header>,
    is_past_titles: bool,
    /// The first line of a row whose quote is open.
    open_since: Option<u64>,
    trial: Fields,
}

impl Delimited {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            header: None,
            titles: VecDeque::new(),
            candidate: None,
            is_past_titles: false,
            open_since: None,
            trial: Fields::new(shape),
        }
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.titles.is_empty()
            && self.open_since.is_none()
            && self
                .header
                .as_ref()
                .is_none_or(|header| header.boards.is_some())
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
        let show = |(text, number): (Vec<u8>, u64)| as_line(&text, number, row);
        title.flatten().map(show).is_some()
    }

    pub(super) fn finish(&mut self, purpose: &Purpose) -> Result<Step, Fault> {
        if let Some(line) = self.open_since.take() {
            return Err(open_quote(line, purpose));
        } else if (self.candidate.as_ref())
            .is_some_and(|header| header.has_subject && header.delimiter != b' ')
        {
            // A header without rows is an empty dataset.
            self.titles.clear();
        }
        self.end_titles();
        Ok(if self.titles.is_empty() {
            Step::End
        } else {
            Step::Passed
        })
    }

    /// Takes the line of this length that starts the input, or leaves it for the next call.
    pub(super) fn take(
        &mut self,
        input: &mut Input,
        length: usize,
        row: &mut Row,
        purpose: &Purpose,
    ) -> Result<Step, Fault> {
        let (line, number) = (&input.buffered()[..length], input.line());
        let step = if let Some(first) = self.open_since {
            let inside = line.split(|&byte| byte == b'"').next().unwrap_or(line);
            if self.hides_board(inside, 0, &row.fields) {
                self.open_since = None;
                return Err(open_quote(first, purpose));
            }
            let is_closed = row.fields.resume(line);
            self.go_on(is_closed, row, purpose)
        } else if self.takes_header(line, purpose) {
            Ok(Step::Passed)
        } else if let Some(header) = &self.header {
            row.start(Form::Delimited(header.delimiter), number);
            row.name(&header.names);
            if is_between_rows(line, purpose) {
                Ok(Step::Passed)
            } else {
                let is_closed = row.fields.split(line, header.delimiter);
                self.go_on(is_closed, row, purpose)
            }
        } else if self.is_past_titles {
            as_line(line, number, row);
            Ok(Step::Row)
        } else if self.holds_title(line, number, purpose) {
            Ok(Step::Passed)
        } else {
            self.end_titles();
            return Ok(Step::Passed);
        };
        input.skip_line(length);
        step
    }

    /// Goes on with a row, once a line of it has been split.
    fn go_on(&mut self, is_closed: bool, row: &Row, purpose: &Purpose) -> Result<Step, Fault> {
        let fields = &row.fields;
        self.open_since = None;
        if fields.size() > MAX_LINE + 1 {
            return Err(Fault::too_long(row.line));
        } else if is_closed {
            let is_board = |at| purpose.shape.board(fields.get(at)).is_some();
            if let Some(header @ Header { boards: None, .. }) = &mut self.header {
                header.boards = Some((0..fields.len()).map(is_board).collect());
            }
            return Ok(Step::Row);
        } else if self.hides_board(fields.open_text(), fields.len(), fields) {
            return Err(open_quote(row.line, purpose));
        }
        self.open_since = Some(row.line);
        Ok(Step::Passed)
    }

    /// Whether text inside quotes, taken as the fields from `first` on, has a board just where rows
    /// have one. That shows that the quote should have been closed.
    fn hides_board(&self, text: &[u8], first: usize, fields: &Fields) -> bool {
        let Some(header) = &self.header else {
            return false;
        };
        let (shape, width) = (fields.shape, header.names.len());
        let pieces = Vec::from_iter(text.split(|&byte| byte == header.delimiter).take(width + 1));
        if pieces.len() >= shape.cells() && width >= shape.cells() {
            return shape.tally(&String::from_utf8_lossy(text)).0 >= shape.cells();
        }
        let had_board = |at| (header.boards.as_ref()).is_none_or(|had| had.get(at) == Some(&true));
        first + pieces.len() == width
            && (first..).zip(pieces).any(|(at, piece)| {
                at != fields.len() && had_board(at) && shape.board(piece).is_some()
            })
    }

    /// Passes a header that can't be anything else, or a repeat of the last, as in joined parts.
    /// If the line shows that the one before it was a header, that is taken, but the line is not.
    fn takes_header(&mut self, line: &[u8], purpose: &Purpose) -> bool {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if (self.header.as_ref()).is_some_and(|header| header.text == line) {
            return true;
        }
        let has_words = line
            .iter()
            .fold(false, |has, &byte| has | byte.is_ascii_alphabetic());
        let may_come = !self.is_past_titles || (has_words && !purpose.is_for_answers());
        let own = may_come.then(|| Header::new(line, &mut self.trial, purpose));
        let own = own.flatten();
        // A second line of names shows the first to be a title.
        self.candidate.take_if(|_| {
            own.as_ref().is_some_and(|own| {
                own.has_subject
                    && own.written > 1
                    && own.delimiter != b' '
                    && !purpose.is_for_answers()
            })
        });
        let sure = own.filter(|own| own.is_sure(purpose.shape));
        let is_header = sure.is_some();
        let above =
            || (self.candidate).take_if(|above| above.heads(line, &mut self.trial, purpose));
        if let Some(header) = sure.or_else(above) {
            self.header = Some(header);
            self.titles.clear();
            self.end_titles();
        }
        is_header
    }

    /// Holds a line that opens the file, unless it may be a record or a part of one.
    fn holds_title(&mut self, line: &[u8], number: u64, purpose: &Purpose) -> bool {
        if line.len() > MAX_BARE_LINE || line.contains(&0) || self.titles.len() == MAX_TITLES {
            return false;
        }
        let (text, shape) = (String::from_utf8_lossy(line), purpose.shape);
        let is_title = match line::classify(&text, shape) {
            LineKind::Gap | LineKind::Comment => true,
            LineKind::Row(row) => row.may_be_gap() && self.candidate.is_some(),
            LineKind::Other => {
                let own = Header::new(line, &mut self.trial, purpose);
                let is_words =
                    line::is_heading(&text, shape) && prose::boards_in_line(&text, shape).is_none();
                self.candidate = own.filter(|own| own.has_subject || is_words);
                self.candidate.is_some()
                    || is_words
                    || line::lone_number(&text, None, shape).is_some()
                        && purpose.subject == Subject::Boards
            }
        };
        self.titles
            .extend(is_title.then(|| (line.to_vec(), number)));
        is_title
    }
}

impl Header {
    /// The line as names, unless it has a board, the remains of one or a long text. Of the ways to
    /// cut it, the first that gives a usual name counts.
    fn new(line: &[u8], fields: &mut Fields, purpose: &Purpose) -> Option<Self> {
        (line.len() <= MAX_BARE_LINE).then_some(())?;
        let cut = |delimiter| {
            let is_name = |name: &[u8]| {
                name.len() <= MAX_NAME && purpose.shape.content(name) == Content::Other
            };
            (fields.split(line, delimiter) && (0..fields.len()).all(|at| is_name(fields.get(at))))
                .then_some(())?;
            let names = fields.to_vec();
            let plain = plain_names(&names);
            let count =
                |test: &dyn Fn(&str) -> bool| plain.iter().filter(|name| test(name)).count();
            let is_usual = |name: &str| columns::is_usual_name(name) || purpose.names_subject(name);
            Some(Self {
                text: line.to_vec(),
                delimiter,
                written: count(&|name| !name.is_empty()),
                usual: count(&is_usual),
                has_subject: count(&|name| purpose.names_subject(name)) > 0
                    || names_cells(&plain, purpose.shape)
                    || arrangement(&plain, purpose.shape).is_some(),
                names: names.into(),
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

    fn is_sure(&self, shape: Shape) -> bool {
        // Words with spaces between them are a title, unless they name a board's cells.
        self.has_subject
            && (self.usual >= 2 && self.delimiter != b' '
                || names_cells(&plain_names(&self.names), shape))
    }

    /// Whether `line` is a row under this.
    fn heads(&self, line: &[u8], fields: &mut Fields, purpose: &Purpose) -> bool {
        let is_closed = fields.split(line, self.delimiter);
        let (is_alike, is_table) = (
            fields.len() == self.names.len(),
            self.written > 1 && self.delimiter != b' ',
        );
        let has_board = || {
            let is_text = |at| prose::content(fields.get(at), purpose.shape) == Content::Prose;
            survey::contents(fields).any(Content::shows_board) || (0..fields.len()).any(is_text)
        };
        match (self.has_subject, purpose.subject) {
            (true, Subject::Answers | Subject::Ranks) => {
                self.delimiter != b' '
                    && (is_alike || !is_closed || !is_table || is_between_rows(line, purpose))
            }
            (false, Subject::Answers | Subject::Ranks) => false,
            _ if is_between_rows(line, purpose) => false,
            (true, _) if is_table => !is_closed || is_alike || (fields.len() > 1 && has_board()),
            _ if !is_closed => {
                fields.len() < self.names.len()
                    && (self.has_subject || self.text.iter().all(|&byte| byte != b' ') || is_table)
            }
            _ => is_alike && (is_table || self.has_subject) && has_board(),
        }
    }
}

fn as_line(text: &[u8], number: u64, row: &mut Row) {
    row.start(Form::Line, number);
    row.fields.push(text);
}

/// No later answer could be matched with its puzzle.
fn open_quote(line: u64, purpose: &Purpose) -> Fault {
    match purpose.is_for_answers() {
        true => Fault::fatal(line, OPEN_QUOTE),
        false => Fault::damaged(line, OPEN_QUOTE),
    }
}

/// Whether a line under a header is an empty row, a rule or a comment.
fn is_between_rows(line: &[u8], purpose: &Purpose) -> bool {
    let may_be_comment = matches!(line.trim_ascii_start(), [b'#' | b'/' | b'`' | 0xef, ..]);
    if line.len() > MAX_BARE_LINE || (!may_be_comment && line.iter().any(u8::is_ascii_alphanumeric))
    {
        return false;
    }
    let (text, shape) = (String::from_utf8_lossy(line), purpose.shape);
    let is_empty = |text: &str| text.chars().all(crate::grammar::cells::is_spacer);
    match line::classify(&text, shape) {
        _ if purpose.is_for_answers() => {
            text.contains("|--") || text.contains("|:-") || text.contains("| --")
        }
        // CSV has no comments, so this may be a row whose first field starts that way.
        LineKind::Comment => {
            let is_id =
                |(field, _): (&str, &str)| field.trim_start_matches('#').parse::<u64>().is_ok();
            let is_board = |field: &str| shape.content(field.as_bytes()) != Content::Other;
            !text.split_once(DELIMITERS).is_some_and(is_id)
                && text.split(DELIMITERS).position(is_board) <= Some(0)
        }
        _ if text.matches('"').count() % 2 == 1 => false,
        LineKind::Gap => true,
        LineKind::Row(row) => row.may_be_gap(),
        LineKind::Other => is_empty(&text),
    }
}
