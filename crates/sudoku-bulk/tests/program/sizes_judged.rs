//! `audit` and `score` at other sizes than 9×9.

use serde_json::{Value, json};
use sudoku_sizes::Size;

use crate::sandbox::Sandbox;
use crate::sizes::QUICK;

fn report(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_slice(&sandbox.run(&format!("{args} --json")).stdout).unwrap()
}

#[test]
fn splits_pass_by_the_rule_that_they_were_asked_for() {
    let sandbox = Sandbox::new();
    for (size, clues) in QUICK {
        let side = size.name();
        let puzzles = format!("puzzles --clues {clues} --split-by solution");
        for (command, rule) in [(puzzles.as_str(), "solution"), ("grids", "grid")] {
            let rows = if size.side() <= 6 { 50 } else { 8 };
            sandbox.stdout(&format!(
                "{command} --size {side} --split train={rows},test={rows} --seed 1 -o {rule}{side}"
            ));
            let found = report(&sandbox, &format!("audit {rule}{side}"));
            let rule = if size.side() <= 6 {
                rule
            } else {
                "solution-class"
            };
            let outline = ["passed", "size", "rule"].map(|key| found[key].clone());
            assert_eq!(json!(outline), json!([true, size.side(), rule]));
        }
    }
    let text = sandbox.stdout("audit solution6");
    assert!(text.contains("compared by solution"), "{text}");
    sandbox.refuses("audit solution6 --ratings", "depth");
}

/// Whether an audit passes, its rule, and the classes and solutions that its first leak has.
fn outline(sandbox: &Sandbox, args: &str) -> Value {
    let found = report(sandbox, &format!("audit {args}"));
    let count = |key: &str| &found["leaks"][0][key]["count"];
    json!([
        found["passed"],
        found["rule"],
        count("shared_classes"),
        count("shared_solutions")
    ])
}

#[test]
fn small_boards_share_neither_a_class_nor_a_solution_unless_that_is_asked_for() {
    let sandbox = Sandbox::new();
    // The second has the first's solution, and the third is the first with 1 and 2 exchanged.
    sandbox.write("a", "1.....2..3.....4\n");
    sandbox.write("b", "1.43342143122134\n");
    sandbox.write("c", "2.....1..3.....4\n");
    for (args, expected) in [
        ("a b", json!([false, "both", 0, 1])),
        ("a c", json!([false, "both", 1, 0])),
        ("a b --split-by class", json!([true, "class", null, null])),
        ("a c --split-by class", json!([false, "class", 1, null])),
        (
            "a b --split-by solution",
            json!([false, "solution", 1, null]),
        ),
        (
            "a c --split-by solution",
            json!([true, "solution", null, null]),
        ),
        ("train=a,b,c", json!([true, "both", null, null])),
    ] {
        assert_eq!(
            outline(&sandbox, &format!("{args} --size 4")),
            expected,
            "{args}"
        );
    }
    let text = sandbox.run("audit a b --size 4").stdout;
    assert!(text.ends_with(b"Failed: shared solutions (1).\n"));
}

#[test]
fn only_a_rule_in_the_arguments_of_a_manifest_relaxes_the_audit() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles --size 4 --split train=2k,test=200 --split-by class --seed 42 -o d");
    sandbox.stdout("puzzles --size 4 -n 1 --seed 1 -o plain.csv");
    let mut manifest: Value = serde_json::from_slice(&sandbox.read("d/manifest.json")).unwrap();
    let mut record = |options: &str| {
        let arguments = Vec::from_iter(
            ["puzzles", "--size", "4"]
                .into_iter()
                .chain(options.split_whitespace()),
        );
        (manifest["manifest_version"], manifest["arguments"]) = (json!(1), json!(arguments));
        sandbox.write("d/manifest.json", manifest.to_string());
    };
    record("");
    for args in ["d", "d/train.csv d/test.csv"] {
        let found = outline(&sandbox, args);
        assert_eq!(
            json!([found[0], found[1], found[2]]),
            json!([false, "both", 0])
        );
        assert!(found[3].as_u64().unwrap() > 100, "{found}");
    }
    record("--split-by class");
    assert_eq!(outline(&sandbox, "d"), json!([true, "class", null, null]));
    for args in ["d --split-by both", "d plain.csv", "plain.csv d"] {
        assert_eq!(outline(&sandbox, args)[1], "both", "{args}");
    }
}

#[test]
fn the_order_of_files_decides_neither_size_nor_rule() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles --size 6 -n 9 --seed 1 -o puzzles.csv");
    sandbox.stdout("grids --size 6 -n 9 --seed 1 -o grids.csv");
    sandbox.write("bare.csv", sandbox.read("puzzles.csv"));
    assert_eq!(report(&sandbox, "audit bare.csv puzzles.csv")["size"], 6);
    for files in [
        "puzzles.csv grids.csv",
        "grids.csv puzzles.csv",
        "grids.csv bare.csv",
    ] {
        assert_eq!(outline(&sandbox, files), json!([false, "both", 0, 9]));
    }
}

#[test]
fn wrong_rows_and_disguised_leaks_are_found() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bad.csv",
        "puzzle,solution\n1.....2..3.....4,1243342143122134\n1...............,1234341221434321\n\
         11..............,\n2.....1..3.....4,1243342143122134\n",
    );
    let file = &report(&sandbox, "audit bad.csv --size 4")["files"][0];
    for (finding, line) in [
        ("several_solutions", 3),
        ("no_solution", 4),
        ("mismatched_solutions", 5),
        ("equivalent_rows", 5),
    ] {
        assert_eq!(
            (&file[finding]["count"], &file[finding]["first"][0]["line"]),
            (&1.into(), &line.into()),
            "{finding}"
        );
    }
    sandbox.stdout("puzzles --size 16 --clues 150 -n 4 --seed 1 -o a.csv");
    sandbox.stdout("augment a.csv --size 16 --augment 1 --seed 1 -o b.csv");
    let leak = &report(&sandbox, "audit a.csv b.csv")["leaks"][0];
    assert_eq!(leak["shared_classes"]["count"], 4);
}

#[test]
fn answers_are_scored_at_every_size() {
    let sandbox = Sandbox::new();
    for (size, clues) in QUICK {
        let text = sandbox.stdout(&format!("puzzles --size {size} --clues {clues} -n 4 --seed 1 --columns puzzle,solution --no-header"));
        // Each answer but the first has a wrong digit in one blank, and no solution is stored.
        let mut lines = String::from("puzzle,prediction\n");
        for (row, (puzzle, solution)) in text
            .lines()
            .filter_map(|line| line.split_once(','))
            .enumerate()
        {
            let (blank, mut answer) = (puzzle.find('.').unwrap(), solution.to_owned());
            if row > 0 {
                answer.replace_range(
                    blank..=blank,
                    if &solution[blank..=blank] == "1" {
                        "2"
                    } else {
                        "1"
                    },
                );
            }
            lines += &format!("{puzzle},So: <answer>{answer}</answer>\n");
        }
        sandbox.write("answers.csv", lines);
        let found = report(
            &sandbox,
            &format!("score answers.csv --size {size} --by guesses"),
        );
        let blanks = 4 * (size.cells() - clues as usize);
        let counts =
            ["solved", "broken_rules", "blanks", "right_blanks"].map(|key| found[key].clone());
        assert_eq!(
            counts,
            [1, 3, blanks, blanks - 3].map(Value::from),
            "{size}"
        );
        assert_eq!(found["by"]["groups"][0]["value"], "0");
        sandbox.refuses(
            &format!("score answers.csv --size {size} --by rating"),
            "depth",
        );
    }
    // Of several solutions, the smallest counts.
    sandbox.write(
        "open.csv",
        "puzzle,prediction\n................,123434122143432.\n",
    );
    assert_eq!(
        report(&sandbox, "score open.csv --size 4")["right_blanks"],
        15
    );
}

#[test]
fn every_format_of_another_size_is_refused_with_the_flag() {
    let sandbox = Sandbox::new();
    let parquet = cfg!(feature = "parquet").then_some("a.parquet");
    for (size, clues) in QUICK.into_iter().chain([(Size::Nine, 30)]) {
        for (form, output) in [
            "a.csv",
            "a.jsonl",
            "a.npz",
            "a.csv --columns id,puzzle_cells,cells",
            "a.jsonl --layout chat",
        ]
        .into_iter()
        .chain(parquet)
        .enumerate()
        {
            sandbox.stdout(&format!(
                "puzzles --size {size} --clues {clues} -n 16 --seed 1 --force -o {output}"
            ));
            let name = output.split(' ').next().unwrap();
            let bare = name.replace("a.", "bare.");
            sandbox.write(&bare, sandbox.read(name));
            // The forms take turns at the other sizes, so that every pair of sizes meets in three.
            let others = Size::ALL.iter().filter(|&&other| other != size);
            for other in others.skip(form % 2).step_by(2) {
                sandbox.refuses(
                    &format!("audit {bare} --size {other}"),
                    &format!("give --size {}", size.name()),
                );
            }
        }
    }
}
