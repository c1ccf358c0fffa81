//! A puzzle as f-puzzles' JSON, which has no specification but the importer of SudokuPad. Its bytes
//! are stored in datasets, and never change.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::{self, Write};

use crate::Size;
use crate::variant::geometry::Setting;
use crate::variant::mark::{Form, Mark};
use crate::variant::marked::Marked;
use crate::variant::shape::Shape;

/// The directions of a little killer, in rows down and columns right.
pub(crate) const DIRECTIONS: [(&str, (i8, i8)); 4] = [
    ("UL", (-1, -1)),
    ("UR", (-1, 1)),
    ("DL", (1, -1)),
    ("DR", (1, 1)),
];

/// Adds a puzzle to `json`, on one line and without its solution.
pub(crate) fn write(size: Size, clues: &[u8], marked: &Marked, json: &mut String) -> fmt::Result {
    let side = size.side();
    write!(json, r#"{{"size":{side},"grid":["#)?;
    // Readers take boxes to be wide.
    let has_regions = marked.has_regions() || Size::from_side(side) != Some(size);
    let setting = marked.has_regions().then(|| Setting::new(size, &marked.0));
    for (cell, &digit) in clues.iter().enumerate() {
        *json += if cell % side == 0 { "[{" } else { ",{" };
        if digit != 0 {
            write!(
                json,
                r#""value":{digit},"given":true{}"#,
                if has_regions { "," } else { "" }
            )?;
        }
        if has_regions {
            let own_box = size.houses_of(cell)[2] - 2 * side;
            write!(
                json,
                r#""region":{}"#,
                setting
                    .as_ref()
                    .map_or(own_box, |it| it.regions[cell].into())
            )?;
        }
        *json += if cell % side == side - 1 { "}]," } else { "}" };
    }
    json.pop();
    json.push(']');
    let (mut negatives, mut drawings) = (Vec::new(), Vec::new());
    for marks in marked.0.chunk_by(|a, b| a.kind == b.kind) {
        let key = marks[0].kind.key;
        match marks[0].kind.form {
            Form::Region => {}
            Form::Flag => write!(json, r#","{key}":true"#)?,
            Form::Negative(name) => negatives.push(format!(r#""{name}""#)),
            Form::Diagonal => {
                let sign = |mark: &Mark| if mark.cells[0] == 0 { '-' } else { '+' };
                marks
                    .iter()
                    .try_for_each(|mark| write!(json, r#","{key}{}":true"#, sign(mark)))?;
            }
            form => {
                write_list(key, marks.iter().map(|mark| entry(mark, size)), json)?;
                if let Form::Line {
                    needs_drawing: true,
                    ..
                } = form
                {
                    drawings.extend(marks.iter().flat_map(|mark| drawing(mark, size)));
                }
            }
        }
    }
    write_list("negative", negatives.into_iter(), json)?;
    write_list("line", drawings.into_iter(), json)?;
    if !marked.is_empty() {
        let words = marked.words(size, false).replace('\n', r"\n");
        write!(
            json,
            r#","ruleset":"Normal sudoku rules apply, with these changes.\n{words}""#
        )?;
    }
    json.write_char('}')
}

fn write_list(
    key: &str,
    entries: impl ExactSizeIterator<Item = String>,
    json: &mut String,
) -> fmt::Result {
    match entries.len() {
        0 => Ok(()),
        _ => write!(json, r#","{key}":[{}]"#, Vec::from_iter(entries).join(",")),
    }
}

/// A mark of a kind that has a list.
fn entry(mark: &Mark, size: Size) -> String {
    let (form, side) = (mark.kind.form, size.side() as i8);
    let letter = match form {
        Form::Edge(letters) => letters.iter().find(|letter| Some(letter.1) == mark.value),
        _ => None,
    };
    // SudokuPad would show the usual value in a dot.
    let is_implied =
        matches!(form, Form::Edge(_)) && mark.value == (mark.kind.usual_value)(side as u16);
    let value = letter
        .map(|letter| letter.0.to_string())
        .or(mark.value.map(|value| value.to_string()));
    let value = String::from_iter(
        value
            .filter(|_| !is_implied)
            .map(|value| format!(r#","value":"{value}""#)),
    );
    let cells = names(&mark.cells, size);
    match form {
        Form::Cell => format!(r#"{{"cell":{cells}}}"#),
        Form::Line { .. } => format!(r#"{{"lines":[[{cells}]]{value}}}"#),
        Form::Arrow => {
            let bulb = names(&mark.cells[..mark.number().into()], size);
            format!(
                r#"{{"cells":[{bulb}],"lines":[[{}]]}}"#,
                names(&mark.shaft_from_bulb(size), size)
            )
        }
        Form::Outside { .. } => {
            let (first, step) = (mark.cells[0] as i8, mark.direction(size));
            let (row, column) = (first / side + 1 - step.0, first % side + 1 - step.1);
            let direction = DIRECTIONS.iter().find(|known| known.1 == step);
            let along = String::from_iter(
                direction.map(|(name, _)| format!(r#","direction":"{name}","cells":[{cells}]"#)),
            );
            format!(r#"{{"cell":"R{row}C{column}"{along}{value}}}"#)
        }
        _ => format!(r#"{{"cells":[{cells}]{value}}}"#),
    }
}

/// SudokuPad draws nothing for some kinds of line. Its widths are in half cells.
fn drawing(mark: &Mark, size: Size) -> Option<String> {
    let Shape::Line {
        cells,
        colour,
        width,
        ..
    } = (mark.kind.draw)(mark, size).pop()?
    else {
        return None;
    };
    let (cells, colour, key) = (names(&cells, size), colour.hex(), mark.kind.key);
    Some(format!(
        r#"{{"lines":[[{cells}]],"outlineC":"{colour}","width":0.{:02},"fromConstraint":"{key}"}}"#,
        2 * width
    ))
}

fn names(cells: &[u8], size: Size) -> String {
    let (side, mut names) = (size.side() as u8, String::with_capacity(7 * cells.len()));
    for cell in cells {
        let [row, column] = [cell / side, cell % side].map(|line| char::from(b'1' + line));
        names.extend(['"', 'R', row, 'C', column, '"', ',']);
    }
    names.pop();
    names
}
