//! What `--force`, `--resume` and `remake` may do to the files that are there.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, stderr, wait_until};

const PARTS: &str = "grids -n 1200 --seed 1 --rows-per-file 300 -o a.csv --threads 1";
/// The limit ends the run in its third part, whose ids are longer.
const KILLED: &str =
    "ulimit -c 0; ulimit -f 84; $0 grids -n 1500 --seed 1 --rows-per-file 500 -o a.csv";

fn after(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell(script);
    sandbox
}

#[track_caller]
fn refuses_and_changes_nothing(sandbox: &Sandbox, args: &str, cause: &str) {
    let before = sandbox.contents();
    sandbox.refuses(args, cause);
    assert!(sandbox.contents() == before, "{args}");
}

#[test]
fn the_refusal_lists_exactly_what_force_replaces_or_deletes() {
    let parts = format!("$0 {PARTS}; echo edited >a-00003.csv; echo mine >a-00009.csv");
    let splits = "$0 puzzles --split a=1,b=1 --seed 1 -o d; echo mine >d/c.csv";
    let hrm = "$0 puzzles --split a=1,b=1 --seed 1 --layout hrm -o d";
    for (old, new) in [
        (&*parts, "grids -n 2 --seed 2 --rows-per-file 1 -o a.csv"),
        (&parts, "grids -n 2 --seed 2 -o a.csv"),
        (&parts, "grids -n 2 --seed 2 -o a.csv --resume"),
        (splits, "grids --split a=1,c=1 --seed 2 -o d"),
        (splits, "grids --split a=1 --seed 2 --format txt -o d"),
        (hrm, "puzzles --split c=1 --seed 2 --layout hrm -o d"),
        (KILLED, "grids -n 2 --seed 2 -o a.csv"),
        (KILLED, "grids -n 2 --seed 2 --rows-per-file 1 -o a.csv"),
    ] {
        let sandbox = after(old);
        let before = sandbox.contents();
        refuses_and_changes_nothing(&sandbox, new, "--force would:");
        let message = stderr(&sandbox.run(new));
        let lines = message.split_once("--force would:\n").unwrap().1.lines();
        let mut listed = BTreeSet::from_iter(lines.map(|line| line.trim().to_owned()));
        // It is replaced with its like.
        listed.remove("replace d/identifiers.json");

        sandbox.stdout(&format!("{new} --force"));
        let now = sandbox.contents();
        let lost = before.iter().filter(|file| !now.contains(file));
        let lost = lost.map(|(name, _)| match sandbox.path(name).exists() {
            true => format!("replace {name}"),
            false => format!("delete {name}"),
        });
        assert_eq!(listed, lost.collect(), "{old}; {new}");
    }
}

#[test]
fn links_in_a_dataset_are_neither_replaced_nor_followed_to_delete() {
    let make = "grids --split a=1,b=1 --seed 1 -o d";
    for name in ["a.csv", "manifest.json"] {
        let sandbox = after(&format!("$0 {make}; mv d/{name} .; ln -s ../{name} d"));
        refuses_and_changes_nothing(&sandbox, "grids --split a=2 -o d --force", "is a link");
        sandbox.stdout(&format!("{make} --resume"));
        assert!(sandbox.path("d").join(name).is_symlink());
    }
    let sandbox = after(&format!("$0 {make}; mv d/b.csv .; ln -s ../b.csv d"));
    sandbox.stdout("grids --split a=2 -o d --force");
    assert!(sandbox.path("d/b.csv").is_symlink() && sandbox.size("b.csv") > 0);

    let sandbox = after("$0 puzzles --split a=1,b=1 --layout hrm -o d; mv d/b .; ln -s ../b d");
    sandbox.stdout("puzzles --split a=2 --layout hrm -o d --force");
    assert_eq!(fs::read_dir(sandbox.path("b")).unwrap().count(), 6);
}

#[test]
fn parts_are_resumed_whatever_became_of_the_journal() {
    let args = format!("{} --resume", KILLED.split_once("$0").unwrap().1);
    let whole = after(&format!("$0 {args}"));
    let killed = after(KILLED);
    assert!(killed.size("a-00001.csv") > 0 && killed.size("a.csv.manifest.json") == 0);
    let journal = killed.text("a.csv.resume");
    let cuts = [0, 9, journal.find('\n').unwrap(), journal.len() / 2];
    let damaged = cuts
        .map(|length| journal[..length].to_owned())
        .into_iter()
        .chain([
            "\0".repeat(journal.len()),
            journal.replace("arguments", "argumenXs"),
            journal.replace("\"sha256\":\"", "\"sha256\":\"0"),
        ]);
    for journal in damaged.map(Some).chain([None]) {
        let sandbox = killed.copy();
        match journal {
            Some(text) => sandbox.write("a.csv.resume", text),
            None => fs::remove_file(sandbox.path("a.csv.resume")).unwrap(),
        }
        sandbox.stdout(&args);
        sandbox.assert_same_files(&whole);
    }
}

#[test]
fn a_file_that_only_has_the_name_of_the_journal_needs_force() {
    for (journal, args) in [
        ("a.csv.resume", "grids -n 1 --seed 1 -o a.csv"),
        ("dataset.resume", "grids --split a=1 --seed 1 -o ."),
    ] {
        for text in ["my notes\n", "\nmy notes", "{\"epoch\":3}", "\0\x01"] {
            let sandbox = Sandbox::new();
            sandbox.write(journal, text);
            refuses_and_changes_nothing(&sandbox, args, "is not a journal");
            refuses_and_changes_nothing(&sandbox, &format!("{args} --resume"), "is not a journal");
            sandbox.stdout(&format!("{args} --force"));
            sandbox.assert_same_files(&after(&format!("$0 {args}")));
        }
    }
}

#[test]
fn a_wrong_count_in_the_journal_loses_no_row() {
    let args = "grids -n 8k --seed 9 -o a.csv --threads 1 --resume";
    let sandbox = after(&format!("ulimit -c 0; ulimit -f 1000; $0 {args}"));
    let journal = sandbox.text("a.csv.resume");
    assert!(journal.contains("\"rows\":2000,"), "{journal}");
    sandbox.write("a.csv.resume", journal.replace("000,", "001,"));
    sandbox.stdout(args);
    sandbox.assert_same_files(&after(&format!("$0 {args}")));
}

#[test]
fn without_a_journal_resuming_keeps_a_file_that_differs() {
    for damage in [
        "echo >>a-00001.csv",
        "truncate -s 99 a-00001.csv",
        "echo mine >a-00001.csv",
    ] {
        let sandbox = after(&format!("$0 {PARTS}; rm *.json; {damage}"));
        let before = sandbox.read("a-00001.csv");
        sandbox.refuses(&format!("{PARTS} --resume"), "a-00001.csv already exists");
        assert_eq!(sandbox.read("a-00001.csv"), before);
        sandbox.stdout(&format!("{PARTS} --resume --force"));
        sandbox.assert_same_files(&after(&format!("$0 {PARTS}")));
    }
    let sandbox = after("echo mine >a.csv");
    refuses_and_changes_nothing(&sandbox, "grids -n 9M -o a.csv --resume", "replace a.csv");
}

fn with_edited_manifest(pointer: &str, value: Value) -> Sandbox {
    let sandbox =
        after("$0 grids -n 4 --seed 1 --rows-per-file 2 -o a.csv; echo mine >b-00000.csv");
    let mut manifest: Value = sandbox.text("a.csv.manifest.json").parse().unwrap();
    *manifest.pointer_mut(pointer).unwrap() = value;
    sandbox.write("a.csv.manifest.json", manifest.to_string());
    sandbox
}

#[test]
fn remake_replaces_nothing_unless_every_file_is_right() {
    for (pointer, value) in [
        ("/arguments/4", json!("2")),
        ("/files/1/sha256", json!("0".repeat(64))),
        ("/files/1/bytes", json!(1)),
    ] {
        let sandbox = with_edited_manifest(pointer, value);
        sandbox.write("a-00000.csv", "edited");
        let before = sandbox.contents();
        for options in ["--force", "--force --resume", "--force -o b.csv"] {
            let output = sandbox.run(&format!("remake a.csv {options}"));
            assert_eq!(output.status.code(), Some(1), "{}", stderr(&output));
            assert!(sandbox.contents() == before, "{pointer} {options}");
        }
    }
}

#[test]
fn remake_refuses_a_manifest_at_odds_with_itself() {
    for (pointer, value, cause) in [
        ("/output", json!("b.csv"), "disagree"),
        ("/output", json!("d/a.csv"), "no plain file name"),
        ("/output", json!(null), "disagree"),
        ("/files/0/path", json!("b-00000.csv"), "disagree"),
        ("/files/1/first_id", json!(3), "disagree"),
        ("/arguments/2", json!("3"), "disagree"),
        ("/arguments/2", json!("2"), "disagree"),
        ("/arguments/2", json!("6"), "disagree"),
    ] {
        let sandbox = with_edited_manifest(pointer, value);
        refuses_and_changes_nothing(&sandbox, "remake a.csv --force", cause);
    }
}

#[test]
fn remake_follows_no_link_that_the_user_did_not_name() {
    let sandbox = after("mkdir d; $0 grids -n 1 -o d/a.csv; echo mine >x; ln -sf ../x d/a.csv");
    refuses_and_changes_nothing(
        &sandbox,
        "remake d/a.csv.manifest.json --force",
        "is a link",
    );

    let sandbox =
        after("$0 puzzles -n 1 --layout hrm -o d; rm -r d/train; mkdir x; ln -s ../x d/train");
    sandbox.refuses("remake d --force", "is a link");
    assert_eq!(fs::read_dir(sandbox.path("x")).unwrap().count(), 0);
}

#[test]
fn an_output_that_cannot_fit_gets_a_warning_at_the_start() {
    let sandbox = Sandbox::new();
    // A row of this is a grid and a line end.
    let mut command = sandbox.command("grids -n 1e16 --seed 1 --quiet --threads 1 -o a.txt");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| sandbox.size("a.txt.partial") > 0);
    child.kill().unwrap();
    child.wait().unwrap();
    let line = BufReader::new(child.stderr.take().unwrap()).lines().next();
    let line = line.unwrap().unwrap();
    assert!(
        line.starts_with("warning: these rows need about 820.00 PB"),
        "{line}"
    );
    assert_eq!(
        stderr(&sandbox.run("grids -n 9k --seed 2 --quiet -o b.txt")),
        ""
    );
}

#[test]
fn a_replaced_file_takes_its_manifest_with_it() {
    let before = after("$0 puzzles -n 2 --seed 1 -o p.csv; mkdir d; $0 grids -n 2 -o d/a.csv");
    for args in [
        "augment p.csv --augment 1 -o d/a.csv",
        "annotate p.csv --columns clues -o d/../d/a.csv",
        "score p.csv --prediction solution --per-row d/a.csv",
        "grids --split a=1,b=1 -o d",
    ] {
        for is_deleted in [false, true] {
            let sandbox = before.copy();
            if is_deleted {
                fs::remove_file(sandbox.path("d/a.csv")).unwrap();
            }
            refuses_and_changes_nothing(&sandbox, args, "d/a.csv.manifest.json");
            sandbox.stdout(&format!("{args} --force"));
            assert!(!sandbox.path("d/a.csv.manifest.json").exists(), "{args}");
            assert!(sandbox.size("d/a.csv") > 0, "{args}");
            sandbox.stdout("verify p.csv");
        }
    }
    let args = "augment missing.csv --augment 1 -o d/a.csv --force";
    refuses_and_changes_nothing(&before, args, "missing.csv");
}

#[test]
fn one_file_of_a_dataset_is_never_replaced() {
    let sandbox = after(&format!(
        "$0 {PARTS}; $0 puzzles -n 2 -o p.csv; $0 grids --split a=1,b=1 -o d; ln -s d/a.csv link.csv
         $0 puzzles --split a=1 --layout hrm -o h; mv d/b.csv moved.csv; ln -s ../moved.csv d/b.csv"
    ));
    for args in [
        "augment p.csv --augment 1 -o d/a.csv",
        "augment p.csv --augment 1 -o d/b.csv",
        "annotate p.csv --columns clues -o link.csv",
        "annotate p.csv --columns clues -o a-00001.csv",
        "audit p.csv -o h/a/dataset.json",
        "grids -n 1 -o d/a.csv",
        "grids -n 1 -o a-00001.csv",
    ] {
        refuses_and_changes_nothing(&sandbox, &format!("{args} --force"), "belongs to a dataset");
    }
    sandbox.stdout("augment p.csv --augment 1 -o d/c.csv");
    sandbox.stdout("verify d h a.csv");
}

#[test]
fn no_damage_to_a_heading_blocks_force_or_mixes_two_runs() {
    let args = KILLED.split_once("$0").unwrap().1;
    let (whole, killed) = (after(&format!("$0 {args}")), after(KILLED));
    let journal = killed.text("a.csv.resume");
    let (heading, marks) = journal.split_once('\n').unwrap();
    let damaged = |pointer, value: &Value, is_checked: bool| {
        let mut heading: Value = heading.parse().unwrap();
        *heading.pointer_mut(pointer).unwrap() = value.clone();
        // Released journals have no check.
        let fields = heading.as_object_mut().unwrap();
        fields.retain(|key, _| is_checked || key != "check");
        let sandbox = killed.copy();
        sandbox.write("a.csv.resume", format!("{heading}\n{marks}"));
        sandbox
    };
    for (pointer, value) in [
        ("/resume_version", json!(0)),
        ("/resume_version", json!(99)),
        ("/resume_version", json!("x")),
        ("/stream_version", json!(7)),
        ("/arguments", json!([])),
        ("/arguments/2", json!("1600")),
        ("/arguments/4", json!("2")),
    ] {
        for is_checked in [true, false] {
            for flags in ["--force", "--resume --force", "--resume"] {
                let sandbox = damaged(pointer, &value, is_checked);
                let output = sandbox.run(&format!("{args} {flags}"));
                let message = format!("{pointer} {value} {flags}: {}", stderr(&output));
                match output.status.success() {
                    true => sandbox.assert_same_files(&whole),
                    false => assert!(
                        flags == "--resume" && stderr(&output).contains("--force"),
                        "{message}"
                    ),
                }
            }
        }
    }
    refuses_and_changes_nothing(
        &damaged("/resume_version", &json!(99), true),
        args,
        "add --force",
    );
    // A run without a seed takes the heading's, which must not continue the rows of another.
    let unseeded = args.replace("--seed 1", "--resume");
    let sandbox = damaged("/arguments/4", &json!("2"), true);
    sandbox.refuses(&unseeded, "is not what this run makes");
}
