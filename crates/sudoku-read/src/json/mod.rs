//! JSON and JSON Lines, a token at a time, so that a list of any length streams.

mod container;
mod frame;
mod lists;
mod look;
mod object;
mod records;
mod text;
mod tree;
mod value;

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use crate::error::Fault;
use crate::input::Input;
use crate::limits::{MAX_DEPTH, MAX_LINE};
use crate::record::{Options, RecordQueue};
use crate::text::TextParser;
use frame::Frame;
use look::{Look, Seen};
use tree::Tree;

enum State {
    Idle,
    /// Before an object that may be a table of columns.
    Looking(Look),
    /// In such a table, whose text has this length.
    InFrame(Box<Frame>, usize),
    InValue {
        parser: LowLevelJsonParser,
        first_line: u64,
        is_object: bool,
    },
    /// Passing over what is left of an object that went wrong on this line.
    Recovering(u64),
}

impl State {
    fn in_value(first_line: u64, is_object: bool) -> Self {
        let parser = LowLevelJsonParser::new();
        Self::InValue {
            parser,
            first_line,
            is_object,
        }
    }
}

pub(super) struct JsonParser {
    state: State,
    tree: Tree,
    /// No object has come yet that was not a table of columns.
    expects_frame: bool,
}

impl JsonParser {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            state: State::Idle,
            tree: Tree::new(options),
            expects_frame: true,
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub(super) fn is_in_value(&self) -> bool {
        !matches!(self.state, State::Idle | State::Recovering(_))
    }

    /// Takes over if a value starts on this line.
    pub(super) fn start_at(&mut self, line: &[u8], number: u64) -> bool {
        if let State::Recovering(bad_line) = self.state {
            let is_inside = matches!(line.first(), None | Some(b' ' | b'\t' | b'"' | b']' | b'}'));
            if number == bad_line || is_inside {
                return false;
            }
            self.state = State::Idle;
        }
        let starts = starts_value(line);
        if starts {
            self.state = match line.trim_ascii_start().starts_with(b"{") {
                true if self.expects_frame => State::Looking(Look::default()),
                is_object => State::in_value(number, is_object),
            };
        }
        starts
    }

    /// Parses until something is found or the value ends. Returns false if that takes more input.
    pub(super) fn parse(
        &mut self,
        input: &mut Input,
        text: &mut TextParser,
        queue: &mut RecordQueue,
    ) -> bool {
        match &mut self.state {
            State::Looking(look) => match look.go_on(input, &self.tree.options) {
                Seen::TooLittle => return false,
                Seen::Frame(frame, length) => {
                    text.end_block(queue);
                    self.state = State::InFrame(frame, length);
                }
                Seen::Other => {
                    self.expects_frame = false;
                    self.state = State::in_value(input.line(), true);
                }
            },
            State::InFrame(frame, length) => match frame.next(input.buffered()) {
                Some(record) => queue.push(record),
                None => {
                    input.skip(*length);
                    self.state = State::Idle;
                }
            },
            _ => {}
        }
        while queue.is_empty()
            && let State::InValue { parser, .. } = &mut self.state
        {
            let buffered = input.buffered();
            // Line ends come only before a token, never within it.
            let filler = filler_length(buffered);
            let (spelled, length);
            let (result, taken) = match null_word(&buffered[filler..]) {
                Some(word) if buffered[filler..].starts_with(word) => {
                    spelled = [&buffered[..filler], b"null"].concat();
                    length = filler + word.len();
                    (parser.parse_next(&spelled, false), &spelled[..])
                }
                Some(_) if !input.is_exhausted() => return false,
                _ => {
                    let result = parser.parse_next(buffered, input.is_exhausted());
                    length = result.consumed_bytes;
                    (result, &buffered[..length])
                }
            };
            let event = match result.event {
                Some(Ok(event)) => event,
                Some(Err(error)) => {
                    self.give_up(error.message(), input, queue);
                    break;
                }
                None => {
                    self.tree.text.push(taken);
                    input.skip(length);
                    if input.buffered().len() <= MAX_LINE {
                        return false;
                    }
                    queue.fault(Fault::too_long(input.line()));
                    break;
                }
            };
            let line = input.line() + line_ends(&taken[..filler.min(taken.len())]);
            if matches!(event, JsonEvent::StartArray | JsonEvent::StartObject)
                && self.tree.depth() == MAX_DEPTH
            {
                let cause =
                    format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels");
                queue.fault(Fault::fatal(line, cause));
                break;
            }
            self.tree.text.push(taken);
            if self.tree.depth() == 0 && event == JsonEvent::StartObject {
                text.end_block(queue);
            }
            if let Some((row, line)) = self.tree.take(&event, line, queue) {
                text.read_row(row, line, queue);
            }
            if self.tree.depth() == 0 {
                self.state = State::Idle;
            }
            input.skip_lines(length, line - input.line());
        }
        true
    }

    fn give_up(&mut self, reason: &str, input: &mut Input, queue: &mut RecordQueue) {
        let State::InValue {
            first_line,
            is_object,
            ..
        } = self.state
        else {
            return;
        };
        input.skip(filler_length(input.buffered()));
        // A record of JSON Lines that was cut short shows only where the next one starts.
        let is_cut_short = input.line() > first_line
            && input
                .buffered()
                .first()
                .map_or(input.is_exhausted(), |&byte| byte == b'{');
        let line = if is_object && is_cut_short {
            first_line
        } else {
            input.line()
        };
        let cause = format!(
            "the JSON is malformed: {}",
            reason.escape_debug().to_string().replace("\\'", "'")
        );
        queue.fault(match is_object && line == first_line {
            true => Fault::damaged(line, cause),
            false => Fault::fatal(line, cause),
        });
        self.tree.clear();
        self.state = State::Recovering(line);
    }
}

/// Tells JSON from a heading such as `[Puzzle]`, and from rows as numpy prints them: `[[5 3 0 …`.
fn starts_value(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let Some(inside) = line.strip_prefix(b"[") else {
        return line.starts_with(b"{");
    };
    let start = inside
        .iter()
        .position(|&byte| byte != b'[' && !byte.is_ascii_whitespace());
    match &inside[start.unwrap_or(inside.len())..] {
        [] | [b'{' | b'"' | b']', ..] | [b'n', b'u', b'l', b'l', ..] => true,
        rest if null_word(rest).is_some_and(|word| rest.starts_with(word)) => true,
        number @ [b'0'..=b'9' | b'-', ..] => {
            let is_in_number = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b'-');
            let length = number.iter().take_while(is_in_number).count();
            number[length..]
                .trim_ascii_start()
                .first()
                .is_none_or(|&byte| byte == b',')
        }
        _ => false,
    }
}

/// The word that Python writes for a null or a number that JSON lacks, if `text` starts with it or
/// ends within it.
fn null_word(text: &[u8]) -> Option<&'static [u8]> {
    matches!(
        text,
        [b'N' | b'I', ..] | [b'n', b'a', ..] | [b'-', b'I', ..]
    )
    .then_some(())?;
    let words = ["NaN", "nan", "None", "Infinity", "-Infinity"].map(str::as_bytes);
    words
        .into_iter()
        .find(|word| word.iter().zip(text).all(|(a, b)| a == b))
}

/// The length of the spaces and punctuation before the next token.
fn filler_length(text: &[u8]) -> usize {
    let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || matches!(byte, b',' | b':');
    text.iter().take_while(is_filler).count()
}

fn line_ends(text: &[u8]) -> u64 {
    let is_end = |&index: &usize| {
        text[index] == b'\n' || (text[index] == b'\r' && text.get(index + 1) != Some(&b'\n'))
    };
    (0..text.len()).filter(is_end).count() as u64
}
