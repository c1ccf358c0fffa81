//! A line that is one row, in which a blank may be left empty: in a sheet, or within a frame of bars.

use std::ops::Range;

use sudoku_sizes::Size;

use super::alphabet::{is_empty, is_spacer, lone_symbol, symbol};
use super::words::{Mark, Marks};
use crate::board::MAX_CELLS;
use crate::text::span;

const BARS: [char; 6] = ['|', '│', '┃', '║', '┆', '┊'];
/// The most empty columns that may stand before a board in a sheet.
const MARGIN: usize = 4;

/// The parts of a line between delimiters, within a frame of bars, or else between spaces.
fn fields(line: &str, size: Size) -> Vec<&str> {
    const MOST: usize = 4 * MAX_CELLS;
    if let Some(delimiter) = [',', ';', '\t'].into_iter().find(|&it| line.contains(it)) {
        // No blank follows the comma after a list.
        let list = line
            .trim_end()
            .strip_suffix(',')
            .filter(|it| it.ends_with([']', ')']));
        list.unwrap_or(line).splitn(MOST, delimiter).collect()
    } else if line.contains(BARS) {
        let is_framed = line.matches(BARS).count() > size.side();
        let inside = || {
            line.trim()
                .strip_prefix(BARS)?
                .strip_suffix(BARS)
                .filter(|_| is_framed)
        };
        inside().unwrap_or(line).splitn(MOST, BARS).collect()
    } else {
        let words = line.split_whitespace().filter(|word| !is_empty(word));
        words.take(MOST).collect()
    }
}

fn cell(line: &str, field: &str, size: Size) -> Option<Mark> {
    let spelling = match field.trim_matches(is_spacer) {
        "" if field.is_ascii() && !field.is_empty() => &field[field.len() / 2..][..1],
        "" => field,
        mark => mark,
    };
    Some(Mark::new(lone_symbol(field, size)?, span(line, spelling)))
}

/// A row with a field for each cell, and the fields at which it could start, since a sheet may have
/// empty ones on either side. The marks begin with the first of those.
pub(super) fn in_fields(line: &str, size: Size) -> Option<(Marks, Range<usize>)> {
    let (fields, side) = (fields(line, size), size.side());
    let last_start = fields.len().checked_sub(side)?.min(MARGIN);
    let is_written = |field: &&str| !is_empty(field);
    let end = fields.iter().rposition(is_written).map_or(0, |at| at + 1);
    let first = fields.iter().position(is_written).unwrap_or(last_start);
    let starts = end.saturating_sub(side)..first.min(last_start) + 1;
    let row = &fields[starts.clone().next()?..starts.end - 1 + side];
    let marks: Option<Marks> = row.iter().map(|field| cell(line, field, size)).collect();
    Some((marks?, starts))
}

/// The first field that is no cell, in a row of which most are.
pub(super) fn bad_field(line: &str, size: Size) -> Option<&str> {
    let fields = fields(line, size);
    let (row, rest) = fields.split_at_checked(size.side())?;
    let is_cell = |field: &str| lone_symbol(field, size).is_some();
    let written = row.iter().filter(|it| is_cell(it) && !is_empty(it)).count();
    let is_row = written > size.side() / 2 && rest.iter().copied().all(is_empty);
    row.iter().copied().find(|it| is_row && !is_cell(it))
}

/// A row whose cells or boxes are framed. A label may stand beside it, and a doubled bar parts nothing.
pub(super) fn in_frame(line: &str, size: Size) -> Option<Marks> {
    let (inside, after) = line.split_once(BARS)?.1.rsplit_once(BARS)?;
    (!after.trim().contains(char::is_whitespace)).then_some(())?;
    let fields = inside.split(BARS).filter(|field| !field.is_empty());
    let (fields, width) = (Vec::from_iter(fields.take(17)), size.box_columns());
    if fields.len() == size.side() {
        return fields.iter().map(|field| cell(line, field, size)).collect();
    }
    let mut marks = Marks::new();
    for field in fields {
        // The cells of a box stand at equal steps, in the middle of it, with only spaces between.
        let places = Vec::from_iter(field.matches(|_| true).take(4 * width));
        let fits = |&(step, margin): &_| places.len() == (width - 1) * step + 1 + 2 * margin;
        let spacings = [(1, 0), (2, 1), (2, 0), (3, 1), (3, 2)];
        let (step, margin) = spacings.into_iter().find(fits)?;
        for (at, place) in places.iter().enumerate() {
            let is_cell = (margin..places.len() - margin)
                .step_by(step)
                .any(|it| it == at);
            match (is_cell, place.trim().chars().next()) {
                (true, None) => marks.push(Mark::new(0, span(line, place))),
                (true, Some(mark)) => marks.push(Mark::new(symbol(mark, size)?, span(line, place))),
                (false, None) => {}
                (false, Some(_)) => return None,
            }
        }
    }
    (marks.len() == size.side()).then_some(marks)
}
