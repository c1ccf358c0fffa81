//! What a record and its header show of a table: its delimiter, and the columns that may be boards.

use sudoku_core::{Grid, Puzzle};

use super::cells::{self, Look};
use super::columns::{self, Column};
use super::error::excerpt;
use super::fields::{Fields, NO_DELIMITER};
use super::layout::Place;

const DELIMITERS: &[u8] = b"\t,;|: #\n";

/// The ends of the usual names for the first and the last of 81 columns.
const CELL_NAMES: [(&str, &str); 5] = [
    ("r1c1", "r9c9"),
    ("r0c0", "r8c8"),
    ("a1", "i9"),
    ("0", "80"),
    ("1", "81"),
];

/// The delimiter that sets a board apart or, failing that, the remains of one.
pub(super) fn find_delimiter(line: &[u8], fields: &mut Fields) -> Option<u8> {
    let mut shortest_remains = None;
    for &delimiter in DELIMITERS {
        let occurs = delimiter == NO_DELIMITER || line.contains(&delimiter);
        if !occurs || !fields.split(line, delimiter) {
            continue;
        }
        let looks: Vec<Look> = looks(fields).collect();
        if looks.iter().any(|look| look.is_board()) {
            return Some(delimiter);
        }
        if let Some(index) = looks.iter().position(|&look| look == Look::Damaged) {
            let remains = (fields.get(index).len(), delimiter);
            shortest_remains = Some(shortest_remains.map_or(remains, |other| remains.min(other)));
        }
    }
    shortest_remains.map(|(_, delimiter)| delimiter)
}

/// What the columns of a record without a header seem to hold.
pub(super) fn looks(fields: &Fields) -> impl Iterator<Item = Look> {
    survey(&[], fields).1.into_iter().map(|column| column.look)
}

/// Whether a line holds a board that is neither `puzzle` nor possibly its solution. A lost line end
/// leaves one stuck to the field before it.
pub(super) fn has_second_record(fields: &Fields, puzzle: &Puzzle) -> bool {
    let is_grid = Look::of_board(puzzle) == Look::Full;
    (0..fields.len())
        .map(|index| fields.get(index))
        .any(|field| match cells::board(field) {
            Some(board) => board != *puzzle && (is_grid || Look::of_board(&board) == Look::Puzzle),
            None => field
                .trim_ascii()
                .last_chunk()
                .and_then(cells::compact_board)
                .is_some(),
        })
}

/// Whether these fields name a column of boards.
pub(super) fn names_boards(names: &[Vec<u8>], wanted: Option<&str>) -> bool {
    let names = plain_names(names);
    let wanted = wanted
        .filter(|wanted| wanted.parse::<usize>().is_err())
        .map(columns::plain_name);
    names.iter().enumerate().any(|(index, name)| {
        columns::is_board_name(name)
            || Some(name) == wanted.as_ref()
            || cells_named_from(&names, index).is_some()
    })
}

/// Whether so many names are usual ones that they can't be a title or a row.
pub(super) fn is_surely_header(names: &[Vec<u8>]) -> bool {
    let names = plain_names(names);
    names
        .iter()
        .filter(|name| columns::is_usual_name(name))
        .count()
        >= 2
        || (0..names.len()).any(|index| cells_named_from(&names, index).is_some())
}

pub(super) fn plain_names(header: &[Vec<u8>]) -> Vec<String> {
    header
        .iter()
        .map(|name| columns::plain_name(&String::from_utf8_lossy(name)))
        .collect()
}

/// The record's columns, with 81 fields of a cell each as one.
pub(super) fn survey(names: &[String], fields: &Fields) -> (Vec<Place>, Vec<Column>) {
    let has_named_cells = (0..names.len()).any(|index| cells_named_from(names, index).is_some());
    let runs = if has_named_cells {
        Vec::new()
    } else {
        runs_of_cells(fields)
    };
    let (mut places, mut columns) = (Vec::new(), Vec::new());
    let mut index = 0;
    while index < fields.len().max(names.len()) {
        let (place, name, width) = match cells_named_from(names, index) {
            Some(name) => (Place::Cells(index), name, 81),
            None if runs.binary_search(&index).is_ok() => (Place::Cells(index), "", 81),
            None => (
                Place::Field(index),
                names.get(index).map_or("", String::as_str),
                1,
            ),
        };
        places.push(place);
        columns.push(Column {
            name: name.to_owned(),
            look: place.look(fields),
        });
        index += width;
    }
    (places, columns)
}

/// What the 81 columns from `first` are called together, if their names number them.
fn cells_named_from(names: &[String], first: usize) -> Option<&str> {
    let (first, last) = (names.get(first)?, names.get(first + 80)?);
    let stem = CELL_NAMES.iter().find_map(|(first_end, last_end)| {
        first
            .strip_suffix(first_end)
            .filter(|&stem| last.strip_suffix(last_end) == Some(stem))
    })?;
    Some(if stem.is_empty() {
        "cells"
    } else {
        stem.trim_end_matches(['_', ' ', '.'])
    })
}

/// Where 81 fields of a cell each start, going by the values alone.
fn runs_of_cells(fields: &Fields) -> Vec<usize> {
    if fields.len() == 81 {
        return Place::Cells(0)
            .board(fields)
            .map(|_| 0)
            .into_iter()
            .collect();
    }
    let is_cell =
        |index| !fields.get(index).is_empty() && cells::lone_cell(&fields.text(index)).is_some();
    let is_grid = |&first: &usize| {
        Place::Cells(first)
            .board(fields)
            .is_some_and(|board| Grid::try_from(board).is_ok())
    };
    let mut starts = Vec::new();
    let mut start = 0;
    while start + 81 <= fields.len() {
        let length = (start..).take_while(|&index| is_cell(index)).count();
        match length {
            81 => starts.push(start),
            162 => starts.extend([start, start + 81]),
            // A one-digit id looks like a cell, but a valid grid shows where it starts.
            82..=84 => starts.extend((start..=start + length - 81).find(is_grid)),
            _ => {}
        }
        start += length + 1;
    }
    starts
}

pub(super) fn find_wanted(
    wanted: &str,
    names: &[String],
    places: &[Place],
    columns: &[Column],
) -> Result<usize, String> {
    let name = columns::plain_name(wanted);
    let field = (names.iter().position(|other| *other == name))
        .or_else(|| name.parse::<usize>().ok()?.checked_sub(1));
    let starts_there =
        |place: &Place| matches!(place, Place::Field(i) | Place::Cells(i) if Some(*i) == field);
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
