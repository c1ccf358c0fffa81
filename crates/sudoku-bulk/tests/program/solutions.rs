//! `puzzles --solutions`.

use std::collections::HashSet;

use itertools::Itertools;
use sudoku_sizes::{Board, Rules, Size};

use crate::sandbox::Sandbox;

const KINDS: [(&str, u64); 2] = [("0", 0), ("2..", 2)];

fn boards(sandbox: &Sandbox, size: &str, options: &str) -> Vec<Board> {
    let text = sandbox.stdout(&format!(
        "puzzles --seed 1 --format txt --size {size} {options}"
    ));
    let size: Size = size.parse().unwrap();
    Vec::from_iter(text.lines().map(|line| Board::parse(size, line).unwrap()))
}

#[test]
fn boards_are_distinct_and_have_their_solutions_and_clues_but_no_clash() {
    let sandbox = Sandbox::new();
    for (size, clues, rows) in [
        ("4", [5, 7], 500),
        ("6", [12, 24], 60),
        ("3x2", [14, 20], 10),
        ("9", [24, 54], 40),
        ("4x3", [70, 96], 2),
        ("16", [140, 170], 2),
    ] {
        for (kind, solutions) in KINDS {
            let options = format!("--solutions {kind} --clues {}", clues.iter().join(","));
            let all = boards(&sandbox, size, &format!("{options} -n {rows}"));
            assert!(
                all.len() == rows && all.iter().all_unique(),
                "{size} {kind}"
            );
            for board in &all {
                assert!(
                    !Rules::new(board.size()).are_broken_by(board.cells()),
                    "{board}"
                );
                assert_eq!(board.count_solutions(2), Ok(solutions), "{board}");
            }
            let counts = HashSet::from_iter(all.iter().map(Board::clue_count));
            assert_eq!(counts, HashSet::from(clues), "{size} {kind}");
            let start = format!("{options} --start {} -n 1 --threads 1", rows - 1);
            assert_eq!(boards(&sandbox, size, &start), all[rows - 1..]);
        }
    }
}

#[test]
fn a_seed_keeps_its_boards() {
    let sandbox = Sandbox::new();
    let made = |size, options| {
        KINDS.map(|(kind, _)| {
            boards(
                &sandbox,
                size,
                &format!("-n 1 --start 3 --solutions {kind} {options}"),
            )[0]
            .to_string()
        })
    };
    assert_eq!(made("4", ""), [".3....2..4.11...", ".132..........41"]);
    assert_eq!(
        made("9", "--clues 50"),
        [
            ".6....395735...24..4...3....8397265.5.134.8299.6158.37.5.7..162..7..5984294681.73",
            ".69...3157358..24..4...3....8397265.5.134.8299.6158.37.5....162..7..59.4294681.73"
        ]
    );
    assert_eq!(
        made("12", "--clues 70"),
        [
            "...1.C.....B...5..4.8...6.B79....13C5..A.31.9.87.749.52.BC.1.8......3....1..64....C3..C3279B48154....8.1..7A.9....75.62.....163..7587.5682A41..9",
            "...1.C.....B...5..4.8...6.B79....13C5..A.31.9.87.749.5..BC.1.8......3....1..64....C3..C3279B48154....8.1..7A19....75.64.....163..7587.5682A41..9"
        ]
    );
}

#[test]
fn small_splits_share_no_class_of_boards_and_copies_repeat_none() {
    let sandbox = Sandbox::new();
    for ((kind, solutions), rule) in KINDS.into_iter().zip(["solution", "both"]) {
        let options =
            format!("--solutions {kind} --clues 5..7 --split-by {rule} --augment 1 -n 20");
        let [train, test] = ["train", "test"]
            .map(|name| boards(&sandbox, "4", &format!("{options} --only {name}")));
        let classes = HashSet::<_>::from_iter(train.iter().map(Board::class_hash));
        assert!(train.iter().chain(&test).all_unique());
        assert!(
            test.iter()
                .all(|board| !classes.contains(&board.class_hash()))
        );
        assert!(
            test.iter()
                .all(|board| board.count_solutions(2) == Ok(solutions))
        );
    }
}

#[test]
fn a_source_is_spoiled_as_its_stream_is() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles -n 5 --seed 1 -o in.txt");
    for (kind, _) in KINDS {
        let options = format!("--solutions {kind} --augment 2");
        let [made, taken] =
            ["-n 5", "--from in.txt"].map(|it| boards(&sandbox, "9", &format!("{options} {it}")));
        assert_eq!((made.len(), &made), (15, &taken));
    }
}

#[test]
fn nothing_that_needs_one_solution_is_written() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles -n 2 --solutions 0 -o none.csv");
    assert!(sandbox.text("none.csv").starts_with("id,puzzle,clues\n"));
    assert_eq!(
        sandbox.stdout("remake none.csv -o -"),
        sandbox.text("none.csv")
    );
    for (options, cause) in [
        (
            "0 -n 1 --columns puzzle,solution",
            "the column solution needs",
        ),
        ("2.. -n 1 --layout chat", "the column completion needs"),
        ("0 -n 1 --difficulty easy", "no rating"),
        ("2.. -n 1 --clues 50..55", "54 clues at most"),
        ("2 -n 1", "expected one of 0, 1, 2.."),
        ("0 -n 2M --size 6", "from 1 to 1,000,000"),
        (
            "2.. -n 100k --size 4 --clues 4 --seed 1",
            "too few for 100,000",
        ),
    ] {
        sandbox.refuses(&format!("puzzles --solutions {options}"), cause);
    }
}
