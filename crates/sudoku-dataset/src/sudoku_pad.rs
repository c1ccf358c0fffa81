//! Puzzles for the world of SudokuPad: its links, and the rows of Sudoku-Bench, which describe its
//! drawings.

use std::fmt::{self, Write};

use serde_json::{Value, json};
use sudoku_sizes::{BoardRef, Colour, Rules, Shape, Size};

/// The address at which SudokuPad opens a puzzle.
pub fn link(puzzle: BoardRef<'_>) -> String {
    let packed = lz_str::compress_to_base64(&puzzle.to_fpuzzles());
    // The crate pads with one more than lz-string does.
    let packed = packed.trim_end_matches('=');
    let padding = "%3D".repeat(packed.len().next_multiple_of(4) - packed.len());
    let packed = packed.replace('+', "%2B").replace('/', "%2F");
    format!("https://sudokupad.app/fpuzzles{packed}{padding}")
}

/// The rules in words, as a JSON string.
pub(crate) fn write_bench_rules(rules: &Rules, text: &mut String) -> fmt::Result {
    let size = rules.size();
    let third = match rules.has_regions() {
        true => "region".to_owned(),
        false => format!(
            "box of {} rows and {} columns",
            size.box_rows(),
            size.box_columns()
        ),
    };
    let (side, further) = (size.side(), rules.sentences());
    let words = format!(
        "Fill the grid with the digits 1 to {side}, so that every row, column and {third} holds each once.\n{further}"
    );
    write!(text, "{}", Value::from(words.trim_end()))
}

/// A JSON list of the drawings, or nothing if there is none.
pub(crate) fn write_visual_elements(rules: &Rules, text: &mut String) -> fmt::Result {
    let shapes = rules.shapes();
    match Vec::from_iter(
        shapes
            .iter()
            .flat_map(|shape| elements(shape, rules.size())),
    ) {
        none if none.is_empty() => Ok(()),
        elements => write!(text, "{}", Value::from(elements)),
    }
}

fn elements(shape: &Shape, size: Size) -> Vec<Value> {
    let names = |cells: &[u8]| Vec::from_iter(cells.iter().map(|&cell| size.name_of(cell.into())));
    let in_each = |cells: &[u8], shape: &str, colour: Colour, outline: Option<Colour>| {
        let element = |cell| {
            json!({
                "type": "underlays", "loc": "cell", "coords": [cell], "shape": shape,
                "color_name": colour.name(), "border_color_name": outline.unwrap_or(colour).name(),
            })
        };
        Vec::from_iter(names(cells).into_iter().map(element))
    };
    let line = |kind: &str, cells: &[u8], colour: Colour| json!({"type": kind, "color_name": colour.name(), "coords": names(cells)});
    let side = size.side() as u8;
    vec![match shape {
        Shape::Shade { cells, colour } => return in_each(cells, "square", *colour, None),
        Shape::Spot {
            cells,
            is_round,
            colour,
            outline,
            ..
        } => {
            return in_each(
                cells,
                if *is_round { "circle" } else { "square" },
                *colour,
                *outline,
            );
        }
        Shape::Diagonal { rises } => {
            let cell = |row| row * side + if *rises { side - 1 - row } else { row };
            line("lines", &Vec::from_iter((0..side).map(cell)), Colour::Blue)
        }
        Shape::Line {
            cells,
            colour,
            has_head,
            ..
        } => line(if *has_head { "arrows" } else { "lines" }, cells, *colour),
        Shape::Cage { cells, text } => {
            json!({"type": "cage", "style": "killer", "cells": names(cells), "value": text})
        }
        Shape::Region { cells } => json!({"type": "cage", "style": "box", "cells": names(cells)}),
        Shape::Dot {
            cells,
            colour,
            text,
        } => json!({
            "type": "overlays", "coords": names(cells), "text": text,
            "loc": if cells[0] + 1 == cells[1] { "vertical edge" } else { "horizontal edge" },
            "shape": colour.map_or("", |_| "circle"), "color_name": colour.map_or("", Colour::name),
        }),
        Shape::Outside {
            cell,
            step: (down, right),
            text,
        } => {
            let cell = size.name_of((*cell).into());
            let words = format!(
                "outside clue {text}, for the cells from {cell} in steps of {down} rows and {right} columns"
            );
            json!({"type": "manual", "text": words})
        }
    }]
}
