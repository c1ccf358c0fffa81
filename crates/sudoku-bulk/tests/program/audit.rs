//! `sudoku-bulk audit`.

use serde_json::{Value, json};
use sudoku_core::{Puzzle, Transform};

use crate::augment::pair;
use crate::sandbox::{Sandbox, stderr};

/// The JSON report of a run that must end with this status.
#[track_caller]
pub fn audit(sandbox: &Sandbox, args: &str, status: i32) -> Value {
    let output = sandbox.run(&format!("audit --json {args}"));
    assert_eq!(
        output.status.code(),
        Some(status),
        "{args}: {}",
        stderr(&output)
    );
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["passed"], status == 0);
    report
}

/// A finding's lines, which must be few enough to be all there.
#[track_caller]
fn lines(finding: &Value) -> Vec<u64> {
    let first = finding["first"].as_array().unwrap();
    assert_eq!(finding["count"], first.len());
    first
        .iter()
        .map(|example| example["line"].as_u64().unwrap())
        .collect()
}

fn disguised(board: &str) -> String {
    Transform::from_seed(1, 1)
        .apply(&board.parse::<Puzzle>().unwrap())
        .to_string()
}

#[test]
fn each_fault_of_a_puzzle_is_found_on_its_line() {
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(pair);
    let rows = [
        "puzzle,solution".to_owned(),
        format!("{},{}", a.0, a.1),
        format!("{},{}", b.0, c.1),
        format!("11{},", "0".repeat(79)),
        format!("{},{}", d.1.replace(['1', '2'], "."), d.1),
        format!("{},{}", a.0.replace('0', "."), a.1),
        format!("{},{}", disguised(&a.0), disguised(&a.1)),
        format!("{},{}", &e.0[1..], e.1),
        format!("{},{}", e.0, e.1.replace('3', "4")),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", rows.join("\n"));
    let file = &audit(&sandbox, "in.csv", 1)["files"][0];
    assert_eq!(file["rows"], 8);
    assert_eq!(file["stored_solutions"], 6);
    assert_eq!(lines(&file["mismatched_solutions"]), [3, 9]);
    assert_eq!(lines(&file["no_solution"]), [4]);
    assert_eq!(lines(&file["several_solutions"]), [5]);
    assert_eq!(
        file["repeats"]["first"],
        json!([{"line": 6, "other_line": 2}])
    );
    assert_eq!(
        file["equivalent_rows"]["first"],
        json!([{"line": 7, "other_line": 2}])
    );
    assert_eq!(lines(&file["unreadable_rows"]), [8]);
    assert_eq!(file["invalid_grids"]["count"], 0);
    assert_eq!(file["clues"], json!({"2": 1, "63": 1, "71": 5}));

    let text = String::from_utf8(sandbox.run("audit in.csv").stdout).unwrap();
    assert!(
        text.contains("line 4: r1c1") && text.contains("line 6 and line 2"),
        "{text}"
    );
    assert!(
        text.ends_with("mismatched solutions (2), repeats (1).\n"),
        "{text}"
    );
}

#[test]
fn a_grid_with_a_clash_or_a_hole_is_invalid() {
    let mut grids = [0, 1, 2, 3, 4].map(|row| pair(row).1);
    grids[1] = grids[1].replacen('1', "2", 1);
    grids[3] = grids[3].replacen('1', "0", 1);
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", grids.join("\n"));
    assert_eq!(
        lines(&audit(&sandbox, "in.txt", 1)["files"][0]["invalid_grids"]),
        [2, 4]
    );
}

#[test]
fn equivalent_rows_fail_only_between_files() {
    let sandbox = Sandbox::new();
    let [a, b, c] = [0, 1, 2].map(pair);
    sandbox.write(
        "train.txt",
        [a.0.clone(), b.0.clone(), disguised(&b.0)].join("\n"),
    );
    sandbox.write("val.txt", &c.0);
    sandbox.write("test.txt", [disguised(&b.1), a.0].join("\n"));
    assert_eq!(
        lines(&audit(&sandbox, "train.txt val.txt", 0)["files"][0]["equivalent_rows"]),
        [3]
    );

    let leaks = &audit(&sandbox, "train.txt val.txt test.txt", 1)["leaks"];
    assert_eq!(leaks.as_array().unwrap().len(), 1);
    assert_eq!(leaks[0]["files"], json!(["train.txt", "test.txt"]));
    let shared = json!([{"line": 1, "other_line": 2}, {"line": 2, "other_line": 1}]);
    assert_eq!(leaks[0]["shared_classes"]["first"], shared);
    assert_eq!(lines(&leaks[0]["identical_boards"]), [1]);
}

#[test]
fn the_report_is_the_same_on_any_threads_and_names_the_first_lines() {
    let sandbox = Sandbox::new();
    let grids = sandbox.stdout("grids -n 3000 --seed 1 --columns grid --no-header");
    sandbox.write("twice.txt", grids.repeat(2));
    let report = audit(&sandbox, "twice.txt --threads 1", 1);
    assert_eq!(report, audit(&sandbox, "twice.txt --threads 4", 1));
    let repeats = &report["files"][0]["repeats"];
    assert_eq!(repeats["count"], 3000);
    let first = (1..=5).map(|line| json!({"line": line + 3000, "other_line": line}));
    assert_eq!(repeats["first"], first.collect::<Value>());
}

#[test]
fn our_splits_pass_and_shuffled_grids_are_seen_through() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids --split train=900,test=100 --augment 9 --seed 1 -o data");
    let report = audit(&sandbox, "data", 0);
    assert_eq!(
        report,
        audit(
            &sandbox,
            "data/manifest.json data/test.csv data/train.csv",
            0
        )
    );
    let train = &report["files"][0];
    assert_eq!(
        (&train["classes"], &train["grouped_transforms"]),
        (&json!(900), &json!(8100))
    );
    assert_eq!(train["equivalent_rows"]["count"], 0);
    assert_eq!(
        (
            &train["uniformity"]["grids"],
            &train["uniformity"]["looks_uniform"]
        ),
        (&json!(900), &json!(true))
    );

    sandbox.stdout("grids -n 500 --method shuffle --seed 1 -o shuffled.csv");
    let file = &audit(&sandbox, "shuffled.csv", 0)["files"][0];
    assert_eq!(file["equivalent_rows"]["count"], 499);
    assert_eq!(file["uniformity"]["looks_uniform"], false);
}

#[test]
fn every_format_that_we_write_gets_the_same_verdict() {
    let sandbox = Sandbox::new();
    let formats = [
        "csv.gz",
        "txt",
        "jsonl.zst",
        "npy",
        "npz",
        #[cfg(feature = "parquet")]
        "parquet",
    ];
    let looks = formats.map(|format| format!("--format {format}"));
    for (folder, looks) in looks
        .iter()
        .map(String::as_str)
        .chain(["--layout hrm"])
        .enumerate()
    {
        sandbox.stdout(&format!(
            "puzzles --split train=6,test=2 --augment 1 --clues 40 --seed 1 {looks} -o {folder}"
        ));
        let files = &audit(&sandbox, &folder.to_string(), 0)["files"];
        let found = [0, 1].map(|file| json!([files[file]["clues"]["40"], files[file]["classes"]]));
        assert_eq!(found, [json!([12, 6]), json!([4, 2])], "{looks}");
    }
}

#[test]
fn parts_of_one_dataset_may_share_classes() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 2 --augment 4 --rows-per-file 4 --seed 1 -o a.csv");
    assert_eq!(
        audit(&sandbox, "a.csv.manifest.json", 0)["files"][2]["rows"],
        2
    );
    audit(&sandbox, "a-00000.csv a-00001.csv", 1);
}

#[test]
fn shards_of_one_dataset_may_share_classes() {
    let sandbox = Sandbox::new();
    // Shuffled grids are all of one class.
    for (name, seed, shard) in [("a", "1", 1), ("b", "1 --hash blake3", 2), ("c", "2", 2)] {
        sandbox.stdout(&format!(
            "grids -n 4 --method shuffle --seed {seed} --shard {shard}/2 -o {name}.csv"
        ));
    }
    audit(&sandbox, "a.csv.manifest.json b.csv.manifest.json", 0);
    audit(&sandbox, "a.csv.manifest.json c.csv.manifest.json", 1);
}

#[test]
fn puzzles_and_solutions_are_both_found_as_cells() {
    let sandbox = Sandbox::new();
    for name in ["a.csv", "a.jsonl", "a.npz"] {
        sandbox.stdout(&format!(
            "puzzles -n 2 --clues 40 --columns cells,puzzle_cells -o {name}"
        ));
        let file = &audit(&sandbox, name, 0)["files"][0];
        assert_eq!(
            json!([file["clues"], file["stored_solutions"]]),
            json!([{"40": 2}, 2])
        );
    }
}

#[test]
fn ratings_are_counted_on_request() {
    let sandbox = Sandbox::new();
    let one_blank = |row| pair(row).1.replacen('5', ".", 1);
    sandbox.write("in.txt", [0, 1].map(one_blank).join("\n"));
    assert_eq!(
        audit(&sandbox, "in.txt", 0)["files"][0]["ratings"],
        Value::Null
    );
    let ratings = &audit(&sandbox, "in.txt --ratings", 0)["files"][0]["ratings"];
    assert_eq!(
        *ratings,
        json!([{"rating": "1.0", "tier": "easy", "count": 2}])
    );
}

#[cfg(unix)]
#[test]
fn names_and_cells_stay_text() {
    let sandbox = Sandbox::new();
    let name = "<img>&\u{1b}.csv";
    sandbox.write(
        name,
        format!("id,puzzle\n1,{}\n2,<script>alert(1)\n", pair(0).0),
    );
    sandbox.run(&format!("audit {name} -o report.html"));
    let page = sandbox.text("report.html");
    assert!(
        page.contains("&lt;img&gt;&amp;") && page.contains("&lt;script&gt;"),
        "{page}"
    );
    assert!(!page.contains("<img") && !page.contains("<script") && !page.contains("http:"));
    assert!(!sandbox.run(&format!("audit {name}")).stdout.contains(&0x1b));
    sandbox.refuses(&format!("audit no{name}"), r"no<img>&\u{1b}.csv");
}

#[test]
fn files_that_cannot_be_judged_are_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("good.txt", pair(0).0);
    sandbox.write("floats.csv", "id,grid\n0,8.27652E+80\n");
    sandbox.refuses("audit good.txt missing.txt", "missing.txt");
    sandbox.write("empty.csv", "id,grid\n");
    sandbox.refuses("audit empty.csv", "empty.csv has no rows");
    sandbox.refuses("audit floats.csv", "floats.csv, line 2");
    sandbox.refuses("audit good.txt --html report.html", "-o report.html");
    sandbox.refuses("audit good.txt -o good.txt", "is an input");
}
