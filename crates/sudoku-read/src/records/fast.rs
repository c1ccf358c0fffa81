//! The fast path, for lines that are laid out like the one before.
//!
//! It knows where the boards are, so it never searches them for a delimiter or a line end. It takes
//! only what it is sure of and leaves any other line to the general path, which tests compare it
//! with.

use sudoku_sizes::Size;

use crate::board::{Cells, MAX_CELLS};
use crate::decode::input::Input;
use crate::grammar::bare::{compact, decode_compact};
use crate::layout::{FieldSpan, Layout};
use crate::record::{Batch, Detail, Options, Record};
use crate::row::NO_DELIMITER;
use crate::text::lossy;
use crate::value::FieldValue;

/// A layout whose boards have a field each.
#[derive(Clone, Copy)]
pub(crate) struct Fast<'a> {
    layout: &'a Layout,
    size: Size,
    width: usize,
    puzzle: usize,
    solution: Option<usize>,
}

impl<'a> Fast<'a> {
    #[inline]
    pub(crate) fn new(layout: &'a Layout, options: &Options) -> Option<Self> {
        let field = |span| match span {
            // A first row that is wider than the header can leave a span outside it.
            FieldSpan::Field(at) => (at < layout.width).then_some(at),
            FieldSpan::Cells(_) => None,
        };
        (options.detail != Detail::Source && layout.mask.is_none()).then_some(Self {
            layout,
            size: options.size,
            width: layout.width,
            puzzle: field(layout.puzzle)?,
            solution: layout
                .solution
                .map_or(Some(None), |it| field(it).map(Some))?,
        })
    }

    /// Reads the line at the start of `text`, and returns its length with its end. It puts the
    /// puzzle in `cells`, and shows each other field to `note`.
    #[inline(always)]
    fn scan(
        self,
        text: &[u8],
        cells: &mut [u8],
        mut note: impl FnMut(usize, &[u8]),
    ) -> Option<usize> {
        let (all, delimiter, mut rest) = (self.size.cells(), self.layout.delimiter, text);
        // Comments and JSON start with something else.
        let first = *text.first()?;
        if self.puzzle > 0 && !first.is_ascii_alphanumeric() && first != b'.' && first != b'"' {
            return None;
        }
        for at in 0..self.width {
            if at > 0 {
                rest = (rest.strip_prefix(&[delimiter])).filter(|_| delimiter != NO_DELIMITER)?;
                let spaces = rest
                    .iter()
                    .take_while(|&&it| it == b' ' && delimiter == b' ');
                rest = &rest[spaces.count()..];
            }
            let is_quoted = *rest.first()? == b'"' && !matches!(delimiter, b' ' | NO_DELIMITER);
            rest = &rest[usize::from(is_quoted)..];
            let length = match at == self.puzzle || Some(at) == self.solution {
                true => all,
                false => self.field_length(rest, is_quoted)?,
            };
            let field;
            (field, rest) = rest.split_at_checked(length)?;
            if at == self.puzzle {
                decode_compact(&field[..all], &mut cells[..all], self.size).then_some(())?;
            } else if Some(at) == self.solution {
                is_board_text(&field[..all]).then_some(())?;
            } else if self.may_show_sign(at, field) {
                return None;
            }
            note(at, field);
            if is_quoted {
                rest = rest.strip_prefix(b"\"")?;
            }
        }
        match rest {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(text.len() - rest.len()),
            _ => None,
        }
    }

    #[inline(always)]
    fn may_show_sign(self, at: usize, field: &[u8]) -> bool {
        (self.layout.signs.iter()).any(|sign| sign.at == at && sign.may_show_in(field))
    }

    /// The length of a field that is no board, up to any quote.
    #[inline(always)]
    fn field_length(self, text: &[u8], is_quoted: bool) -> Option<usize> {
        let Layout {
            delimiter,
            header,
            doubts,
            ..
        } = self.layout;
        let is_end =
            |it: &u8| (it == delimiter && !is_quoted) || matches!(it, b'\n' | b'\r' | b'"');
        // Where the columns are in doubt, a long field may be the real puzzle.
        let is_sure = header.is_some() && doubts.is_none();
        let limit = if is_sure { 4096 } else { self.size.cells() / 2 };
        (text.iter().take(limit).position(is_end)).filter(|&it| it > 0 || *delimiter != b' ')
    }

    /// Adds buffered lines to `batch` until it has `max` or a line needs the general path.
    pub(crate) fn fill_batch(self, input: &mut Input, batch: &mut Batch, max: usize) {
        // The commonest layouts get a loop of their own, compiled with these numbers as constants.
        let known = |width, puzzle, solution| Self {
            size: Size::Nine,
            width,
            puzzle,
            solution,
            ..self
        };
        match (self.size, self.width, self.puzzle, self.solution) {
            (Size::Nine, 1, 0, None) => known(1, 0, None).fill(input, batch, max),
            (Size::Nine, 2, 0, Some(1)) => known(2, 0, Some(1)).fill(input, batch, max),
            (Size::Nine, width, at, solution) => known(width, at, solution).fill(input, batch, max),
            _ => self.fill(input, batch, max),
        }
    }

    #[inline(always)]
    fn fill(self, input: &mut Input, batch: &mut Batch, max: usize) {
        let (text, mut length, mut lines) = (input.buffered(), 0, 0);
        let cells = &mut [0; MAX_CELLS][..self.size.cells()];
        while batch.lines.len() < max
            && let Some(line) = self.scan(&text[length..], cells, |_, _| ())
        {
            batch.push(cells, input.line() + lines);
            (length, lines) = (length + line, lines + 1);
        }
        input.skip_lines(length, lines);
    }

    pub(crate) fn next_record(self, input: &mut Input, detail: Detail) -> Option<Record> {
        match self.size {
            size @ Size::Nine => Self { size, ..self }.record(input, detail),
            _ => self.record(input, detail),
        }
    }

    #[inline(always)]
    fn record(self, input: &mut Input, detail: Detail) -> Option<Record> {
        let Layout { group, kept, .. } = self.layout;
        let cells = &mut [0; MAX_CELLS][..self.size.cells()];
        let (mut record, mut is_sound) = (Record::bare(Cells::default(), input.line()), true);
        record.kept = Vec::from_iter(kept.iter().map(|_| None));
        let length = self.scan(input.buffered(), cells, |at, field| {
            if detail > Detail::Puzzle && Some(at) == self.solution {
                record.solution = compact(field, self.size);
                is_sound = record.solution.is_some();
            } else if detail > Detail::Puzzle && Some(at) == *group {
                record.group = Some(lossy(field).trim().to_owned());
            }
            for place in (0..kept.len()).filter(|&place| kept[place] == Some(at)) {
                record.kept[place] = Some(FieldValue::Text(lossy(field).into_owned()));
            }
        });
        input.skip_lines(length.filter(|_| is_sound)?, 1);
        record.puzzle = Cells::from_cells(cells);
        Some(record)
    }
}

/// Whether these bytes are within `.` to `9`, so that no delimiter, quote or line end is among them.
#[inline(always)]
fn is_board_text(text: &[u8]) -> bool {
    let largest = (text.iter()).fold(0, |largest, byte| byte.wrapping_sub(b'.').max(largest));
    largest <= b'9' - b'.'
}
