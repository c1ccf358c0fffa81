//! `augment` and `annotate` at other sizes than 9×9.

use std::collections::HashSet;

use sudoku_sizes::Size;

use crate::sandbox::{Sandbox, stderr};
use crate::sizes::{QUICK, pairs};
use crate::splits::column;

#[test]
fn augment_keeps_each_form_and_takes_the_size_from_a_manifest() {
    let sandbox = Sandbox::new();
    for (size, clues) in QUICK {
        let made = format!(
            "puzzles --size {} --clues {clues} -n 2 --seed 1 --force",
            size.name()
        );
        let mut expected = None;
        for (flags, extension) in [
            ("", "csv"),
            ("", "jsonl"),
            ("--columns puzzle_cells,cells", "csv"),
            ("--columns puzzle_cells,cells", "jsonl"),
            ("--layout chat", "jsonl"),
            ("--layout chat --drawing json", "jsonl"),
            ("--columns prompt,completion --drawing pretty", "csv"),
        ] {
            let (file, more) = (format!("a.{extension}"), format!("more.{extension}"));
            sandbox.stdout(&format!("{made} {flags} -o {file}"));
            sandbox.stdout(&format!("augment {file} -k 3 --seed 1 --force -o {more}"));
            let (before, after) = (pairs(&sandbox, size, &file), pairs(&sandbox, size, &more));
            assert_eq!(
                after,
                *expected.get_or_insert(after.clone()),
                "{size} {flags}"
            );
            assert_eq!(after.iter().collect::<HashSet<_>>().len(), 8);
            assert!(after.iter().step_by(4).eq(&before));
            for (row, (puzzle, solution)) in after.iter().enumerate() {
                assert_eq!(puzzle.solve().ok(), *solution);
                assert_eq!(puzzle.class_hash(), before[row / 4].0.class_hash());
            }
        }
    }
}

#[test]
fn augment_refuses_reasoning_at_every_size() {
    let sandbox = Sandbox::new();
    for (size, clues, reasoning) in [
        (4, 6, "Put 1 beside 2 and 3. ".repeat(9)),
        (12, 100, "Start at r10c12.".to_owned()),
    ] {
        let board = sandbox.stdout(&format!(
            "puzzles -n 1 --seed 1 --format txt --size {size} --clues {clues}"
        ));
        let record = serde_json::json!({"question": format!("Solve: {board}"), "hint": reasoning});
        sandbox.write("a.jsonl", record.to_string());
        sandbox.refuses(
            &format!("augment a.jsonl --seed 1 --size {size}"),
            "single cells",
        );
    }
}

#[test]
fn augment_works_out_the_search_anew_at_every_size() {
    let sandbox = Sandbox::new();
    for (size, clues) in QUICK {
        let (side, ours) = (size.name(), "guesses,search_trace");
        let make = format!("puzzles --size {side} --clues {clues} -n 2 --seed 1 --force");
        sandbox.stdout(&format!("{make} --columns puzzle,{ours} -o a.csv"));
        sandbox.stdout("augment a.csv -k 3 --seed 1 --force -o more.csv");
        let csv = sandbox.stdout(&format!("annotate more.csv --size {side} --columns {ours}"));
        for name in ours.split(',') {
            assert_eq!(column(&csv, name), column(&csv, &format!("{name}_2")));
        }
    }
}

#[test]
fn augment_lets_no_solution_of_a_small_board_cross_to_another_side() {
    let sandbox = Sandbox::new();
    for size in [4, 6] {
        let make = |kind: &str, more: &str| {
            sandbox.stdout(&format!("{kind} --size {size} --seed 1 --force {more}"))
        };
        make("puzzles", "--split train=5,test=5 -o d");
        make("grids", "--split train=5,test=5 --only test -o only.csv");
        make("puzzles", "-n 5 --exclude d/test.csv -o rest.csv");
        for file in ["d/train.csv", "only.csv", "rest.csv"] {
            sandbox.refuses(&format!("augment {file} -k 2"), "again with --augment");
        }
        make("puzzles", "--split train=5,test=5 --split-by class -o d");
        assert_eq!(
            sandbox
                .stdout("augment d/train.csv --seed 1")
                .lines()
                .count(),
            11
        );

        // Without a manifest, the solutions show whether a file is a side.
        let moved = format!("augment moved.csv --size {size} --seed 1");
        sandbox.write("moved.csv", make("puzzles", "-n 99 --only train"));
        sandbox.refuses(&moved, "again with --augment");
        sandbox.write("moved.csv", make("puzzles", "-n 99"));
        assert_eq!(sandbox.stdout(&moved).lines().count(), 199);
    }
}

#[test]
fn annotate_gives_the_columns_of_a_dataset() {
    let sandbox = Sandbox::new();
    let columns = "solution,clues,guesses,depth,class,search_trace,cells,prompt";
    for (size, clues) in QUICK {
        let made = format!(
            "puzzles --size {} --clues {clues} -n 3 --seed 1 --force",
            size.name()
        );
        let expected = sandbox.stdout(&format!("{made} --columns puzzle,{columns}"));
        sandbox.stdout(&format!("{made} --rows-per-file 5 -o a.txt"));
        let annotated = sandbox.stdout(&format!("annotate a-00000.txt --columns {columns}"));
        assert_eq!(annotated, expected, "{size}");
    }
}

#[test]
fn annotate_counts_all_clues_and_keeps_unsolved_rows() {
    let sandbox = Sandbox::new();
    let grid = sandbox.stdout("grids --size 16 -n 1 --seed 1 --format txt");
    sandbox.write("a.txt", format!("{}\n{grid}", ".".repeat(256)));
    let output = sandbox.run("annotate a.txt --size 16 --columns clues,depth");
    assert_eq!(output.status.code(), Some(1), "{}", stderr(&output));
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.lines()
            .skip(1)
            .map(|line| &line[256..])
            .eq([",0,", ",256,0"])
    );
}

#[test]
fn the_size_is_never_guessed() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles --size 4 -n 3 --seed 1 -o a.csv");
    sandbox.write("copy.csv", sandbox.read("a.csv"));
    for (args, cause) in [
        ("augment copy.csv --seed 1", "--size 4"),
        ("annotate copy.csv --columns clues", "--size 4"),
        ("augment a.csv --size 6 --seed 1", "made with --size 4"),
        ("augment a.csv -k 24 --seed 1", "23 transforms at most"),
        ("annotate a.csv --columns rating", "depth"),
    ] {
        sandbox.refuses(args, cause);
    }
    // A manifest says nothing of a file that has been replaced.
    sandbox.write("a.csv", sandbox.stdout("puzzles -n 3 --seed 1"));
    sandbox.stdout("augment a.csv --seed 1 -o more.csv");
    assert_eq!(pairs(&sandbox, Size::Nine, "more.csv").len(), 6);
}
