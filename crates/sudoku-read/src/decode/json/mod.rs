//! JSON and JSON Lines. A row is held whole, and what only holds rows is entered, so it streams.

mod frame;
mod kinds;
mod object;
mod scan;

use super::row::{Form, Purpose, Row, Step};
use crate::error::Fault;
use crate::input::Input;
use crate::limits::{MAX_BARE_LINE, MAX_DEPTH, MAX_HELD, MAX_LINE};
use crate::roles::columns;
use frame::Frame;
use kinds::{List, Signs};
use object::{Keys, push_value};
pub use scan::unquoted;
use scan::{Part, Parts, Stop};

/// So much of a line shows whether it starts a value.
pub(super) const TELLING: usize = 4096;
/// An object this long is looked into before it is whole.
const LARGE: usize = 16 << 20;

/// An array or an object that has been entered.
struct Open {
    parts: Parts,
    /// Each of its parts is a row, or holds some. In other objects, most members only describe.
    is_list: bool,
    /// Nothing in it is wanted.
    is_ignored: bool,
    /// It, or an object around it, has a list of puzzles.
    has_puzzles: bool,
    /// One of its members was a row.
    has_rows: bool,
}

/// What to do with the value ahead.
enum Verdict {
    Enter(Open),
    Frame(Box<Frame>),
    /// It ends here, and has been made a row or is passed over.
    Took(usize, Step),
    /// Its line is no JSON after all.
    Text,
}

#[derive(Default)]
pub(super) struct Json {
    is_under_way: bool,
    open: Vec<Open>,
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
    members: Vec<Part>,
}

impl Json {
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        !self.is_under_way && self.broken.is_none()
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    /// Takes over if a value starts on this line.
    pub(super) fn starts_at(&mut self, line: &[u8], number: u64) -> bool {
        let is_inside = matches!(line.first(), Some(b' ' | b'\t' | b'"' | b']' | b'}'));
        self.broken
            .take_if(|&mut first| number > first && !is_inside);
        self.is_under_way = self.broken.is_none() && number != self.declined && starts_value(line);
        self.is_under_way
    }

    pub(super) fn step(
        &mut self,
        input: &mut Input,
        row: &mut Row,
        purpose: &Purpose,
    ) -> Result<Step, Fault> {
        if let Some(frame) = &mut self.frame {
            if frame
                .next(input.buffered(), input.line(), row, purpose)
                .is_some()
            {
                return Ok(Step::Row);
            }
            let end = frame.end;
            self.frame = None;
            self.pass(input, end);
            return Ok(Step::Passed);
        } else if input.buffered().len() < self.enough && !input.is_exhausted() {
            return Ok(Step::Starved);
        }
        (self.enough, self.limit) = (0, MAX_LINE);
        self.take(input, row, purpose).or_else(|stop| match stop {
            Ok(stop) => self.stopped(stop, input, purpose),
            Err(cause) => Err(Fault::fatal(input.line(), cause)),
        })
    }

    /// Goes past the next value or closing bracket, or into the value.
    fn take(
        &mut self,
        input: &mut Input,
        row: &mut Row,
        purpose: &Purpose,
    ) -> Result<Step, Result<Stop, &'static str>> {
        let text = input.buffered();
        let mut parts = self.open.last().map(|open| open.parts.clone());
        let (key, start) = match &mut parts {
            None => (0..0, scan::token(text, 0).map_err(Ok)?.0),
            Some(parts) => match parts.advance(text).map_err(Ok)? {
                Some(key) => (key, parts.at),
                None => {
                    self.open.pop();
                    self.pass(input, parts.at);
                    return Ok(Step::Passed);
                }
            },
        };
        row.start(Form::Object, input.line_at(start));
        row.is_nested = self.open.iter().any(|open| open.parts.has_keys);
        let part = Part {
            key,
            value: start..text.len(),
        };
        let verdict = self.judge(input, &part, row, purpose)?;
        if let (Some(open), Some(parts)) = (self.open.last_mut(), parts) {
            open.parts = parts;
            open.parts.at = 0;
            open.has_rows |= matches!(verdict, Verdict::Took(_, Step::Row));
        }
        match verdict {
            Verdict::Enter(_) if self.open.len() == MAX_DEPTH => return Err(Ok(Stop::Deep)),
            Verdict::Enter(mut open) => {
                input.skip(std::mem::take(&mut open.parts.at));
                self.open.push(open);
            }
            Verdict::Frame(frame) => self.frame = Some(frame),
            Verdict::Text => (self.is_under_way, self.declined) = (false, input.line()),
            Verdict::Took(end, step) => {
                self.pass(input, end);
                return Ok(step);
            }
        }
        Ok(Step::Passed)
    }

    fn pass(&mut self, input: &mut Input, end: usize) {
        input.skip(end);
        if self.open.is_empty() {
            (self.is_under_way, self.ended_on) = (false, input.line());
        }
    }

    fn judge(
        &mut self,
        input: &Input,
        part: &Part,
        row: &mut Row,
        purpose: &Purpose,
    ) -> Result<Verdict, Result<Stop, &'static str>> {
        let (text, start, depth, shape) = (
            input.buffered(),
            part.value.start,
            self.open.len(),
            purpose.shape,
        );
        let outer = self.open.last();
        let (is_member, has_rows) = outer.map_or((false, false), |it| (!it.is_list, it.has_rows));
        let has_puzzles = outer.is_some_and(|outer| outer.has_puzzles);
        let enter = |is_list, is_ignored, has_own: bool| {
            let (parts, has_puzzles) = (Parts::new(text, start), has_puzzles || has_own);
            Ok(Verdict::Enter(Open {
                parts,
                is_list,
                is_ignored,
                has_puzzles,
                has_rows: false,
            }))
        };
        let end = || scan::value_end(text, start, depth).map_err(Ok);
        if outer.is_some_and(|outer| outer.is_ignored) {
            return Ok(Verdict::Took(end()?, Step::Passed));
        }
        // A model's answer may be a list of samples, so only a whole file is a list of answers.
        let may_hold_rows = !purpose.is_for_answers()
            || is_member
            || (depth == 0 && self.ended_on == 0 && is_alone(input, start).map_err(Ok)?);

        let mut object_end = None;
        if text[start] == b'{' {
            self.members.clear();
            let mut parts = Parts::new(text, start);
            let found = loop {
                match parts.next(text, depth + 1) {
                    Ok(Some(member)) => self.members.push(member),
                    found => break found,
                }
            };
            match found {
                Err(Stop::Short) if text.len() > LARGE && may_hold_rows => {}
                found => object_end = Some(found.map(|_| parts.at).map_err(Ok)?),
            }
        }
        let is_usual =
            object_end.is_some() && !is_member && self.keys.fill(text, &self.members, row, purpose);
        if !is_usual && may_hold_rows && kinds::is_list(text, start, shape) {
            if !is_member {
                return enter(true, false, false);
            }
            let Some(list) = List::new(text, part, shape) else {
                return Ok(Verdict::Took(end()?, Step::Passed));
            };
            let is_ignored = match &purpose.wanted {
                Some(wanted) => !list.has_objects && *wanted != list.name,
                None => has_puzzles && !columns::may_ask(&list.name),
            };
            return enter(true, is_ignored, false);
        }
        if text[start] == b'{' && !is_usual && may_hold_rows {
            let signs = Signs::of(text, start, purpose);
            match object_end {
                Some(end) if signs.holds_rows() => {
                    return match Frame::new(text, start, end, purpose).map_err(Err)? {
                        Some(frame) => Ok(Verdict::Frame(Box::new(frame))),
                        None => enter(false, false, signs.has_puzzles),
                    };
                }
                Some(end) if is_member && !has_rows && !signs.has_subject() => {
                    return Ok(Verdict::Took(end, Step::Passed));
                }
                Some(_) => {}
                None if !signs.holds_rows() => return Err(Ok(Stop::Short)),
                None => {
                    let is_split = self
                        .members
                        .iter()
                        .any(|it| kinds::name(text, it) == "columns");
                    if signs.has_listed_objects
                        || (signs.has_puzzles && !purpose.wants_more && !is_split)
                    {
                        return enter(false, false, true);
                    }
                    self.limit = MAX_HELD;
                    return Err(Ok(Stop::Short));
                }
            }
        }

        let end = object_end.map_or_else(end, Ok)?;
        let json = &text[start..end];
        if json.len() > MAX_LINE {
            return Err(Ok(Stop::Long));
        } else if object_end.is_some()
            && (self.members.len() != shape.side() || is_usual || shape.board(json).is_none())
        {
            if is_member || !is_usual {
                row.fields.clear();
                self.keys.fill(text, &self.members, row, purpose);
            }
            if purpose.wants_source {
                row.object = scan::with_nulls(json);
            }
        } else if is_member {
            return Ok(Verdict::Took(end, Step::Passed));
        } else if depth == 0 && is_row_of_board(text, start, json, purpose) {
            return Ok(Verdict::Text);
        } else {
            row.fields.clear();
            push_value(json, true, &mut row.fields);
            if part.key.is_empty() || !purpose.is_for_answers() {
                row.form = Form::Item {
                    is_listed: depth <= 1,
                };
                return Ok(Verdict::Took(end, Step::Row));
            }
            self.keys.fill(text, &[], row, purpose);
            self.keys.push_name(&[b"prediction"]);
        }
        // Answers under keys are answers to the rows with those ids.
        if purpose.is_for_answers() && !part.key.is_empty() {
            self.keys.push_name(&[b"id"]);
            push_value(&text[part.key.clone()], false, &mut row.fields);
        }
        self.keys.name(row);
        Ok(Verdict::Took(end, Step::Row))
    }

    /// Waits for the rest of a value, or reports it.
    fn stopped(&mut self, stop: Stop, input: &mut Input, purpose: &Purpose) -> Result<Step, Fault> {
        let text = input.buffered();
        let (start, first) = scan::token(text, 0).unwrap_or((0, 0));
        let (line, length) = (input.line_at(start), text.len());
        let (at, expected) = match stop {
            Stop::Short if length <= self.limit && !input.is_exhausted() => {
                // Looking again after every read would take quadratic time.
                self.enough =
                    (length + length / 2).min(self.limit + 1) * usize::from(length > 64 << 10);
                return Ok(Step::Starved);
            }
            Stop::Short if length <= self.limit => (length, "more before the end of file"),
            Stop::Bad(at, expected) => (at, expected),
            Stop::Deep => {
                let cause =
                    format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels");
                return Err(Fault::fatal(line, cause));
            }
            Stop::Short | Stop::Long => {
                let limit = if stop == Stop::Long {
                    MAX_LINE
                } else {
                    self.limit
                } >> 20;
                return Err(Fault::fatal(
                    line,
                    format!("a JSON value is longer than the limit of {limit} MiB"),
                ));
            }
        };
        let cause = format!("the JSON is malformed: expected {expected}");
        // A record of JSON Lines that was cut short shows only where the next one starts.
        let is_of_line = input.line_at(at) == line || text.get(at).is_none_or(|&byte| byte == b'{');
        match (first, self.open.is_empty()) {
            (b'{', true) if is_of_line || purpose.is_for_answers() => {
                (self.is_under_way, self.broken) = (false, Some(line));
                Err(Fault::damaged(line, cause))
            }
            (b'[', true)
                if input.line_at(at) == line
                    && (purpose.is_for_answers() || !text[..at].contains(&b'{')) =>
            {
                (self.is_under_way, self.declined) = (false, line);
                Ok(Step::Passed)
            }
            _ => Err(Fault::fatal(input.line_at(at), cause)),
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
    match scan::value_end(text, start, 0).and_then(|end| scan::token(text, end)) {
        Ok(_) => Ok(false),
        Err(Stop::Short) if text.len() <= most && !input.is_exhausted() => Err(Stop::Short),
        Err(_) => Ok(true),
    }
}

/// Whether a flat array on one line is too short for a board, so that it may be a row of one.
fn is_row_of_board(text: &[u8], start: usize, json: &[u8], purpose: &Purpose) -> bool {
    let is_cell = |(at, item): (usize, Part)| {
        at < purpose.shape.side() + 2
            && item.value.len() < purpose.shape.side().max(6) + 2
            && !scan::is_container(text, item.value.start)
            && (text[item.value.start] != b'"' || item.value.len() <= 4)
    };
    json[0] == b'[' && !json.contains(&b'\n') && scan::parts(text, start).enumerate().all(is_cell)
}

/// Tells JSON from a heading such as `[Puzzle]`, and from rows as numpy prints them: `[[5 3 0 …`.
fn starts_value(line: &[u8]) -> bool {
    let (first, rest) = match line[..line.len().min(TELLING)].trim_ascii_start() {
        [first @ (b'[' | b'{'), rest @ ..] => (*first, rest),
        _ => return false,
    };
    let is_passed = |byte: &&u8| **byte == b'[' && first == b'[' || byte.is_ascii_whitespace();
    match &rest[rest.iter().take_while(is_passed).count()..] {
        [] | [b'"', ..] => true,
        [b'\'' | b'}', ..] if first == b'{' => true,
        _ if first == b'{' => false,
        [b'{' | b']', ..] => true,
        number @ [b'0'..=b'9' | b'-', ..] => {
            let is_in_number = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b'-');
            let length = number.iter().take_while(is_in_number).count();
            matches!(number[length..].trim_ascii_start(), [] | [b',', ..])
        }
        rest => scan::starts_with_null(rest),
    }
}
