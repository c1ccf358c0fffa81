//! Cuts text into lines, or into the items of a JSON list, whatever they hold.

use crate::error::Fault;
use crate::input::{Input, Peek};
use crate::limits::MAX_LINE;
use crate::nesting::Nesting;

/// Puts the next line in `line`, or nothing of it if it is past the limit. Returns false at the end.
pub(super) fn next_line(input: &mut Input, line: &mut Vec<u8>) -> Result<bool, Fault> {
    let mut is_too_long = false;
    line.clear();
    loop {
        match input.peek_line() {
            Peek::Line(length) => {
                if !is_too_long {
                    line.extend_from_slice(&input.buffered()[..length]);
                }
                input.skip_line(length);
                return Ok(true);
            }
            Peek::TooLong => {
                is_too_long = true;
                input.skip_lines(MAX_LINE, 0);
            }
            Peek::Partial => input.refill()?,
            Peek::End => return Ok(is_too_long),
        }
    }
}

/// Puts the next item of an open list in `item`, and returns its line, or `None` after the last.
pub(super) fn next_item(input: &mut Input, item: &mut Vec<u8>) -> Result<Option<u64>, Fault> {
    let mut nesting = Nesting::default();
    let mut line = None;
    item.clear();
    loop {
        if line.is_none() {
            input.skip(input.buffered().len() - input.buffered().trim_ascii_start().len());
            line = (!input.buffered().is_empty()).then(|| input.line());
        }
        let text = input.buffered();
        let end = (text.iter()).position(|&byte| nesting.ends_at(byte) && b",]".contains(&byte));
        let room = (MAX_LINE + 1).saturating_sub(item.len());
        item.extend_from_slice(&text[..end.unwrap_or(text.len()).min(room)]);
        if let Some(end) = end {
            let is_item = text[end] == b',' || !item.is_empty();
            // The closing bracket stays until the last item has been taken.
            input.skip(end + usize::from(text[end] == b',' || !is_item));
            item.truncate(if item.len() > MAX_LINE { 0 } else { MAX_LINE });
            return Ok(line.filter(|_| is_item));
        } else if input.is_exhausted() {
            return Err(Fault::fatal(line, "the JSON list is cut short"));
        }
        input.skip(text.len());
        input.refill()?;
    }
}
