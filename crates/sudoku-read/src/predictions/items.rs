//! Cuts text into lines, or into the items of a JSON list, whatever they hold.

use crate::error::Fault;
use crate::input::{Input, Peek};
use crate::limits::MAX_LINE;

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
    let (mut depth, mut is_quoted, mut is_escaped) = (0u64, false, false);
    let mut line = None;
    item.clear();
    loop {
        if line.is_none() {
            input.skip(input.buffered().len() - input.buffered().trim_ascii_start().len());
            line = (!input.buffered().is_empty()).then(|| input.line());
        }
        let text = input.buffered();
        let end = text.iter().position(|&byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' if is_quoted => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b',' | b']' if depth == 0 => return true,
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            false
        });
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
