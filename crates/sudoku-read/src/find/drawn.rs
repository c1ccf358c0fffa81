//! Rows whose blanks are left empty, so that only a cell's place tells which it is.

use std::ops::Range;

use super::words::Mark;
use crate::board::Shape;

const BARS: [char; 6] = ['|', '│', '┃', '║', '┆', '┊'];

/// The row in the part `line` of `text`, if bars frame its cells or boxes, or commas part its cells.
pub(super) fn row(text: &str, line: Range<usize>, shape: Shape) -> Option<Vec<Mark>> {
    let (side, width) = (shape.side(), shape.side() / shape.box_rows());
    let is_framed = text[line.clone()].contains(BARS);
    let delimiters = if is_framed { &BARS[..] } else { &[',', '\t'] };
    let mut fields = Vec::new();
    let mut start = line.start;
    for (offset, delimiter) in text[line.clone()].match_indices(delimiters).take(3 * side) {
        fields.push(start..line.start + offset);
        start = line.start + offset + delimiter.len();
    }
    if is_framed {
        // A label may stand before the frame, and a doubled bar parts nothing.
        let is_label = |part: Range<usize>| !text[part].trim().contains(char::is_whitespace);
        (is_label(start..line.end)).then_some(())?;
        fields.remove(0);
        fields.retain(|field| !field.is_empty());
    } else {
        fields.push(start..line.end);
    }
    if fields.len() == side {
        let cells = fields.into_iter().map(|field| cell(text, field, shape));
        cells.collect()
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
    let cell = shape.lone_cell(inside)?;
    let (offset, length) = match inside.trim() {
        "" if inside.is_ascii() => (inside.len() / 2, inside.len().min(1)),
        "" => (0, inside.len()),
        mark => (inside.len() - inside.trim_start().len(), mark.len()),
    };
    let span = field.start + offset..field.start + offset + length;
    Some(Mark { cell, span })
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
            (true, true) => marks.push(Mark { cell: 0, span }),
            (true, false) => {
                let cell = shape.cell(mark)?;
                marks.push(Mark { cell, span });
            }
            (false, true) => {}
            (false, false) => return None,
        }
    }
    Some(marks)
}
