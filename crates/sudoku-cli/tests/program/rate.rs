//! `sudoku rate` and `sudoku explain`.

use serde_json::{Value, json};

use crate::run::{FIRST_GRID, run, stdout};

const CHAIN: &str =
    "4...1..89...7...2..8...5..3...5.9.........4.154...38...1........6..2....3.2..7..6";
const HARD: &str =
    "8..7.......36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn last_cell() -> String {
    FIRST_GRID.replacen('1', ".", 1)
}

fn explain_json(puzzle: &str) -> Value {
    serde_json::from_str(&run("explain --json", puzzle).stdout).unwrap()
}

#[test]
fn rate_prints_a_line_for_each_puzzle() {
    let input = [CHAIN, &last_cell(), HARD, FIRST_GRID].join("\n");
    let expected =
        "7.1 expert xy-chain\n1.0 easy last-cell\n10.6 extreme nested-chains\n0.0 easy -\n";
    assert_eq!(stdout("rate", input), expected);
}

#[test]
fn explain_goes_on_with_nested_chains() {
    let text = stdout("explain", HARD);
    assert!(text.contains("(xy-chain)") && text.contains("\n       to show r"));
    assert!(text.ends_with("rating: 10.6 (extreme), hardest technique: nested-chains\n"));
    let report = explain_json(HARD);
    let summary = ["status", "rating", "technique"].map(|key| &report[key]);
    assert_eq!(json!(summary), json!(["solved", 10.6, "nested-chains"]));
}

#[test]
fn puzzles_without_a_single_solution_are_reported() {
    let (empty, clashing) = (".".repeat(81), format!("11{}", ".".repeat(79)));
    let input = [&empty, &clashing, &last_cell()]
        .map(String::as_str)
        .join("\n");
    let rated = run("rate", &input);
    assert_eq!(rated.stdout, "multiple\nnone\n1.0 easy last-cell\n");
    let explained = run("explain", &input);
    let verdicts = explained
        .stdout
        .lines()
        .filter(|line| line.starts_with("solutions"));
    assert!(verdicts.eq(["solutions: multiple", "solutions: none"]));
    for outcome in [rated, explained] {
        assert_eq!(outcome.status, 1);
        assert!(
            outcome.stderr.contains("line 2") && outcome.stderr.contains("r1c2"),
            "{}",
            outcome.stderr
        );
    }
    assert_eq!(explain_json(&empty)["status"], "multiple");
    assert_eq!(explain_json(&clashing)["status"], "none");
}

#[test]
fn explain_prints_steps_chains_and_the_rating() {
    let text = stdout("explain", last_cell());
    let step =
        "  1. [1.0 last-cell] r1c1=1: r1c1 is the last blank cell of box 1, which lacks only 1";
    assert!(text.lines().any(|line| line == step), "{text}");
    assert!(
        text.ends_with("rating: 1.0 (easy), hardest technique: last-cell\n"),
        "{text}"
    );

    assert!(stdout("explain", CHAIN).contains("would rule itself out\n       if r"));
}

#[test]
fn explain_draws_the_candidates_before_it_rules_some_out() {
    assert!(!stdout("explain", last_cell()).contains("candidates"));
    let text = stdout("explain", CHAIN);
    let drawings: Vec<_> = text.split("candidates:\n").skip(1).collect();
    assert!(!drawings.is_empty());
    let solution = stdout("solve", CHAIN);
    for drawing in drawings {
        let cells = drawing.lines().take(13).filter(|line| line.contains(" r"));
        let cells = cells.flat_map(|row| row.split_whitespace().skip(1));
        let cells: Vec<_> = cells.filter(|&field| field != "│").collect();
        assert_eq!(cells.len(), 81);
        for (marks, digit) in cells.iter().zip(solution.chars()) {
            // Singles have run out, so every blank has a choice.
            assert!(*marks == "." || marks.len() > 1 && marks.contains(digit));
        }
        let step = drawing.lines().nth(13).unwrap();
        let removal: Vec<char> = step.split_once("] ").unwrap().1.chars().collect();
        let [row, column] = [1, 3].map(|at| removal[at] as usize - '1' as usize);
        assert!(cells[row * 9 + column].contains(removal[5]), "{drawing}");
    }
}

#[test]
fn the_placements_in_json_solve_the_puzzle() {
    let report = explain_json(CHAIN);
    let summary = ["puzzle", "status", "rating", "tier", "technique"].map(|key| &report[key]);
    assert_eq!(
        json!(summary),
        json!([CHAIN, "solved", 7.1, "expert", "xy-chain"])
    );

    let mut board = CHAIN.as_bytes().to_vec();
    for step in report["steps"].as_array().unwrap() {
        if step["technique"] == "xy-chain" {
            let (assumed, removed) = (&step["chains"][0][0], &step["removals"][0]);
            assert_eq!(
                assumed,
                &json!({"cell": removed["cell"], "digit": removed["digit"], "holds": true})
            );
        }
        if let Some(&[b'r', row, b'c', column]) =
            step["placement"]["cell"].as_str().map(str::as_bytes)
        {
            let digit = step["placement"]["digit"].as_u64().unwrap() as u8;
            board[usize::from((row - b'1') * 9 + column - b'1')] = b'0' + digit;
        }
    }
    assert_eq!(board, stdout("solve", CHAIN).trim().as_bytes());
}
