//! `sudoku-bulk augment`.

use std::collections::HashSet;

use serde_json::Value;
use sudoku_core::{Grid, Method, Puzzle, Stream};
use sudoku_dataset::Kind;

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
fn every_column_of_a_copy_is_what_its_puzzle_has() {
    let sandbox = Sandbox::new();
    let all = Kind::Puzzles.columns().iter().map(|column| column.name());
    let names =
        Vec::from_iter(all.filter(|name| !["id", "group", "family"].contains(name))).join(",");
    for format in ["csv", "jsonl"] {
        let make = format!("puzzles -n 12 --seed 1 --columns {names} --format {format}");
        sandbox.write("in", sandbox.stdout(&make));
        let copies = sandbox.stdout("augment in -k 3 --seed 1");
        sandbox.write("out", &copies);
        sandbox.stdout(&format!("annotate out --columns {names} -o {format}.jsonl"));
        let rows = sandbox.text(&format!("{format}.jsonl"));
        assert_eq!(rows.lines().count(), 48);
        for row in rows.lines().map(|line| line.parse::<Value>().unwrap()) {
            // A table has a column for each cell, and holds its numbers as text.
            for name in names
                .split(',')
                .filter(|name| format != "csv" || !name.ends_with("cells"))
            {
                let text = |key: &str| match row[key].as_str() {
                    Some(json) if name == "messages" => json.parse::<Value>().unwrap().to_string(),
                    Some(text) => text.to_owned(),
                    None => row[key].to_string(),
                };
                assert_eq!(text(name), text(&format!("{name}_2")), "{name}");
            }
        }
        // The numbered names are known too.
        let again = sandbox.stdout(&format!("augment {format}.jsonl --seed 2"));
        for row in again.lines().map(|line| line.parse::<Value>().unwrap()) {
            assert_eq!(
                [&row["rank"], &row["steps"]],
                [&row["rank_2"], &row["steps_2"]]
            );
        }
    }
}

#[test]
fn the_ranks_of_grids_and_the_rating_of_our_extreme_layout_are_worked_out_anew() {
    let sandbox = Sandbox::new();
    let make = "grids -n 5 --seed 9 --columns grid,rank";
    sandbox.write("in.csv", sandbox.stdout(make));
    let expected = sandbox.stdout(&format!("{make},group --augment 3"));
    assert_eq!(sandbox.stdout("augment in.csv -k 3 --seed 9"), expected);

    let ours = sandbox.stdout("puzzles -n 5 --seed 1 --depth 1 --layout extreme");
    sandbox.write("in.csv", &ours);
    let csv = sandbox.stdout("augment in.csv -k 9 --seed 1");
    let guesses = |text: &String| {
        text.parse::<Puzzle>()
            .unwrap()
            .guesses()
            .unwrap()
            .to_string()
    };
    let ratings = column(&csv, "rating");
    assert!(
        column(&csv, "question")
            .iter()
            .map(guesses)
            .eq(ratings.clone())
    );
    assert!(ratings.chunks(10).any(|group| group[1..] != group[..9]));

    // Anyone else's rating is a label of the whole group.
    sandbox.write("in.csv", ours.replace("sudoku-bulk", "forum"));
    let ratings = column(&sandbox.stdout("augment in.csv -k 9 --seed 1"), "rating");
    assert!(ratings.chunks(10).all(|group| group[1..] == group[..9]));
}

#[test]
fn what_a_transform_changes_is_refused_unless_it_is_ours() {
    let sandbox = Sandbox::new();
    let ((puzzle, _), (_, other)) = (pair(0), pair(1));
    let marks = "1 2 3 ".repeat(40);
    for (name, value, cause) in [
        ("guesses", "7", "guesses is not our column"),
        ("Rank", "1", "rank is not our column"),
        ("trace", "r1c2=3:naked-single", "trace is not our column"),
        ("steps", "look around", "steps is not our column"),
        ("hint", "Look at r1c2.", "single cells in \"hint\""),
        ("marks", &marks, "single cells in \"marks\""),
        ("attempt", &other, "attempt is a board that contradicts"),
    ] {
        let solution = pair(0).1;
        let json = serde_json::json!({"puzzle": puzzle, "solution": solution, name: value});
        let table = format!("puzzle,solution,{name}\n{puzzle},{solution},{value}\n");
        for text in [json.to_string(), table] {
            sandbox.write("in", text);
            sandbox.refuses("augment in --seed 1 -o out", cause);
            assert_eq!(sandbox.files(), ["in"]);
        }
    }
    let (hash, id) = ("0123456789abcdef".repeat(8), "Xy7r4c7Qz01");
    sandbox.write(
        "in",
        format!("puzzle,guesses,hash,key\n{puzzle},,{hash},{id}\n"),
    );
    let csv = sandbox.stdout("augment in --seed 1");
    assert_eq!(csv.matches(&format!(",,{hash},{id},0\n")).count(), 2);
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
fn a_solution_needs_no_usual_name_and_masks_move_but_a_form_stays() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    let mask = |puzzle: &str, of_blanks: bool| {
        let mark = |cell| char::from(b'0' + u8::from((cell == '0') == of_blanks));
        String::from_iter(puzzle.chars().map(mark))
    };
    let row = [
        &*puzzle,
        &solution,
        &solution,
        &mask(&puzzle, false),
        &mask(&puzzle, true),
    ]
    .join(",");
    sandbox.write("in.csv", format!("puzzle,minlex,full,mask,holes\n{row}\n"));
    let csv = sandbox.stdout("augment in.csv --seed 1");
    let copy = |name| column(&csv, name).remove(1);
    let (moved, full) = (copy("puzzle"), copy("full").parse::<Grid>().unwrap());
    assert!(moved != puzzle && full.solves(&moved.parse().unwrap()));
    assert_eq!(
        ["minlex", "mask", "holes"].map(copy),
        [solution, mask(&moved, false), mask(&moved, true)]
    );
}

#[test]
fn keys_that_are_left_out_get_a_note() {
    let sandbox = Sandbox::new();
    for (json, is_noted) in [
        (r#"{"id": 1, "data": {"puzzle": "P"}}"#, false),
        (r#"{"id": 1, "data": [{"puzzle": "P"}]}"#, true),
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
        "line 1 can't be augmented: a board with 1 clue has too few",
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
