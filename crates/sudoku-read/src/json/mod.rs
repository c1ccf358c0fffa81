//! JSON and JSON Lines, a token at a time, so that a list of any length streams.

mod container;
mod tree;
mod value;

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use crate::error::Fault;
use crate::input::Input;
use crate::limits::{MAX_DEPTH, MAX_LINE};
use crate::record::{Options, RecordQueue};
use crate::text::TextParser;
use tree::Tree;

enum State {
    Idle,
    InValue {
        parser: LowLevelJsonParser,
        first_line: u64,
        is_object: bool,
    },
    /// Passing over what is left of an object that went wrong on this line.
    Recovering(u64),
}

pub(super) struct JsonParser {
    state: State,
    tree: Tree,
}

impl JsonParser {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            state: State::Idle,
            tree: Tree::new(options),
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub(super) fn is_in_value(&self) -> bool {
        matches!(self.state, State::InValue { .. })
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
            self.state = State::InValue {
                parser: LowLevelJsonParser::new(),
                first_line: number,
                is_object: line.trim_ascii_start().starts_with(b"{"),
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
        while queue.is_empty()
            && let State::InValue { parser, .. } = &mut self.state
        {
            let buffered = input.buffered();
            let result = parser.parse_next(buffered, input.is_exhausted());
            let taken = &buffered[..result.consumed_bytes];
            let event = match result.event {
                Some(Ok(event)) => event,
                Some(Err(error)) => {
                    self.give_up(error.message(), input, queue);
                    break;
                }
                None => {
                    self.tree.keep_text(taken);
                    input.skip(taken.len());
                    if input.buffered().len() <= MAX_LINE {
                        return false;
                    }
                    queue.fault(Fault::too_long(input.line()));
                    break;
                }
            };
            // Line ends come only before a token, never within it.
            let filler = filler_length(taken);
            let line = input.line() + line_ends(&taken[..filler]);
            if matches!(event, JsonEvent::StartArray | JsonEvent::StartObject)
                && self.tree.depth() == MAX_DEPTH
            {
                let cause =
                    format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels");
                queue.fault(Fault::fatal(line, cause));
                break;
            }
            self.tree.keep_text(taken);
            if self.tree.depth() == 0 && event == JsonEvent::StartObject {
                text.end_block(queue);
            }
            if let Some((row, line)) = self.tree.take(&event, line, queue) {
                text.read_row(row, line, queue);
            }
            if self.tree.depth() == 0 {
                self.state = State::Idle;
            }
            input.skip_lines(taken.len(), line - input.line());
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
