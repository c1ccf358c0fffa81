//! What a folder stands for, in `audit`, `--exclude` and `score`.

use std::fs;

use serde_json::{Value, json};

use crate::audit::audit;
use crate::sandbox::{Sandbox, stderr};
use crate::splits::column;

fn names(report: &Value) -> Vec<String> {
    let name = |file: &Value| file["name"].as_str().unwrap().replace('\\', "/");
    (report["files"].as_array().unwrap().iter().map(name)).collect()
}

/// A dataset `d` with three rows in `d/train.csv`, and those rows.
fn with_train() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles --split train=3 --seed 42 -o d");
    let rows = sandbox.text("d/train.csv");
    (sandbox, rows)
}

#[test]
fn data_that_no_manifest_lists_is_a_side_of_its_own() {
    for name in ["test.csv", "held out", "old/deep/test.txt", "test.json"] {
        let (sandbox, rows) = with_train();
        let path = format!("d/{name}");
        fs::create_dir_all(sandbox.path(&path).with_file_name("")).unwrap();
        sandbox.write(&path, rows);
        let report = audit(&sandbox, "d", 1);
        assert_eq!(names(&report), ["d/train.csv", &path]);
        assert_eq!(report["leaks"][0]["identical_boards"]["count"], 3);
        assert_eq!(names(&audit(&sandbox, "d/manifest.json", 0)).len(), 1);

        fs::remove_file(sandbox.path("d/manifest.json")).unwrap();
        assert_eq!(names(&audit(&sandbox, "d", 1)).len(), 2);
    }
}

#[test]
fn every_manifest_in_and_below_a_folder_counts() {
    let sandbox = Sandbox::new();
    let make = "puzzles --size 6 --seed 1";
    fs::create_dir(sandbox.path("d")).unwrap();
    for shard in [1, 2] {
        sandbox.stdout(&format!(
            "{make} --split a=4 --shard {shard}/2 -o d/{shard}"
        ));
    }
    sandbox.stdout(&format!(
        "{make} --start 9 -n 2 --rows-per-file 1 -o d/b.npz"
    ));
    sandbox.stdout(&format!(
        "{make} --start 19 -n 2 --format jsonl -o d/c.json"
    ));
    sandbox.stdout(&format!("{make} --start 29 -n 2 --layout hrm -o d/h"));
    let output = sandbox.run("audit d --json");
    assert_eq!(stderr(&output), "");
    let report = serde_json::from_slice(&output.stdout).unwrap();
    let expected = "b-00000.npz b-00001.npz c.json 1/a.csv 2/a.csv h/train";
    assert_eq!(names(&report).join(" ").replace("d/", ""), expected);
    assert_eq!(report["size"], 6);
}

#[test]
fn what_is_no_data_is_named_and_what_may_be_is_refused() {
    let (sandbox, rows) = with_train();
    sandbox.stdout("audit d -o d/report.json");
    sandbox.stdout("audit d -o d/report.txt");
    sandbox.stdout("score d/train.csv --prediction solution --per-row d/verdicts.csv");
    sandbox.write(
        "d/run.log",
        format!("{}\n{}\n", "-".repeat(81), ".".repeat(16)),
    );
    let examples = ["README.md", "load.py", "a.csv.partial", ".swap"];
    for name in examples {
        sandbox.write(&format!("d/{name}"), &rows);
    }
    assert_eq!(names(&audit(&sandbox, "d", 0)), ["d/train.csv"]);
    let note = stderr(&sandbox.run("audit d"));
    for name in ["report.json", "report.txt", "verdicts.csv", "run.log"]
        .iter()
        .chain(&examples)
    {
        assert!(note.contains(name), "{note}");
    }

    let [a, b, _] = &column(&rows, "puzzle")[..] else {
        panic!("{rows}");
    };
    for (content, cause) in [
        (b"\x80\x04\x95\0\0".to_vec(), "may hold boards"),
        (
            b"version https://git-lfs.github.com/spec/v1\n".to_vec(),
            "git lfs pull",
        ),
        (format!("{a} {b}\n").into_bytes(), "several boards"),
        (b"1.....2..3.....4\n".to_vec(), "--size 4"),
    ] {
        sandbox.write("d/test.dat", content);
        sandbox.refuses("audit d", cause);
        sandbox.refuses("puzzles -n 1 --seed 1 --exclude d", cause);
    }
    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.refuses("audit empty", "holds no boards");
}

#[test]
fn a_file_keeps_the_side_that_it_is_given_beside_its_folder() {
    let (sandbox, rows) = with_train();
    sandbox.write("d/test.csv", rows);
    let files = &audit(&sandbox, "d test=d/test.csv", 1)["files"];
    assert_eq!(
        json!([files[0]["side"], files[1]["side"]]),
        json!([null, "test"])
    );
    sandbox.refuses("audit train=d test=d/test.csv", "a file has one side");
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let (sandbox, _) = with_train();
    sandbox.shell("ln -s . d/again; mkdir e; ln -s ../d/train.csv e/test.csv; ln -s ../e d/e");
    assert_eq!(
        names(&audit(&sandbox, "d", 1)),
        ["d/train.csv", "d/e/test.csv"]
    );
    sandbox.shell("ln -s nowhere d/val.csv");
    sandbox.refuses("audit d", "val.csv may hold boards");
}

#[test]
fn a_folder_excludes_its_unlisted_files_too() {
    let (sandbox, _) = with_train();
    let make = "puzzles -n 5 --seed 7";
    sandbox.write("d/test.csv", sandbox.stdout(make));
    sandbox.stdout(&format!("{make} --exclude d -o new.csv"));
    audit(&sandbox, "new.csv d", 0);
    sandbox.refuses("audit d -o d/test.csv --force", "is an input");
}

#[test]
fn a_folder_is_scored_only_if_it_holds_one_split_and_its_predictions() {
    let (sandbox, rows) = with_train();
    sandbox.write("d/answers.txt", column(&rows, "solution").join("\n"));
    assert!(
        sandbox
            .stdout("score d d/answers.txt")
            .contains("Solved 100% of 3")
    );
    sandbox.write("d/test.csv", rows);
    sandbox.refuses("score d d/answers.txt", "several sets of rows");
}
