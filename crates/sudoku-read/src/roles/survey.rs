//! What a record and its header show of a table: its delimiter, and the columns that may be boards.

use crate::error::excerpt;
use crate::fields::{Fields, NO_DELIMITER};
use crate::grammar::cells::Content;
use crate::grammar::prose;
use crate::layout::FieldSpan;
use crate::roles::cell_names::{self, names_cells};
use crate::roles::columns::{self, Column};

const DELIMITERS: &[u8] = b"\t,;|: #\n";

/// The delimiter that sets a board apart or, failing that, the remains of one.
pub(crate) fn find_delimiter(line: &[u8], fields: &mut Fields) -> Option<u8> {
    let mut shortest_remains = None;
    for &delimiter in DELIMITERS {
        let occurs = delimiter == NO_DELIMITER || line.contains(&delimiter);
        if !occurs || !fields.split(line, delimiter) {
            continue;
        }
        let contents: Vec<Content> = contents(fields).collect();
        if contents.iter().any(|content| content.is_board()) {
            return Some(delimiter);
        }
        if let Some(index) = contents
            .iter()
            .position(|&content| content == Content::Damaged)
        {
            let remains = (fields.get(index).len(), delimiter);
            shortest_remains = Some(shortest_remains.map_or(remains, |other| remains.min(other)));
        }
    }
    // What looks like remains may be a whole board within other text.
    let is_prose = || prose::boards_in_line(&String::from_utf8_lossy(line), fields.shape).is_some();
    shortest_remains
        .map(|(_, delimiter)| delimiter)
        .filter(|_| !is_prose())
}

/// What the columns of a record without a header seem to hold.
pub(crate) fn contents(fields: &Fields) -> impl Iterator<Item = Content> {
    survey(&[], fields)
        .1
        .into_iter()
        .map(|column| column.content)
}

/// Whether a line holds a board that is neither `puzzle` nor possibly its solution. A lost line end
/// leaves one stuck to the field before it.
pub(crate) fn has_second_record(fields: &Fields, puzzle: &[u8]) -> bool {
    let is_grid = Content::of_board(puzzle) == Content::Full;
    (0..fields.len())
        .map(|index| fields.get(index))
        .any(|field| match fields.shape.board(field) {
            Some(board) => {
                *board != *puzzle && (is_grid || Content::of_board(&board) == Content::Puzzle)
            }
            None => (field.trim_ascii().rchunks(fields.shape.cells()).next())
                .is_some_and(|end| fields.shape.compact_board(end).is_some()),
        })
}

/// The record's columns, with a board's fields of a cell each as one.
pub(crate) fn survey(names: &[String], fields: &Fields) -> (Vec<FieldSpan>, Vec<Column>) {
    let (shape, all) = (fields.shape, fields.shape.cells());
    let runs = if names_cells(names, shape) {
        Vec::new()
    } else {
        runs_of_cells(fields)
    };
    let named = cell_names::runs(names, shape);
    let (mut places, mut columns) = (Vec::new(), Vec::new());
    let mut index = 0;
    while index < fields.len().max(names.len()) {
        let (place, name, width) = match named.iter().find(|run| run.columns[0] == index) {
            Some(run) => (FieldSpan::Cells(index), run.name.as_str(), all),
            None if runs.binary_search(&index).is_ok() => (FieldSpan::Cells(index), "", all),
            None => (
                FieldSpan::Field(index),
                names.get(index).map_or("", String::as_str),
                1,
            ),
        };
        // The members of an object speak for it.
        let next = names
            .get(index + 1)
            .and_then(|next| next.strip_prefix(name));
        let is_outer =
            next.is_some_and(|rest| rest.starts_with('.')) && fields.get(index).starts_with(b"{");
        let content = match place.board(fields) {
            _ if is_outer => Content::Other,
            Some(board) if !names.is_empty() && is_mask(&board) => Content::Opaque,
            _ => place.content(fields, !names.is_empty()),
        };
        places.push(place);
        columns.push(Column {
            name: name.to_owned(),
            content,
        });
        index += width;
    }
    (places, columns)
}

/// Whether the cells only say where the clues are.
fn is_mask(cells: &[u8]) -> bool {
    let ones = cells.iter().filter(|&&cell| cell == 1).count();
    cells.iter().all(|&cell| cell <= 1) && (cells.len().isqrt() + 1..cells.len()).contains(&ones)
}

/// Where a board's fields of a cell each start, going by the values alone.
fn runs_of_cells(fields: &Fields) -> Vec<usize> {
    let all = fields.shape.cells();
    if fields.len() == all {
        return Vec::from_iter(FieldSpan::Cells(0).board(fields).map(|_| 0));
    }
    let is_cell = |index| {
        !fields.get(index).is_empty() && fields.shape.lone_cell(&fields.text(index)).is_some()
    };
    let is_grid = |&first: &usize| {
        FieldSpan::Cells(first)
            .board(fields)
            .is_some_and(|board| !board.contains(&0) && !fields.shape.has_clash(&board))
    };
    // Empty fields cut a puzzle's run short, but the solution beside it shows where it is.
    let is_pair = |&first: &usize| {
        let [a, b] = [first, first + all].map(|start| FieldSpan::Cells(start).board(fields));
        a.zip(b)
            .is_some_and(|(a, b)| a.completes(&b) || b.completes(&a))
    };
    if let Some(spare @ ..8) = fields.len().checked_sub(2 * all)
        && let Some(first) = (0..=spare).find(is_pair)
    {
        return vec![first, first + all];
    }
    let mut starts = Vec::new();
    let mut start = 0;
    while start + all <= fields.len() {
        let length = (start..).take_while(|&index| is_cell(index)).count();
        match length {
            _ if length == all => starts.push(start),
            _ if length == 2 * all => starts.extend([start, start + all]),
            // A one-digit id looks like a cell, but a valid grid shows where it starts.
            _ if (all..=all + 3).contains(&length) => {
                starts.extend((start..=start + length - all).find(is_grid))
            }
            _ => {}
        }
        start += length + 1;
    }
    starts
}

pub(crate) fn find_wanted(
    wanted: &str,
    names: &[String],
    places: &[FieldSpan],
    columns: &[Column],
) -> Result<usize, String> {
    let name = columns::plain_name(wanted);
    let field = (names.iter().position(|other| *other == name))
        .or_else(|| {
            names
                .iter()
                .position(|other| other.rsplit('.').next() == Some(&name))
        })
        .or_else(|| name.parse::<usize>().ok()?.checked_sub(1));
    let starts_there = |place: &FieldSpan| matches!(place, FieldSpan::Field(i) | FieldSpan::Cells(i) if Some(*i) == field);
    let by_group_name = || {
        columns
            .iter()
            .position(|column| column.name == name && !name.is_empty())
    };
    places
        .iter()
        .position(starts_there)
        .or_else(by_group_name)
        .ok_or_else(|| {
            let wanted = excerpt(wanted);
            let names: Vec<String> = columns
                .iter()
                .take(20)
                .map(|column| excerpt(&column.name))
                .collect();
            match columns.iter().all(|column| column.name.is_empty()) {
                true => format!(
                    "there is no column {wanted}; without a header, give a number from 1 to {}",
                    columns.len()
                ),
                false => format!(
                    "there is no column {wanted}; the columns are {}",
                    names.join(", ")
                ),
            }
        })
}
