//! `sudoku-bulk annotate`.

use serde_json::{Value, json};

use crate::augment::pair;
use crate::sandbox::{Sandbox, stderr};

const ADDED: &str = "solution,rating,class,cells,steps";

#[test]
fn added_columns_are_those_of_our_own_datasets() {
    let sandbox = Sandbox::new();
    let made = "puzzles -n 300 --seed 4 --clues 30 --columns id,puzzle";
    for format in ["csv", "jsonl"] {
        sandbox.write("in", sandbox.stdout(&format!("{made} --format {format}")));
        let expected = sandbox.stdout(&format!("{made},{ADDED} --format {format}"));
        assert!(sandbox.stdout(&format!("annotate in --columns {ADDED} --threads 3")) == expected);
    }
}

#[test]
fn a_puzzle_that_needs_nested_chains_has_a_rating_and_a_technique() {
    let sandbox = Sandbox::new();
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    sandbox.write("in.csv", format!("puzzle\n{hard}\n"));
    let annotated = sandbox.stdout("annotate in.csv --columns rating,technique");
    assert_eq!(
        annotated,
        format!("puzzle,rating,technique\n{hard},10.7,nested-chains\n")
    );
}

#[cfg(feature = "parquet")]
#[test]
fn every_format_can_become_every_other() {
    let sandbox = Sandbox::new();
    let made = "puzzles -n 300 --seed 4 --clues 30 --blank 0 --columns id,puzzle";
    let expected = sandbox.stdout(&format!("{made},solution,rating,class,clues"));
    for from in ["csv", "jsonl.gz", "npz", "parquet"] {
        sandbox.stdout(&format!("{made} -o in.{from}"));
        for to in ["csv.zst", "tsv", "jsonl", "parquet"] {
            sandbox.stdout(&format!(
                "annotate in.{from} --columns solution,rating,class -o out.{to} --force"
            ));
            sandbox.stdout(&format!(
                "annotate out.{to} --columns clues -o back.csv --force"
            ));
            assert!(sandbox.text("back.csv") == expected, "{from} to {to}");
        }
    }
    sandbox.refuses("annotate in.csv --columns class -o out.npz", ".parquet");
}

#[test]
fn own_columns_stay_and_rows_without_a_solution_too() {
    let sandbox = Sandbox::new();
    let ((puzzle, solution), empty) = (pair(0), "0".repeat(81));
    let rows = [
        json!({"question": empty, "rating": "a, \"b\""}),
        json!({"question": puzzle, "rating": [1, null]}),
    ];
    sandbox.write("in.jsonl", format!("{}\n{:#}", rows[0], rows[1]));
    let output = sandbox.run("annotate in.jsonl --columns rating,clues,solution");
    assert_eq!(output.status.code(), Some(1));
    let notes = stderr(&output);
    assert!(
        notes.contains("the new column is rating_2") && notes.contains("in 1 row, first on line 1")
    );
    let lines = String::from_utf8(output.stdout).unwrap();
    let expected = [
        json!({"question": empty, "rating": "a, \"b\"", "rating_2": null, "clues": 0, "solution": null}),
        json!({"question": puzzle, "rating": [1, null], "rating_2": 1.0, "clues": 71, "solution": solution}),
    ];
    assert!(
        lines
            .lines()
            .map(|line| line.parse::<Value>().unwrap())
            .eq(expected)
    );
}

#[test]
fn boards_without_a_header_get_one() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    sandbox.write("in.txt", format!("{puzzle} {solution} x\n"));
    let expected = format!("puzzle,solution,column_3,clues\n{puzzle},{solution},x,71\n");
    assert_eq!(sandbox.stdout("annotate in.txt --columns clues"), expected);
    sandbox.write("in.txt", &solution);
    assert_eq!(
        sandbox.stdout("annotate in.txt --columns id"),
        format!("grid,id\n{solution},0\n")
    );
}

#[test]
fn nothing_is_lost_in_silence() {
    let sandbox = Sandbox::new();
    let puzzle = pair(0).0;
    sandbox.write(
        "in.jsonl",
        format!(
            "{}\n{}\n",
            json!({"puzzle": puzzle}),
            json!({"puzzle": puzzle, "x": 1})
        ),
    );
    sandbox.refuses(
        "annotate in.jsonl --columns clues -o a.csv",
        "line 2: the first record has no column \"x\"",
    );
    sandbox.write("in.txt", format!("{puzzle}\n{}\n", &puzzle[1..]));
    sandbox.refuses("annotate in.txt --columns clues -o a.csv", "line 2");
    sandbox.refuses(
        "annotate in.txt --columns clues -o in.txt --force",
        "in.txt",
    );
    sandbox.refuses("annotate in.txt --columns mood", "no column \"mood\"");
    assert_eq!(sandbox.files(), ["in.jsonl", "in.txt"]);
}
