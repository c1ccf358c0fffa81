//! The fast path, for lines that are laid out like the one before.
//!
//! It knows where the boards are, so it never searches them for a delimiter or a line end. It takes
//! only what it is sure of and leaves any other line to the general path, which tests compare it
//! with.

use std::ops::Range;

use crate::board::{Cells, Shape};
use crate::fields::NO_DELIMITER;
use crate::input::Input;
use crate::layout::{FieldSpan, Layout};
use crate::record::{Batch, Detail, Options, Record};
use crate::value::FieldValue;

/// A layout whose boards have a field each, and of which nothing but the boards and a few fields
/// is wanted.
#[derive(Clone, Copy)]
pub(crate) struct FastLayout<'a> {
    shape: Shape,
    delimiter: u8,
    width: usize,
    puzzle: usize,
    solution: Option<usize>,
    group: Option<usize>,
    kept: &'a [Option<usize>],
    wants_solution: bool,
    /// Elsewhere, a long field may be the real puzzle.
    allows_long_fields: bool,
}

/// Where the parts of one line are.
struct LineParts {
    solution: Option<usize>,
    group: Range<usize>,
    /// With the line end.
    length: usize,
}

impl<'a> FastLayout<'a> {
    pub(crate) fn new(layout: &'a Layout, options: &Options) -> Option<Self> {
        let (detail, shape) = (options.detail, options.shape());
        let field = |place| match place {
            // A first row that is wider than the header can leave a place outside it.
            FieldSpan::Field(index) => (index < layout.width).then_some(index),
            FieldSpan::Cells(_) => None,
        };
        let solution = match layout.solution {
            Some(place) => Some(field(place)?),
            None => None,
        };
        (detail != Detail::Source).then_some(Self {
            shape,
            delimiter: layout.delimiter,
            width: layout.width,
            puzzle: field(layout.puzzle)?,
            solution,
            group: layout.group,
            kept: &layout.kept,
            wants_solution: detail == Detail::Solution,
            allows_long_fields: layout.header.is_some() && !layout.is_tentative,
        })
    }

    /// Reads the line at the start of `text`, puts its puzzle in `cells`, and shows each field to `note`.
    #[inline(always)]
    fn scan(
        &self,
        text: &[u8],
        cells: &mut [u8],
        mut note: impl FnMut(usize, Range<usize>),
    ) -> Option<LineParts> {
        let all = self.shape.cells();
        let mut scan = LineParts {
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
                (puzzle_at, at) = (start, start + all);
            } else if Some(index) == self.solution {
                is_board_text(text.get(start..)?.get(..all)?).then_some(())?;
                (scan.solution, at) = (Some(start), start + all);
            } else {
                at += self.field_length(&text[start..], is_quoted)?;
                if Some(index) == self.group {
                    scan.group = start..at;
                }
            }
            note(index, start..at);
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
        self.shape
            .decode_compact(&text[puzzle_at..][..all], &mut cells[..all])
            .then_some(scan)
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
        let limit = if self.allows_long_fields {
            4096
        } else {
            self.shape.many_cells()
        };
        let length = text.iter().take(limit).position(ends_field)?;
        (length > 0 || self.delimiter != b' ').then_some(length)
    }
}

/// Whether these bytes are within `.` to `9`, so that no delimiter, quote or line end is among them.
#[inline(always)]
fn is_board_text(text: &[u8]) -> bool {
    text.iter()
        .fold(0, |largest, byte| byte.wrapping_sub(b'.').max(largest))
        <= b'9' - b'.'
}

/// Adds buffered lines to `batch` until it has `max` or a line needs the general path.
pub(crate) fn fill_batch(input: &mut Input, layout: FastLayout<'_>, batch: &mut Batch, max: usize) {
    // The commonest layouts get a loop of their own, compiled with these numbers as constants.
    let shaped = |width, solution| FastLayout {
        shape: Shape::CLASSIC,
        width,
        puzzle: 0,
        solution,
        group: None,
        ..layout
    };
    match (layout.width, layout.puzzle, layout.solution) {
        _ if layout.shape != Shape::CLASSIC => fill(input, layout, batch, max),
        (1, 0, None) => fill(input, shaped(1, None), batch, max),
        (2, 0, Some(1)) => fill(input, shaped(2, Some(1)), batch, max),
        _ => fill(
            input,
            FastLayout {
                shape: Shape::CLASSIC,
                ..layout
            },
            batch,
            max,
        ),
    }
}

#[inline(always)]
fn fill(input: &mut Input, layout: FastLayout<'_>, batch: &mut Batch, max: usize) {
    let text = input.buffered();
    let (mut length, mut lines) = (0, 0);
    let cells = &mut [0; Shape::MAX_CELLS][..layout.shape.cells()];
    while batch.puzzles.len() < max
        && let Some(scan) = layout.scan(&text[length..], cells, |_, _| ())
    {
        batch.push(cells, input.line() + lines);
        length += scan.length;
        lines += 1;
    }
    input.skip_lines(length, lines);
}

pub(crate) fn next_record(input: &mut Input, layout: FastLayout<'_>) -> Option<Record> {
    match layout.shape {
        shape @ Shape::CLASSIC => record(input, FastLayout { shape, ..layout }),
        _ => record(input, layout),
    }
}

#[inline(always)]
fn record(input: &mut Input, layout: FastLayout<'_>) -> Option<Record> {
    let text = input.buffered();
    let cells = &mut [0; Shape::MAX_CELLS][..layout.shape.cells()];
    let mut kept = Vec::new();
    let scan = layout.scan(text, cells, |index, field| {
        for place in (0..layout.kept.len()).filter(|&place| layout.kept[place] == Some(index)) {
            kept.resize(layout.kept.len(), None);
            let value = String::from_utf8_lossy(text.get(field.clone()).unwrap_or_default());
            kept[place] = Some(FieldValue::Text(value.into_owned()));
        }
    })?;
    let mut record = Record::bare(Cells::from_cells(cells), input.line());
    record.kept = kept;
    if layout.wants_solution {
        if let Some(start) = scan.solution {
            layout
                .shape
                .decode_compact(&text[start..][..cells.len()], cells)
                .then_some(())?;
            record.solution = Some(Cells::from_cells(cells));
        }
        record.group = layout
            .group
            .map(|_| String::from_utf8_lossy(&text[scan.group]).trim().to_owned());
    }
    input.skip_lines(scan.length, 1);
    Some(record)
}
