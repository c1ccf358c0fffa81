//! Looks to the end of a file's first object, which may be a table of columns.

use super::frame::Frame;
use crate::input::Input;
use crate::limits::MAX_HELD;
use crate::nesting::Nesting;
use crate::record::{Detail, Options};

/// Puzzles alone stream out of a larger object, so no more than this is held for their sake.
const HELD_FOR_PUZZLES: usize = 16 << 20;

pub(super) enum Seen {
    /// A table, and the length of its text.
    Frame(Box<Frame>, usize),
    Other,
    TooLittle,
}

#[derive(Default)]
pub(super) struct Look {
    nesting: Nesting,
    seen: usize,
}

impl Look {
    /// Goes on through the buffered text, which starts with the object, and takes none of it.
    pub(super) fn go_on(&mut self, input: &Input, options: &Options) -> Seen {
        let text = input.buffered();
        let start = text.len() - text.trim_ascii_start().len();
        let is_split = text[start + 1..]
            .trim_ascii_start()
            .starts_with(b"\"columns\"");
        let wants_more = options.detail > Detail::Puzzle || !options.keep.is_empty();
        let limit = if is_split || wants_more {
            MAX_HELD
        } else {
            HELD_FOR_PUZZLES
        };
        for (at, &byte) in text
            .iter()
            .enumerate()
            .take(limit)
            .skip(self.seen.max(start + 1))
        {
            // A record of JSON Lines that was cut short.
            if matches!(byte, b'\n' | b'\r') && self.nesting.is_quoted {
                return Seen::Other;
            } else if self.nesting.ends_at(byte) && b"]}".contains(&byte) {
                let frame = Frame::new(text, start..at + 1, input.line(), options);
                return frame.map_or(Seen::Other, |frame| Seen::Frame(Box::new(frame), at + 1));
            }
        }
        self.seen = text.len();
        match text.len() >= limit || input.is_exhausted() {
            true => Seen::Other,
            false => Seen::TooLittle,
        }
    }
}
