//! `audit` and `score` at other sizes than 9×9.

use serde_json::Value;
use sudoku_sizes::Size;

use crate::sandbox::Sandbox;
use crate::sizes::QUICK;

fn report(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_slice(&sandbox.run(&format!("{args} --json")).stdout).unwrap()
}

#[test]
fn splits_pass_by_the_rule_of_their_manifest() {
    let sandbox = Sandbox::new();
    for (size, clues) in QUICK {
        let side = size.side();
        let rows = if size.is_small() { 400 } else { 8 };
        for (name, command, rule) in [
            ("class", format!("puzzles --clues {clues}"), "class"),
            (
                "solution",
                format!("puzzles --clues {clues} --split-by solution"),
                "solution",
            ),
            ("grids", "grids".to_owned(), "grid"),
        ] {
            let rows = if name == "grids" { rows / 4 } else { rows };
            sandbox.stdout(&format!(
                "{command} --size {side} --split a={rows},b={rows} --seed 1 -o {name}{side}"
            ));
            let found = report(&sandbox, &format!("audit {name}{side}"));
            assert_eq!(
                (&found["passed"], &found["size"]),
                (&true.into(), &side.into())
            );
            assert_eq!(
                found["rule"],
                if size.is_small() {
                    rule
                } else {
                    "solution-class"
                }
            );
        }
    }
    // Each rule lets through what the other forbids.
    for (folder, rule) in [("class4", "solution"), ("solution4", "class")] {
        let found = report(&sandbox, &format!("audit {folder} --split-by {rule}"));
        assert_eq!(
            (&found["passed"], &found["rule"]),
            (&false.into(), &rule.into())
        );
    }
    assert!(
        sandbox
            .stdout("audit solution6")
            .contains("compared by solution")
    );
    sandbox.refuses("audit class6 --ratings", "depth");
}

#[test]
fn the_order_of_files_decides_neither_size_nor_rule() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles --size 6 -n 9 --seed 1 -o puzzles.csv");
    sandbox.stdout("grids --size 6 -n 9 --seed 1 -o grids.csv");
    sandbox.write("bare.csv", sandbox.read("puzzles.csv"));
    assert_eq!(report(&sandbox, "audit bare.csv puzzles.csv")["size"], 6);
    for files in ["puzzles.csv grids.csv", "grids.csv puzzles.csv"] {
        sandbox.refuses(&format!("audit {files}"), "--split-by");
        let found = report(&sandbox, &format!("audit {files} --split-by solution"));
        assert_eq!(found["leaks"][0]["shared_classes"]["count"], 9);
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
        for output in [
            "a.csv",
            "a.jsonl",
            "a.npz",
            "a.csv --columns id,puzzle_cells,cells",
            "a.jsonl --layout chat",
        ]
        .into_iter()
        .chain(parquet)
        {
            sandbox.stdout(&format!(
                "puzzles --size {size} --clues {clues} -n 5 --seed 1 --force -o {output}"
            ));
            let name = output.split(' ').next().unwrap();
            let bare = name.replace("a.", "bare.");
            sandbox.write(&bare, sandbox.read(name));
            for other in Size::ALL.iter().filter(|&&other| other != size) {
                sandbox.refuses(
                    &format!("audit {bare} --size {other}"),
                    &format!("give --size {}", size.side()),
                );
            }
        }
    }
}
