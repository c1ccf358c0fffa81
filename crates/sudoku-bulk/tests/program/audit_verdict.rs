//! How an audit's report starts, and how sides change its verdict.

use serde_json::json;

use crate::audit::audit;
use crate::augment::pair;
use crate::sandbox::Sandbox;

/// The text report up to its first empty line.
fn opening(sandbox: &Sandbox, args: &str) -> String {
    let text = String::from_utf8(sandbox.run(&format!("audit {args}")).stdout).unwrap();
    assert_eq!(text.lines().next(), text.lines().last());
    text.split_once("\n\n").unwrap().0.to_owned()
}

/// `a` and `b` have a class in common, but no board. `c` has nothing in common with them.
fn three_files() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a", pair(0).0);
    sandbox.write("b", pair(0).1);
    sandbox.write("c", pair(1).0);
    sandbox
}

#[test]
fn a_report_starts_with_the_verdict_and_the_steps_that_apply() {
    let sandbox = three_files();
    let passed = "Passed: no wrong rows, no repeats, no leaks.\n- Nothing needs mending.";
    assert_eq!(opening(&sandbox, "a c"), passed);
    assert_eq!(
        opening(&sandbox, "one=a,c"),
        passed.replace(", no leaks", "")
    );
    let (puzzle, grid) = pair(0);
    let open = grid.replace(['1', '2'], ".");
    let shuffled = sandbox.stdout("grids -n 500 --method shuffle --seed 1");
    for (rows, step) in [
        (format!("{puzzle}\n{puzzle}"), "each repeated board"),
        (format!("{puzzle}\n{}", &puzzle[1..]), "unreadable rows"),
        (grid.replacen('1', "2", 1), "invalid grids"),
        (open, "exactly one solution"),
        (format!("puzzle,solution\n{puzzle},{}", pair(1).1), "solve"),
        (shuffled, "not uniform"),
    ] {
        sandbox.write("in", rows);
        let text = opening(&sandbox, "in");
        let steps = Vec::from_iter(text.split("\n- ").skip(1));
        assert!(steps.len() == 1 && steps[0].contains(step), "{text}");
    }
    let text = opening(&sandbox, "a b");
    assert!(text.starts_with("Failed: shared classes (1).\n- Don't train"));
    assert!(text.contains("one side") && !opening(&sandbox, "x=a y=b").contains("one side"));

    sandbox.run("audit a b -o report.html");
    let page = sandbox.text("report.html");
    let places = ["Failed: ", "--exclude", "<section>"].map(|text| page.find(text).unwrap());
    assert!(places.is_sorted(), "{page}");
}

#[test]
fn files_of_one_side_are_no_leaks_of_each_other() {
    let sandbox = three_files();
    let report = audit(&sandbox, "train=a,b test=c", 0);
    let sides = [0, 1, 2].map(|file| &report["files"][file]["side"]);
    assert_eq!(sides, ["train", "train", "test"]);
    assert_eq!(audit(&sandbox, "train=a train=b,a test=c", 0), report);
    for args in ["train=a,c test=b", "train=a,c b"] {
        let leak = &audit(&sandbox, args, 1)["leaks"][0];
        assert_eq!(leak["files"], json!(["a", "b"]));
        assert_eq!(leak["same_side"], false);
    }
}

#[test]
fn a_board_in_two_files_of_one_side_is_a_repeat() {
    let sandbox = three_files();
    sandbox.write("copy", pair(0).0);
    let leak = &audit(&sandbox, "train=a,copy", 1)["leaks"][0];
    assert_eq!(leak["same_side"], true);
    assert_eq!(
        opening(&sandbox, "train=a,copy"),
        "Failed: repeats within a side (1).\n- Keep only one row of each repeated board."
    );
}

#[test]
fn a_manifest_on_a_side_keeps_its_size_and_its_promises() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids --size 6 --split train=3,test=2 --seed 1 -o d");
    assert_eq!(audit(&sandbox, "ours=d", 0)["size"], 6);
    sandbox.refuses("audit ours=d -o d/test.csv --force", "is an input");
    sandbox.write("d/test.csv", "id,grid\n");
    assert_eq!(audit(&sandbox, "ours=d", 1)["files"][1]["promised_rows"], 2);
}

#[test]
fn a_name_that_exists_is_a_file() {
    let sandbox = three_files();
    sandbox.write("train=a,b", pair(2).0);
    sandbox.write("a,b", pair(3).0);
    let files = &audit(&sandbox, "train=a,b test=a,b", 0)["files"];
    let found = [0, 1].map(|at| json!([files[at]["name"], files[at]["side"]]));
    assert_eq!(found, [json!(["train=a,b", null]), json!(["a,b", "test"])]);
}

#[test]
fn slips_in_sides_are_refused() {
    let sandbox = three_files();
    sandbox.write("empty", "id,grid\n");
    sandbox.refuses("audit train=a,b test=./a", "both in train and in test");
    sandbox.refuses("audit a test=a", "both without a side and in test");
    sandbox.refuses("audit train=a, b", "without spaces");
    sandbox.refuses("audit train=a,d", "nor a file d");
    sandbox.refuses("audit train=a,empty", "empty has no rows");
    sandbox.refuses("audit train=- test=-", "only once");
}
