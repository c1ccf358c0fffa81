//! Intervals count draws, and not rows.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::splits::column;

fn score(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_str(&sandbox.stdout(&format!("score --json {args}"))).unwrap()
}

/// The independent rows, and the ends of the interval in thousandths.
fn outline(score: &Value) -> Value {
    let end = |at: usize| (score["solved_interval"][at].as_f64().unwrap() * 1e3).round() as u64;
    json!([score["independent_rows"], end(0), end(1)])
}

/// Writes `answers.txt`, in which the first half of the rows of `make` are solved.
fn solve_half(sandbox: &Sandbox, make: &str) {
    let mut answers = column(&sandbox.stdout(make), "solution");
    let half = answers.len() / 2;
    answers[half..].fill("no".to_owned());
    sandbox.write("answers.txt", answers.join("\n"));
}

#[test]
fn a_row_and_its_transforms_are_one_draw_in_every_form() {
    for (size, augment) in [(9, 99), (4, 3), (6, 3), (12, 3)] {
        let sandbox = Sandbox::new();
        let clues = if size == 12 { "--clues 70" } else { "" };
        let make = format!("puzzles --size {size} {clues} -n 20 --augment {augment} --seed 42");
        solve_half(&sandbox, &make);
        let mut forms = vec![
            ("-o a.csv", "a.csv"),
            ("-o a.npz", "a.npz"),
            ("-o a.jsonl", "a.jsonl"),
            ("--layout hrm -o hrm", "hrm/train"),
            ("--layout extreme -o e.csv", "e.csv"),
            ("--layout chat -o chat.jsonl", "chat.jsonl"),
            (
                "--layout kaggle --rows-per-file 12 -o k.csv",
                "k.csv.manifest.json",
            ),
        ];
        if size == 9 {
            forms.last_mut().unwrap().0 = "--layout kaggle --rows-per-file 700 -o k.csv";
        }
        for (looks, name) in forms {
            sandbox.stdout(&format!("{make} {looks}"));
            let found = score(&sandbox, &format!("{name} answers.txt"));
            assert_eq!(outline(&found), json!([20, 299, 701]), "{size} {looks}");
        }
        // Without a manifest, only the boards tell.
        sandbox.write("bare.csv", sandbox.read("e.csv"));
        let found = score(&sandbox, &format!("bare.csv answers.txt --size {size}"));
        assert_eq!(found["independent_rows"], if size == 4 { 80 } else { 20 });
    }
}

#[test]
fn a_shuffled_file_goes_by_its_boards_and_not_by_its_old_manifest() {
    let sandbox = Sandbox::new();
    for clues in [30, 79] {
        let make = format!("puzzles -n 20 --augment 4 --clues {clues} --seed 42");
        sandbox.stdout(&format!("{make} --layout kaggle --force -o a.csv"));
        let text = sandbox.text("a.csv");
        let mut lines = Vec::from_iter(text.split_inclusive('\n'));
        lines[1..].sort_unstable();
        sandbox.write("a.csv", lines.concat());
        let found = score(&sandbox, "a.csv --prediction solutions");
        assert_eq!(found["independent_rows"], 20, "{clues}");
    }
}

#[test]
fn a_family_is_one_draw_even_without_its_column() {
    let sandbox = Sandbox::new();
    let make = "puzzles --rating 9.1..9.3 --per-family 2 --seed 1 -n 4";
    solve_half(&sandbox, make);
    sandbox.write("a.csv", sandbox.stdout(make));
    sandbox.stdout(&format!("{make} --layout chat -o a.jsonl"));
    for name in ["a.csv", "a.jsonl"] {
        let found = score(&sandbox, &format!("{name} answers.txt"));
        assert_eq!(outline(&found), json!([2, 95, 905]), "{name}");
    }
}

#[test]
fn the_text_the_page_and_each_breakdown_give_the_independent_rows() {
    let sandbox = Sandbox::new();
    let make = "puzzles -n 20 --augment 9 --clues 30,40 --seed 42";
    solve_half(&sandbox, make);
    sandbox.stdout(&format!("{make} -o a.csv"));
    let args = "a.csv answers.txt --by clues";
    for group in score(&sandbox, args)["by"]["groups"].as_array().unwrap() {
        assert_eq!(outline(group), json!([10, 237, 763]));
    }
    for form in ["", "--html"] {
        let text = sandbox.stdout(&format!("score {args} {form}"));
        assert!(
            text.contains("29.93% to 70.07%, from 20 independent rows"),
            "{text}"
        );
        assert_eq!(text.matches("76.34%, from 10 independent rows").count(), 2);
    }
}

#[test]
fn rows_that_are_alike_only_by_chance_are_independent() {
    let sandbox = Sandbox::new();
    for options in ["--size 4", "--size 6", "--method shuffle", "--clues 70"] {
        sandbox.stdout(&format!(
            "puzzles -n 500 --seed 1 {options} -o a.csv --force"
        ));
        let found = score(&sandbox, "a.csv --prediction solution");
        assert_eq!(found["independent_rows"], 500, "{options}");
    }
}
