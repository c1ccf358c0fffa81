//! `sudoku-bulk augment`.

use std::collections::HashSet;

use serde_json::Value;
use sudoku_core::{Grid, Method, Puzzle, Stream};

use crate::sandbox::{Sandbox, stderr};
use crate::splits::column;

/// An easy puzzle, with zeros for its blanks, and its solution.
pub fn pair(row: u64) -> (String, String) {
    let grid = Stream::new(Method::Uniform, 11)
        .get(row)
        .unwrap()
        .to_string();
    let puzzle = grid
        .char_indices()
        .map(|(cell, digit)| if cell % 8 == 1 { '0' } else { digit });
    (puzzle.collect(), grid)
}

#[test]
fn a_table_keeps_its_columns_and_its_blanks() {
    let sandbox = Sandbox::new();
    let [(p0, s0), (p1, s1)] = [0, 1].map(pair);
    let table = format!("note,answer,question\r\n\"a, \"\"b\"\"\",{s0},{p0}\r\n007,{s1},{p1}\r\n");
    sandbox.write("in.csv", table);
    let csv = sandbox.stdout("augment in.csv -k 2000 --seed 1 --threads 1");
    assert_eq!(
        csv,
        sandbox.stdout("augment in.csv --augment 2k --seed 1 --threads 3")
    );
    assert!(csv.starts_with(&format!(
        "note,answer,question,group\n\"a, \"\"b\"\"\",{s0},{p0},0\n"
    )));

    let [notes, solutions, puzzles, groups] =
        ["note", "answer", "question", "group"].map(|name| column(&csv, name));
    assert_eq!(puzzles.iter().collect::<HashSet<_>>().len(), 4002);
    for row in (0..4002).step_by(23) {
        let (note, group, original) = [("a, \"b\"", "0", &p0), ("007", "1", &p1)][row / 2001];
        assert_eq!((&*notes[row], &*groups[row]), (note, group));
        let [puzzle, original] =
            [&puzzles[row], original].map(|text| text.parse::<Puzzle>().unwrap());
        assert!(solutions[row].parse::<Grid>().unwrap().solves(&puzzle));
        assert_eq!(puzzle.canonical().form, original.canonical().form);
        assert!(!puzzles[row].contains('.'));
    }
}

#[test]
fn our_own_rows_get_the_transforms_of_the_option() {
    let sandbox = Sandbox::new();
    for columns in ["grid", "cells"] {
        let make = format!("grids -n 5 --seed 9 --columns {columns}");
        sandbox.write("in.csv", sandbox.stdout(&make));
        let expected = sandbox.stdout(&format!("{make},group --augment 3"));
        assert_eq!(sandbox.stdout("augment in.csv -k 3 --seed 9"), expected);
    }
}

#[test]
fn columns_that_a_transform_outdates_are_named() {
    let sandbox = Sandbox::new();
    for name in ["in.csv", "in.jsonl"] {
        sandbox.stdout(&format!(
            "grids -n 2 --columns id,grid,rank,cells -o {name}"
        ));
        let notes = stderr(&sandbox.run(&format!("augment {name} --seed 1 --quiet")));
        let named: Vec<_> = notes
            .lines()
            .filter_map(|note| note.split(' ').nth(1))
            .collect();
        assert_eq!(named, ["rank"], "{notes}");
    }
}

#[test]
fn every_board_of_a_row_is_transformed() {
    let sandbox = Sandbox::new();
    for format in ["csv", "jsonl"] {
        let make = |more: &str| {
            let columns = "--columns cells,puzzle_cells,solution,puzzle";
            sandbox.stdout(&format!(
                "puzzles -n 2 --seed 1 --format {format} {columns}{more}"
            ))
        };
        sandbox.write("in", make(""));
        // The option goes by the solution's digits, so that column leads here too.
        let augmented = sandbox.stdout("augment in --column solution -k 2 --seed 1");
        assert_eq!(augmented, make(",group --augment 2"));
    }
}

#[test]
fn a_solution_needs_no_usual_name_and_a_mask_or_a_form_stays() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    let mask = puzzle.replace(|cell| cell != '0', "1");
    let row = format!("{puzzle},{solution},{solution},{mask}");
    sandbox.write("in.csv", format!("puzzle,minlex,full,mask\n{row}\n"));
    let output = sandbox.run("augment in.csv --seed 1 --quiet");
    assert!(stderr(&output).starts_with("note: mask is copied"));
    let csv = String::from_utf8(output.stdout).unwrap();
    let copy = |name| column(&csv, name).remove(1);
    assert!(
        copy("full")
            .parse::<Grid>()
            .unwrap()
            .solves(&copy("puzzle").parse().unwrap())
    );
    assert_eq!([copy("minlex"), copy("mask")], [solution, mask]);
}

#[test]
fn keys_that_are_left_out_get_a_note() {
    let sandbox = Sandbox::new();
    for (json, is_noted) in [
        (r#"{"id": 1, "data": {"puzzle": "P"}}"#, true),
        (r#"{"puzzle": {"0": "P"}, "name": "mine"}"#, true),
        (r#"{"puzzle": {"0": "P"}, "id": {"0": 7}}"#, false),
        (r#"[{"id": 1, "puzzle": "P"}]"#, false),
    ] {
        sandbox.write("in.json", json.replace('P', &pair(0).0));
        let notes = stderr(&sandbox.run("augment in.json --seed 1"));
        assert_eq!(notes.contains("left out"), is_noted, "{json}: {notes}");
    }
}

#[test]
fn the_extension_chooses_the_delimiter() {
    let sandbox = Sandbox::new();
    let puzzle = pair(0).0;
    sandbox.write("in", format!("puzzle,note\n{puzzle},\"a,b\"\n"));
    sandbox.stdout("augment in -k 0 -o out.tsv");
    assert_eq!(
        sandbox.text("out.tsv"),
        format!("puzzle\tnote\tgroup\n{puzzle}\ta,b\t0\n")
    );
    sandbox.stdout("augment out.tsv -k 0 -o out.csv");
    assert_eq!(
        sandbox.text("out.csv"),
        format!("puzzle,note,group\n{puzzle},\"a,b\",0\n")
    );
}

#[test]
fn an_existing_group_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("in.tsv", format!("group\tgrid\nx\t{}\n", pair(0).1));
    let lines = sandbox.stdout("augment in.tsv --seed 1");
    let groups: Vec<_> = lines
        .lines()
        .map(|line| line.split_once('\t').unwrap().0)
        .collect();
    assert_eq!(groups, ["group", "x", "x"]);
    assert!(lines.lines().all(|line| line.split('\t').count() == 2));
}

#[test]
fn json_keeps_its_keys_and_shapes() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    let cells: Puzzle = puzzle.parse().unwrap();
    let rows = format!("{:#?}", cells.digits().as_chunks::<9>().0)
        .replace(",\n    ]", "]")
        .replace(",\n]", "]");
    let big = "123456789012345678901234567890";
    sandbox.write(
        "in.json",
        format!("[{{\"z\": {big},\n\"puzzle\": {rows},\n\"solution\": \"{solution}\"}}]"),
    );
    let lines = sandbox.stdout("augment in.json -k 3 --seed 1");
    assert_eq!(lines.lines().collect::<HashSet<_>>().len(), 4);
    for line in lines.lines() {
        assert!(
            line.starts_with(&format!("{{\"z\":{big},\"puzzle\":["))
                && line.ends_with(",\"group\":0}")
        );
        let object: Value = serde_json::from_str(line).unwrap();
        let rows: [[u8; 9]; 9] = serde_json::from_value(object["puzzle"].clone()).unwrap();
        let puzzle = Puzzle::new(rows.as_flattened().try_into().unwrap()).unwrap();
        let solution: Grid = object["solution"].as_str().unwrap().parse().unwrap();
        assert!(solution.solves(&puzzle) && puzzle.clue_count() == cells.clue_count());
    }
}

#[test]
fn the_name_of_the_output_is_honoured_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", pair(0).0);
    let csv = sandbox.stdout("augment in.txt --seed 1");
    sandbox.stdout("augment in.txt --seed 1 -o out.txt");
    assert_eq!(
        sandbox.text("out.txt").lines().collect::<Vec<_>>(),
        column(&csv, "puzzle")
    );
    sandbox.stdout("augment in.txt --seed 1 -o out.csv.zst");
    assert_eq!(
        zstd::decode_all(&sandbox.read("out.csv.zst")[..]).unwrap(),
        csv.as_bytes()
    );
    sandbox.refuses(
        "augment in.txt -o out.parquet",
        "can't be written as .parquet",
    );
    sandbox.refuses("augment in.txt -o in.txt", "is an input");
}

#[test]
fn a_nearly_empty_board_gets_distinct_transforms_or_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("5{}", ".".repeat(80)));
    let all = column(&sandbox.stdout("augment in.txt -k 728 --seed 1"), "puzzle");
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 81 * 9);
    sandbox.refuses(
        "augment in.txt -k 729",
        "line 1: a board with 1 clue has too few",
    );
}

#[test]
fn a_damaged_record_leaves_no_output() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("{}\n{}\n", pair(0).0, &pair(1).0[1..]));
    sandbox.refuses("augment in.txt -o out.csv", "line 2");
    sandbox.write("in.txt", "");
    sandbox.refuses("augment in.txt -o out.csv", "has no rows");
    assert_eq!(sandbox.files(), ["in.txt"]);
}
