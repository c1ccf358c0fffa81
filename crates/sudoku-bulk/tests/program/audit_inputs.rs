//! What `sudoku-bulk audit` makes of groups, names and manifests.

use serde_json::{Value, json};

use crate::audit::audit;
use crate::sandbox::Sandbox;

/// Writes `in.csv`: 300 grids of this method, each with the group that its number gives.
fn write_grouped(sandbox: &Sandbox, method: &str, group: fn(usize) -> String) {
    let grids = sandbox.stdout(&format!(
        "grids -n 300 --method {method} --seed 1 --columns grid --no-header"
    ));
    let row = |(at, grid)| format!("{},{grid}\n", group(at));
    let rows: String = grids.lines().enumerate().map(row).collect();
    sandbox.write("in.csv", format!("group,grid\n{rows}"));
}

#[test]
fn groups_that_hide_most_rows_are_named_and_can_be_ignored() {
    let sandbox = Sandbox::new();
    let hidden = |method, group| {
        write_grouped(&sandbox, method, group);
        audit(&sandbox, "in.csv", 0)["files"][0]["hidden_by_groups"].clone()
    };
    assert_eq!(hidden("uniform", |row| (row / 10).to_string()), 270);
    assert_eq!(hidden("uniform", |row| row.to_string()), Value::Null);
    assert_eq!(hidden("shuffle", |row| (row % 2).to_string()), 298);
    assert_eq!(hidden("shuffle", |_| "0".to_owned()), 299);
    assert_eq!(hidden("shuffle", |_| "A".to_owned()), 299);
    let text = sandbox.stdout("audit in.csv");
    assert!(text.ends_with("see --ignore-groups.\n"), "{text}");

    let file = &audit(&sandbox, "in.csv --ignore-groups", 0)["files"][0];
    assert_eq!(file["hidden_by_groups"], Value::Null);
    assert_eq!(file["equivalent_rows"]["count"], 299);
    assert_eq!(file["uniformity"]["looks_uniform"], false);
}

#[test]
fn our_own_groups_raise_no_doubt() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 3 --augment 99 --seed 1 -o few.csv");
    sandbox.stdout("grids -n 1 --augment 99 --seed 2 -o one.csv");
    sandbox.stdout("puzzles --split train=30,test=2 --augment 9 --seed 3 --layout hrm -o hrm");
    for name in ["few.csv", "one.csv.manifest.json", "hrm/train", "hrm/test"] {
        let text = sandbox.stdout(&format!("audit {name}"));
        assert!(text.contains("grouped transforms"), "{text}");
        assert!(!text.contains("--ignore-groups"), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_audited_once_under_any_spelling_but_a_link_to_it_leaks() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids --split train=3,test=2 --seed 1 -o d");
    sandbox.shell("ln d/test.csv hard.csv; ln -s d/test.csv soft.csv; ln -s d e; cp hard.csv copy");
    let once = audit(&sandbox, "d", 0);
    for names in ["d ./d/test.csv", "d e/test.csv", "d e d/manifest.json"] {
        assert_eq!(audit(&sandbox, names, 0), once, "{names}");
    }
    for other in ["copy", "hard.csv", "soft.csv"] {
        let leak = &audit(&sandbox, &format!("d {other}"), 1)["leaks"][0];
        assert_eq!(leak["files"], json!(["d/test.csv", other]));
    }
    // The manifest says that these are two files.
    sandbox.shell("ln -f d/test.csv d/train.csv");
    assert_eq!(
        audit(&sandbox, "d", 1)["leaks"][0]["identical_boards"]["count"],
        2
    );
}

#[test]
fn a_file_must_have_the_rows_that_its_manifest_promises() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids --split train=3,test=2 --seed 1 -o d");
    let whole = sandbox.text("d/test.csv");
    let extra = sandbox.stdout("grids -n 1 --seed 2 --no-header");
    for rows in [0, 1, 3] {
        let lines = whole.split_inclusive('\n').chain([extra.as_str()]);
        sandbox.write("d/test.csv", String::from_iter(lines.take(rows + 1)));
        let files = &audit(&sandbox, "d", 1)["files"];
        let found = [0, 1].map(|at| json!([files[at]["rows"], files[at]["promised_rows"]]));
        assert_eq!(found, [json!([3, null]), json!([rows, 2])]);
    }
    let text = sandbox.run("audit d/manifest.json").stdout;
    assert!(text.ends_with(b"Failed: wrong row counts (1).\n"));
}

#[test]
fn a_leak_among_very_many_files_is_summed_up() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 150 --method shuffle --rows-per-file 1 --seed 1 -o a.csv");
    let names = Vec::from_iter((0..150).map(|part| format!("a-{part:05}.csv"))).join(" ");
    let report = audit(&sandbox, &names, 1);
    assert_eq!(report["leaks"].as_array().unwrap().len(), 10_000);
    assert_eq!(report["leaking_files"], 150);
    let text = sandbox.run(&format!("audit {names}")).stdout;
    assert!(text.ends_with(b"Failed: files with a leak (150).\n"));
}
