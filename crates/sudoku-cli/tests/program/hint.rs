use std::fs;

use serde_json::{Value, json};

use crate::run::{FIRST_GRID, refuses, run, stdout};

/// The first row of its solution is `486951732`.
const EASY: &str =
    "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.";
/// Rated 4.5, for a unique rectangle.
const RECTANGLE: &str =
    "7...13.46....72..154....7.........8.253...........6..747....6..3.2..1......28....";

fn hint(options: &str, puzzle: &str) -> Value {
    let line = stdout(&format!("hint --json {options}"), puzzle);
    line.parse().unwrap()
}

#[test]
fn a_hint_gives_as_much_as_is_asked() {
    for (options, line) in [
        ("--detail place", "look at r1c3"),
        (
            "--detail technique",
            "look at r1c3, and try hidden-single-box",
        ),
        ("", "r1c3=6: r1c3 is the only place for 6 in box 1"),
        ("--moves r1c1=2", "the 2 in r1c1 is wrong: erase it"),
        (
            "--moves R1C1!=4,r1c4=9;r1c4<>1",
            "4 was wrongly ruled out of r1c1",
        ),
        (
            "--moves r1c1-4 --moves r1c2=1 --detail place",
            "there is a mistake in r1c2",
        ),
    ] {
        assert_eq!(
            stdout(&format!("hint {options}"), EASY),
            format!("{line}\n")
        );
    }
    let wrong =
        |status, digit| json!({"status": status, "cell": "r1c1", "digit": digit, "step": null});
    assert_eq!(hint("--moves r1c1=2", EASY), wrong("wrong-entry", 2));
    assert_eq!(hint("--moves r1c1≠4", EASY), wrong("wrong-removal", 4));
}

#[test]
fn hints_pasted_back_as_moves_solve_the_puzzle() {
    let (mut moves, mut techniques) = (String::from("r1c1=7"), Vec::new());
    loop {
        let line = stdout(&format!("hint --moves {moves}"), RECTANGLE);
        let Some((made, reason)) = line.split_once(':') else {
            assert_eq!(line, "solved\n");
            break;
        };
        if reason.contains("two solutions") {
            techniques
                .push(hint(&format!("--moves {moves}"), RECTANGLE)["step"]["technique"].take());
        }
        let made = made.replace(' ', "");
        assert!(!moves.contains(&made), "{line}");
        moves += &made;
    }
    assert!(techniques.contains(&json!("unique-rectangle")));
}

#[test]
fn boards_go_with_puzzles_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt");
    let args = format!("hint --detail place --board {}", path.display());
    let only_an_entry = format!("..6{}", ".".repeat(78));
    fs::write(&path, format!("2{}\n{only_an_entry}\n", &EASY[1..])).unwrap();
    let puzzles = |count| format!("{EASY}\n").repeat(count);

    let hints = stdout(&args, puzzles(2));
    let second = stdout("hint --detail place --moves r1c3=6", EASY);
    assert_eq!(hints, format!("there is a mistake in r1c1\n{second}"));
    assert_eq!(
        refuses(&args, puzzles(3), "line 3: --board has no board"),
        hints
    );
    refuses(
        &args,
        puzzles(1),
        "more boards (2) than there are puzzles (1)",
    );
    refuses(
        &args,
        RECTANGLE,
        "line 1: the player's digits don't fit: r1c1 holds a given",
    );
    refuses("hint --board -", EASY, "can't both be standard input");
}

#[test]
fn bad_moves_and_puzzles_are_named() {
    for moves in ["r1c1", "r1c1=0", "r1c1=12", "r0c1=1", "r1c1=é", "é≠é"] {
        refuses(&format!("hint --moves {moves}"), EASY, "expected a move");
    }
    refuses("hint --moves r1c4-9", EASY, "r1c4 holds a given");
    let outcome = run(
        "hint",
        format!("{FIRST_GRID}\n9{}\n{}\n", &EASY[1..], ".".repeat(81)),
    );
    assert_eq!(
        (outcome.status, &*outcome.stdout),
        (1, "solved\nnone\nmultiple\n")
    );
    assert!(outcome.stderr.contains("line 2: r1c1 and r1c4 both hold 9"));
}

#[test]
fn a_saved_games_entries_are_not_passed_over() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let game = json!({"version": 1, "givens": EASY, "entries": format!("{:.<81}", 2)});
    fs::write(&file, game.to_string()).unwrap();
    let path = file.path().display();
    refuses(&format!("hint {path}"), "", "is a saved game");
    refuses(&format!("hint --board {path}"), EASY, "is a saved game");
}

#[test]
fn hints_pasted_back_solve_other_sizes_as_explain_does() {
    for (size, more) in [("4", ""), ("3x2", "--depth 1"), ("16", "--clues 235")] {
        let puzzle = stdout(&format!("puzzle --size {size} --seed 1 {more}"), "");
        let explained = stdout(&format!("explain --size {size}"), &puzzle);
        let mut moves = String::from(",");
        for line in explained.lines().filter_map(|line| line.split_once("] ")) {
            let hint = stdout(&format!("hint --size {size} --moves {moves}"), &puzzle);
            assert_eq!(hint.lines().next(), Some(line.1));
            moves += line.1.split_once(':').unwrap().0;
        }
        let last = stdout(&format!("hint --size {size} --moves {moves}"), &puzzle);
        assert_eq!(last, "solved\n");

        let has_trials = explained.ends_with("┘\nhardest technique: trial-and-error\n");
        assert_eq!(has_trials, size == "3x2");
        assert_eq!(has_trials, explained.contains("candidates:"));
        let report = stdout(&format!("explain --json --size {size}"), &puzzle);
        let report: Value = report.parse().unwrap();
        let first = hint(&format!("--size {size}"), &puzzle);
        assert_eq!(report["steps"][0], first["step"]);
        assert_eq!(report["puzzle"], puzzle.trim());
        assert!(report["rating"].is_null() && first["step"]["rating"].is_null());
    }
}

#[test]
fn other_sizes_have_boards_mistakes_and_refusals_too() {
    let (puzzle, file) = ("1.....2..3.....4", tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, ".4..............").unwrap();
    let args = format!("hint --size 4 --board {}", file.path().display());
    assert_eq!(stdout(&args, puzzle), "the 4 in r1c2 is wrong: erase it\n");
    for moves in ["r5c1=1", "r1c2=5", "r1c2=A"] {
        refuses(
            &format!("hint --size 4 --moves {moves}"),
            puzzle,
            "on a 4×4 board",
        );
    }
    let outcome = run("hint --size 4", "1...............\n11..............\n");
    assert_eq!((outcome.status, &*outcome.stdout), (1, "multiple\nnone\n"));

    let board = |cells| json!({"size": "4", "cells": cells});
    let mut game = json!({"version": 1, "givens": board(puzzle), "possible": [], "ruled_out": []});
    game["entries"] = board(".4..............");
    fs::write(&file, game.to_string()).unwrap();
    refuses(&args.replace("--board", ""), "", "is a saved game");
}
