//! JSON and JSON Lines. A row is held whole, and what only holds rows is entered, so it streams.

mod frame;
mod kinds;
mod object;

use super::input::Input;
use super::purpose::{Purpose, Step};
use crate::error::{ReadError, damaged, fatal, too_long};
use crate::fpuzzles::is_fpuzzle;
use crate::grammar::bare;
use crate::limits::{MAX_BARE_LINE, MAX_DEPTH, MAX_HELD, MAX_LINE};
use crate::literal::{self, Cursor, Dialect, Literal, Spans, Stop, token, value_end};
use crate::names;
use crate::row::{Form, Row};
use frame::Frame;
use kinds::{List, Signs};
use object::{Keys, push_value};

/// So much of a line shows whether it starts a value.
pub(super) const TELLING: usize = 4096;
/// An object this long is looked into before it is whole.
const LARGE: usize = 16 << 20;

const LATE_RULES: &str = "the puzzles so far were read without their rules, which come too late in \
    so large an object; write one object for each row";

/// What an array or an object that has been entered has shown.
#[derive(Clone, Copy, Default)]
struct Holder {
    /// Most of its members only describe it. Otherwise each part is a row, or holds some.
    has_members: bool,
    /// Nothing in it is wanted.
    is_ignored: bool,
    /// It, or an object around it, has a list of puzzles.
    has_puzzles: bool,
    /// One of its members was a row.
    has_rows: bool,
    /// Its puzzles are taken before its other lists have been seen.
    is_streamed: bool,
}

/// What to do with the value ahead.
enum Verdict {
    Enter(Holder),
    Frame(Box<Frame>),
    /// It ends here, and has been made a row or is passed over.
    Took(usize, Step),
    /// Its line is no JSON after all.
    Text,
}

#[derive(Default)]
pub(super) struct Json {
    pub(super) is_under_way: bool,
    open: Vec<(Cursor, Holder)>,
    frame: Option<Box<Frame>>,
    /// The line on which the last outermost value ended.
    pub(super) ended_on: u64,
    /// A line that is left to the text's decoder.
    declined: u64,
    /// The line on which an object went wrong, while what is left of it is passed over.
    broken: Option<u64>,
    /// How much text is worth another look at a value that didn't end, and how much it may have.
    enough: usize,
    limit: usize,
    keys: Keys,
    members: Vec<Spans>,
}

impl Json {
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        !self.is_under_way && self.broken.is_none()
    }

    /// One for a later stretch of the file, whose lines count from 2.
    pub(super) fn fork(&self) -> Self {
        Self {
            ended_on: 1,
            keys: self.keys.clone(),
            ..Self::default()
        }
    }

    /// Takes over if a value starts on this line.
    pub(super) fn starts_at(&mut self, line: &[u8], number: u64) -> bool {
        let is_inside = matches!(line, [b' ' | b'\t' | b'"' | b']' | b'}', ..]);
        self.broken = self.broken.filter(|&first| number == first || is_inside);
        self.is_under_way = self.broken.is_none() && number != self.declined && starts_value(line);
        self.is_under_way
    }

    pub(super) fn step(
        &mut self,
        input: &mut Input,
        row: &mut Row,
        purpose: &Purpose,
    ) -> Result<Step, ReadError> {
        if let Some(mut frame) = self.frame.take() {
            if frame
                .next(input.buffered(), input.line(), row, purpose)
                .is_none()
            {
                return Ok(self.pass(input, frame.end, Step::Passed));
            }
            self.frame = Some(frame);
            return Ok(Step::Row);
        } else if input.buffered().len() < self.enough && !input.is_exhausted {
            return Ok(Step::Starved);
        }
        (self.enough, self.limit) = (0, MAX_LINE);
        (self.take(input, row, purpose)).or_else(|stop| self.stopped(stop, input, purpose))
    }

    /// Goes past the next value or closing bracket, or into the value.
    fn take(&mut self, input: &mut Input, row: &mut Row, purpose: &Purpose) -> Result<Step, Stop> {
        let (text, mut outer) = (input.buffered(), self.open.last().cloned());
        let (key, start) = match &mut outer {
            None => (0..0, token(text, 0)?),
            Some((cursor, _)) => match cursor.advance(text)? {
                Some(key) => (key, std::mem::take(&mut cursor.at)),
                None => {
                    self.open.pop();
                    return Ok(self.pass(input, cursor.at, Step::Passed));
                }
            },
        };
        row.start(Form::Object, input.line_at(start));
        row.is_nested = self.open.iter().any(|(cursor, _)| cursor.closer == b'}');
        let verdict = self.judge(input, &text[key], start, row, purpose)?;
        if let Some((open, (cursor, mut holder))) = self.open.last_mut().zip(outer) {
            holder.has_rows |= matches!(verdict, Verdict::Took(_, Step::Row));
            *open = (cursor, holder);
        }
        match verdict {
            Verdict::Enter(_) if self.open.len() == MAX_DEPTH => return Err(Stop::Deep),
            Verdict::Enter(holder) => {
                let mut cursor = Cursor::new(text, start, Dialect::Json);
                input.skip(std::mem::take(&mut cursor.at));
                self.open.push((cursor, holder));
            }
            Verdict::Frame(frame) => self.frame = Some(frame),
            Verdict::Text => (self.is_under_way, self.declined) = (false, input.line()),
            Verdict::Took(end, step) => return Ok(self.pass(input, end, step)),
        }
        Ok(Step::Passed)
    }

    fn pass(&mut self, input: &mut Input, end: usize, step: Step) -> Step {
        input.skip(end);
        if self.open.is_empty() {
            (self.is_under_way, self.ended_on) = (false, input.line());
        }
        step
    }

    /// Decides about the value at `start`, and fills in the row if it is one.
    fn judge(
        &mut self,
        input: &Input,
        key: &[u8],
        start: usize,
        row: &mut Row,
        purpose: &Purpose,
    ) -> Result<Verdict, Stop> {
        let (text, depth, size) = (input.buffered(), self.open.len(), purpose.size);
        let outer = self.open.last().map(|open| open.1).unwrap_or_default();
        let (is_member, mut inner) = (outer.has_members, Holder::default());
        inner.has_puzzles = outer.has_puzzles;
        let find_end = || value_end(text, start, depth, Dialect::Json);
        if outer.is_ignored {
            return Ok(Verdict::Took(find_end()?, Step::Passed));
        }
        // A model's answer may be a list of samples, so only a whole file is a list of answers.
        let may_hold_rows = !purpose.is_for_answers()
            || is_member
            || (depth == 0 && self.ended_on == 0 && is_alone(input, start)?);
        let object_end = match (text[start] == b'{').then(|| self.scan_object(text, start)) {
            Some(Err(Stop::Short)) if text.len() > LARGE && may_hold_rows => None,
            end => end.transpose()?,
        };
        let members = self.members.iter().filter(|_| object_end.is_some());
        let members = members.map(|(key, value)| [key, value].map(|span| &text[span.clone()]));
        let is_usual = self.keys.fill(members, row) && !is_member;
        let value = Literal(
            &text[start..object_end.unwrap_or(text.len())],
            Dialect::Json,
        );

        let is_row = is_usual || (object_end.is_some() && is_fpuzzle(value.0));
        if may_hold_rows && !is_row && kinds::is_list(value, size) {
            if is_member {
                let Some(list) = List::new(Literal(key, Dialect::Json), value, size) else {
                    return Ok(Verdict::Took(find_end()?, Step::Passed));
                };
                if outer.is_streamed && list.is_column_of_wholes() {
                    return Err(Stop::Refused(LATE_RULES));
                }
                inner.is_ignored = match &purpose.wanted {
                    Some(wanted) => !list.has_objects && *wanted != list.name,
                    None => outer.has_puzzles && !names::may_ask(&list.name),
                };
            }
            return Ok(Verdict::Enter(inner));
        } else if may_hold_rows && !is_row && value.is_object() {
            let mut signs = Signs::default();
            signs.add(value, true, purpose);
            (inner.has_members, inner.has_puzzles) = (true, outer.has_puzzles || signs.has_puzzles);
            let are_puzzles_enough =
                || signs.has_puzzles && !purpose.wants_more && value.member("columns").is_none();
            match (object_end, signs.holds_rows()) {
                (Some(_), true) => {
                    let frame = Frame::new(text, value, purpose)?.map(Box::new);
                    return Ok(frame.map_or(Verdict::Enter(inner), Verdict::Frame));
                }
                (Some(end), _) if is_member && !outer.has_rows && !signs.has_subject => {
                    return Ok(Verdict::Took(end, Step::Passed));
                }
                (Some(_), _) => {}
                (None, true)
                    if !signs.has_wholes && (signs.has_listed_objects || are_puzzles_enough()) =>
                {
                    inner.is_streamed = true;
                    return Ok(Verdict::Enter(inner));
                }
                (None, is_table) => {
                    self.limit = if is_table { MAX_HELD } else { MAX_LINE };
                    return Err(Stop::Short);
                }
            }
        }

        let end = object_end.map_or_else(find_end, Ok)?;
        let (json, has_id) = (
            &text[start..end],
            purpose.is_for_answers() && !key.is_empty(),
        );
        let has_named_rows =
            || !is_row && self.members.len() == size.side() && bare::board(json, size).is_some();
        if json.len() > MAX_LINE {
            return Err(Stop::Long);
        } else if value.is_object() && !has_named_rows() {
            if purpose.wants_source {
                row.object = literal::with_nulls(json);
            }
        } else if is_member {
            return Ok(Verdict::Took(end, Step::Passed));
        } else if depth == 0 && is_row_of_board(Literal(json, Dialect::Json), size.side()) {
            return Ok(Verdict::Text);
        } else if has_id {
            self.keys.fill([[b"\"prediction\"", json]].into_iter(), row);
        } else {
            row.clear();
            row.form = Form::Item {
                is_listed: depth <= 1,
            };
            push_value(json, row);
            return Ok(Verdict::Took(end, Step::Row));
        }
        // Answers under keys are answers to the rows with those ids.
        if has_id {
            self.keys.add(b"\"", b"\"id\"", key, 0, row);
        }
        self.keys.name(row);
        Ok(Verdict::Took(end, Step::Row))
    }

    /// Notes the members of the object at `start`, and returns its end.
    fn scan_object(&mut self, text: &[u8], start: usize) -> Result<usize, Stop> {
        let mut cursor = Cursor::new(text, start, Dialect::Json);
        self.members.clear();
        while let Some(member) = cursor.next(text, self.open.len() + 1)? {
            self.members.push(member);
        }
        Ok(cursor.at)
    }

    /// Waits for the rest of a value, or reports it.
    fn stopped(&mut self, stop: Stop, input: &Input, purpose: &Purpose) -> Result<Step, ReadError> {
        let text = input.buffered();
        let (start, length) = (token(text, 0).unwrap_or(0), text.len());
        let line = input.line_at(start);
        let (at, expected) = match stop {
            Stop::Short if length <= self.limit && !input.is_exhausted => {
                // Looking again after every read would take quadratic time.
                let more = (length + length / 2).min(self.limit + 1);
                self.enough = if length > 64 << 10 { more } else { 0 };
                return Ok(Step::Starved);
            }
            Stop::Short if length <= self.limit => (length, "more before the end of file"),
            Stop::Short => return Err(too_long(line, "a JSON value", self.limit)),
            Stop::Long => return Err(too_long(line, "a JSON value", MAX_LINE)),
            Stop::Refused(cause) => return Err(fatal(line, cause)),
            Stop::Deep => {
                let cause =
                    format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels");
                return Err(fatal(line, cause));
            }
            Stop::Bad(at, expected) => (at, expected),
        };
        let cause = format!("the JSON is malformed: expected {expected}");
        let (is_on_line, is_answer) = (input.line_at(at) == line, purpose.is_for_answers());
        match text.get(start).filter(|_| self.open.is_empty()) {
            // A record of JSON Lines that was cut short shows only where the next one starts.
            Some(b'{') if is_on_line || is_answer || matches!(text[at..], [] | [b'{', ..]) => {
                (self.is_under_way, self.broken) = (false, Some(line));
                Err(damaged(line, cause))
            }
            Some(b'[') if is_on_line && (is_answer || !text[..at].contains(&b'{')) => {
                (self.is_under_way, self.declined) = (false, line);
                Ok(Step::Passed)
            }
            _ => Err(fatal(input.line_at(at), cause)),
        }
    }
}

/// Whether nothing follows the file's first value, as far as its start shows.
fn is_alone(input: &Input, start: usize) -> Result<bool, Stop> {
    let text = input.buffered();
    let most = if text[start] == b'[' {
        4 * MAX_BARE_LINE
    } else {
        LARGE
    };
    match value_end(text, start, 0, Dialect::Json).and_then(|end| token(text, end)) {
        Err(Stop::Short) if text.len() <= most && !input.is_exhausted => Err(Stop::Short),
        next => Ok(next.is_err()),
    }
}

/// Whether a flat array on one line is too short for a board, so that it may be a row of one.
fn is_row_of_board(value: Literal, side: usize) -> bool {
    let is_cell = |(item, at): (Literal, usize)| {
        let most = if item.is_string() { 4 } else { side.max(6) + 1 };
        at < side + 2 && item.0.len() <= most && !item.is_container()
    };
    value.is_list() && !value.0.contains(&b'\n') && value.items().zip(0..).all(is_cell)
}

/// Tells JSON from a heading such as `[Puzzle]`, and from rows as NumPy prints them: `[[5 3 0 …`.
fn starts_value(line: &[u8]) -> bool {
    let line = line[..line.len().min(TELLING)].trim_ascii_start();
    let after = |text: &[u8], marks: &[u8]| text.iter().take_while(|it| marks.contains(it)).count();
    match line {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'\'' | b'}', ..]),
        [b'[', ..] => match &line[after(line, b"[ \t")..] {
            [] | [b'"' | b'{' | b']', ..] => true,
            number @ [b'0'..=b'9' | b'-', ..] => {
                matches!(
                    number[after(number, b"0123456789.-")..].trim_ascii_start(),
                    [] | [b',', ..]
                )
            }
            rest => literal::starts_with_null(rest),
        },
        _ => false,
    }
}
