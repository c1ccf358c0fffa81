//! The fast path, for lines that are laid out like the one before.
//!
//! It knows where the boards are, so it never searches them for a delimiter or a line end. It takes
//! only what it is sure of and leaves any other line to the general path, which tests compare it
//! with.

use std::ops::Range;

use sudoku_core::Puzzle;

use super::cells::{MANY_CELLS, compact_board};
use super::fields::NO_DELIMITER;
use super::input::Input;
use super::layout::{Layout, Place};
use super::record::{Batch, Detail, Record};

/// A layout whose boards have a field each, and of which nothing but the boards and the group is
/// wanted.
#[derive(Clone, Copy)]
pub(super) struct Steady {
    delimiter: u8,
    width: usize,
    puzzle: usize,
    solution: Option<usize>,
    group: Option<usize>,
    wants_solution: bool,
    has_header: bool,
}

/// Where the parts of one line are.
struct Scan {
    solution: Option<usize>,
    group: Range<usize>,
    /// With the line end.
    length: usize,
}

impl Steady {
    pub(super) fn new(layout: &Layout, detail: Detail) -> Option<Self> {
        let field = |place| match place {
            // A first row that is wider than the header can leave a place outside it.
            Place::Field(index) => (index < layout.width).then_some(index),
            Place::Cells(_) => None,
        };
        let solution = match layout.solution {
            Some(place) => Some(field(place)?),
            None => None,
        };
        (detail != Detail::Source).then_some(Self {
            delimiter: layout.delimiter,
            width: layout.width,
            puzzle: field(layout.puzzle)?,
            solution,
            group: layout.group,
            wants_solution: detail == Detail::Solution,
            has_header: layout.header.is_some(),
        })
    }

    /// Reads the line at the start of `text`.
    #[inline(always)]
    fn scan(&self, text: &[u8]) -> Option<(Puzzle, Scan)> {
        let mut scan = Scan {
            solution: None,
            group: 0..0,
            length: 0,
        };
        // Comments and JSON start with something else.
        if self.puzzle > 0
            && !matches!(text.first()?, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'"')
        {
            return None;
        }
        let (mut at, mut puzzle_at) = (0, 0);
        for index in 0..self.width {
            if index > 0 {
                at += self.delimiter_length(text.get(at..)?)?;
            }
            let is_quoted =
                *text.get(at)? == b'"' && !matches!(self.delimiter, b' ' | NO_DELIMITER);
            at += usize::from(is_quoted);
            let start = at;
            if index == self.puzzle {
                (puzzle_at, at) = (start, start + 81);
            } else if Some(index) == self.solution {
                is_board_text(text.get(start..)?.first_chunk()?).then_some(())?;
                (scan.solution, at) = (Some(start), start + 81);
            } else {
                at += self.field_length(&text[start..], is_quoted)?;
                if Some(index) == self.group {
                    scan.group = start..at;
                }
            }
            if is_quoted {
                (*text.get(at)? == b'"').then_some(())?;
                at += 1;
            }
        }
        scan.length = match text.get(at..)? {
            [b'\n', ..] => at + 1,
            [b'\r', b'\n', ..] => at + 2,
            _ => return None,
        };
        Some((compact_board(text[puzzle_at..].first_chunk()?)?, scan))
    }

    #[inline(always)]
    fn delimiter_length(&self, text: &[u8]) -> Option<usize> {
        if *text.first()? != self.delimiter || self.delimiter == NO_DELIMITER {
            return None;
        }
        Some(match self.delimiter {
            b' ' => text.iter().take_while(|&&byte| byte == b' ').count(),
            _ => 1,
        })
    }

    /// The length of a field that is no board, up to any quote.
    #[inline(always)]
    fn field_length(&self, text: &[u8], is_quoted: bool) -> Option<usize> {
        let ends_field = |&byte: &u8| {
            (byte == self.delimiter && !is_quoted) || matches!(byte, b'\n' | b'\r' | b'"')
        };
        let limit = if self.has_header { 4096 } else { MANY_CELLS };
        let length = text.iter().take(limit).position(ends_field)?;
        (length > 0 || self.delimiter != b' ').then_some(length)
    }
}

/// Whether these bytes are within `.` to `9`, so that no delimiter, quote or line end is among them.
#[inline(always)]
fn is_board_text(text: &[u8; 81]) -> bool {
    text.iter()
        .fold(0, |largest, byte| byte.wrapping_sub(b'.').max(largest))
        <= b'9' - b'.'
}

/// Adds buffered lines to `batch` until it has `max` or a line needs the general path.
pub(super) fn fill_batch(input: &mut Input, layout: Steady, batch: &mut Batch, max: usize) {
    // The commonest shapes get a loop of their own, compiled with these numbers as constants.
    let shaped = |width, solution| Steady {
        width,
        puzzle: 0,
        solution,
        group: None,
        ..layout
    };
    match (layout.width, layout.puzzle, layout.solution) {
        (1, 0, None) => fill(input, shaped(1, None), batch, max),
        (2, 0, Some(1)) => fill(input, shaped(2, Some(1)), batch, max),
        _ => fill(input, layout, batch, max),
    }
}

#[inline(always)]
fn fill(input: &mut Input, layout: Steady, batch: &mut Batch, max: usize) {
    let text = input.buffered();
    let (mut length, mut lines) = (0, 0);
    while batch.puzzles.len() < max
        && let Some((puzzle, scan)) = layout.scan(&text[length..])
    {
        batch.push(puzzle, input.line() + lines);
        length += scan.length;
        lines += 1;
    }
    input.skip_lines(length, lines);
}

pub(super) fn next_record(input: &mut Input, layout: Steady) -> Option<Record> {
    let text = input.buffered();
    let (puzzle, scan) = layout.scan(text)?;
    let mut record = Record::bare(puzzle, input.line());
    if layout.wants_solution {
        if let Some(start) = scan.solution {
            record.solution = Some(compact_board(text[start..].first_chunk()?)?);
        }
        record.group = layout
            .group
            .map(|_| String::from_utf8_lossy(&text[scan.group]).trim().to_owned());
    }
    input.skip_lines(scan.length, 1);
    Some(record)
}
