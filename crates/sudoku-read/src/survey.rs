//! What a record and its header show of a table: its delimiter, and the columns that may be boards.

use sudoku_sizes::Size;

use crate::board::Shape;
use crate::cells::Content;
use crate::columns::{self, Column};
use crate::error::excerpt;
use crate::fields::{Fields, NO_DELIMITER};
use crate::layout::FieldSpan;
use crate::prose;
use crate::record::Options;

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

/// Whether these fields name a column of boards.
pub(crate) fn names_boards(names: &[Vec<u8>], options: &Options) -> bool {
    let names = plain_names(names);
    let wanted = options
        .column
        .as_deref()
        .filter(|wanted| wanted.parse::<usize>().is_err())
        .map(columns::plain_name);
    let is_board = |name: &String| columns::is_board_name(name) || Some(name) == wanted.as_ref();
    names.iter().any(is_board) || names_cells(&names, options.shape())
}

/// Whether some names number the cells of a board. It may be a larger one, among whose cells a run
/// of small digits must not pass for a board.
pub(crate) fn names_cells(names: &[String], shape: Shape) -> bool {
    let mut sizes = Size::ALL.iter().filter(|&&size| size >= shape.size());
    sizes.any(|&size| (0..names.len()).any(|at| cells_named_from(names, at, size.into()).is_some()))
}

/// Whether so many names are usual ones that they can't be a title or a row.
pub(crate) fn is_surely_header(names: &[Vec<u8>], shape: Shape) -> bool {
    let names = plain_names(names);
    names
        .iter()
        .filter(|name| columns::is_usual_name(name))
        .count()
        >= 2
        || names_cells(&names, shape)
}

pub(crate) fn plain_names(header: &[Vec<u8>]) -> Vec<String> {
    header
        .iter()
        .map(|name| columns::plain_name(&String::from_utf8_lossy(name)))
        .collect()
}

/// The record's columns, with a board's fields of a cell each as one.
pub(crate) fn survey(names: &[String], fields: &Fields) -> (Vec<FieldSpan>, Vec<Column>) {
    let (shape, all) = (fields.shape, fields.shape.cells());
    let runs = if names_cells(names, shape) {
        Vec::new()
    } else {
        runs_of_cells(fields)
    };
    let (mut places, mut columns) = (Vec::new(), Vec::new());
    let mut index = 0;
    while index < fields.len().max(names.len()) {
        let (place, name, width) = match cells_named_from(names, index, shape) {
            Some(name) => (FieldSpan::Cells(index), name, all),
            None if runs.binary_search(&index).is_ok() => (FieldSpan::Cells(index), "", all),
            None => (
                FieldSpan::Field(index),
                names.get(index).map_or("", String::as_str),
                1,
            ),
        };
        places.push(place);
        columns.push(Column {
            name: name.to_owned(),
            content: place.content(fields, !names.is_empty()),
        });
        index += width;
    }
    (places, columns)
}

/// What a board's columns from `first` are called together, if their names number them.
fn cells_named_from(names: &[String], first: usize, shape: Shape) -> Option<&str> {
    let (side, all) = (shape.side(), shape.cells());
    let (first, last) = (names.get(first)?, names.get(first + all - 1)?);
    let ends = [
        ("r1c1", format!("r{side}c{side}")),
        ("r0c0", format!("r{0}c{0}", side - 1)),
        ("a1", format!("{}{side}", char::from(b'a' + side as u8 - 1))),
        ("0", (all - 1).to_string()),
        ("1", all.to_string()),
    ];
    let stem = ends.iter().find_map(|(first_end, last_end)| {
        first
            .strip_suffix(first_end)
            .filter(|&stem| last.strip_suffix(last_end.as_str()) == Some(stem))
    })?;
    Some(if stem.is_empty() {
        "cells"
    } else {
        stem.trim_end_matches(['_', ' ', '.'])
    })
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
