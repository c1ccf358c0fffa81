//! Rows whose blanks are left empty, so that only a cell's place tells which it is.

use std::ops::Range;

use super::words::Mark;
use crate::board::Shape;
use crate::grammar::cells::is_spacer;

const BARS: [char; 6] = ['|', '│', '┃', '║', '┆', '┊'];

/// The most empty columns that may stand before a board in a sheet.
const MARGIN: usize = 4;

/// The parts of `line` between delimiters, or else within a frame of bars, and which of the two.
pub(crate) fn fields(text: &str, line: Range<usize>) -> (Vec<Range<usize>>, bool) {
    let whole = &text[line.clone()];
    let delimiter = [',', ';', '\t'].into_iter().find(|&it| whole.contains(it));
    let is_framed = delimiter.is_none();
    let (mut fields, mut start) = (Vec::with_capacity(32), line.start);
    let cuts = |mark| delimiter.map_or_else(|| BARS.contains(&mark), |it| it == mark);
    for (offset, cut) in whole.match_indices(cuts).take(4 * Shape::MAX_CELLS) {
        fields.push(start..line.start + offset);
        start = line.start + offset + cut.len();
    }
    fields.push(start..line.end);
    (fields, is_framed)
}

/// A row of a sheet, which may have empty fields on either side, and the fields at which it could
/// start. Its marks are those from the first of them.
pub(crate) fn in_sheet(
    text: &str,
    fields: &[Range<usize>],
    shape: Shape,
) -> Option<(Vec<Mark>, Range<usize>)> {
    let last_start = fields.len().checked_sub(shape.side())?.min(MARGIN);
    let is_written = |field: &Range<usize>| !text[field.clone()].chars().all(is_spacer);
    let end = fields.iter().rposition(is_written).map_or(0, |at| at + 1);
    let first = fields.iter().position(is_written).unwrap_or(last_start);
    let starts = end.saturating_sub(shape.side())..first.min(last_start) + 1;
    let row = &fields[starts.clone().next()?..][..shape.side()];
    let marks = row.iter().map(|field| cell(text, field.clone(), shape));
    Some((marks.collect::<Option<_>>()?, starts))
}

/// The row in the part `line` of `text`, if bars frame its cells or boxes, or commas part its cells.
pub(super) fn row(text: &str, line: Range<usize>, shape: Shape) -> Option<Vec<Mark>> {
    let (side, width) = (shape.side(), shape.side() / shape.box_rows());
    let (mut fields, is_framed) = fields(text, line);
    if is_framed && fields.len() != side {
        // A label may stand beside the frame, and a doubled bar parts nothing.
        let last = fields.pop().filter(|_| !fields.is_empty())?;
        (!text[last].trim().contains(char::is_whitespace)).then_some(())?;
        fields.remove(0);
        fields.retain(|field| !field.is_empty());
    }
    if fields.len() == side {
        Some(in_sheet(text, &fields, shape)?.0)
    } else if is_framed && fields.len() * width == side {
        let mut marks = Vec::with_capacity(side);
        for field in fields {
            marks.extend(cells_of_box(text, field, width, shape)?);
        }
        Some(marks)
    } else {
        None
    }
}

fn cell(text: &str, field: Range<usize>, shape: Shape) -> Option<Mark> {
    let inside = &text[field.clone()];
    let symbol = shape.lone_symbol(inside)?;
    let (offset, length) = match inside.trim() {
        "" if inside.is_ascii() => (inside.len() / 2, inside.len().min(1)),
        "" => (0, inside.len()),
        mark => (inside.len() - inside.trim_start().len(), mark.len()),
    };
    let span = field.start + offset..field.start + offset + length;
    Some(Mark { symbol, span })
}

/// The cells of a box stand at equal steps, in the middle of it, with only spaces between them.
fn cells_of_box(text: &str, field: Range<usize>, width: usize, shape: Shape) -> Option<Vec<Mark>> {
    let places = Vec::from_iter(text[field.clone()].char_indices().take(4 * width));
    let (step, margin) = [(1, 0), (2, 1), (2, 0), (3, 1), (3, 2)]
        .into_iter()
        .find(|(step, margin)| places.len() == (width - 1) * step + 1 + 2 * margin)?;
    let mut marks = Vec::with_capacity(width);
    for (index, &(offset, mark)) in places.iter().enumerate() {
        let is_cell = index >= margin && (index - margin) % step == 0 && marks.len() < width;
        let span = field.start + offset..field.start + offset + mark.len_utf8();
        match (is_cell, mark.is_whitespace()) {
            (true, true) => marks.push(Mark { symbol: 0, span }),
            (true, false) => {
                let symbol = shape.symbol(mark)?;
                marks.push(Mark { symbol, span });
            }
            (false, true) => {}
            (false, false) => return None,
        }
    }
    Some(marks)
}
