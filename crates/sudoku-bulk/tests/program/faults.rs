//! Runs in which each file operation in turn fails, or is the last.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use crate::sandbox::{PROGRAM, Sandbox, stderr};

const DEATH: i32 = 0;
const EIO: i32 = 5;
const EEXIST: i32 = 17;
const EINVAL: i32 = 22;
const ENOLCK: i32 = 37;
const ENOSYS: i32 = 38;
const EOPNOTSUPP: i32 = 95;
const EDQUOT: i32 = 122;
const ENOTSUPP: i32 = 524;

/// Built with the C compiler that Rust links with.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("faults.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/faults.c");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", source, "-ldl", "-o"]);
    assert!(compiler.arg(&library).status().unwrap().success());
    library
});

fn run_with(sandbox: &Sandbox, args: &str, fault: (&str, &str), errno: i32) -> Output {
    spoil(&mut sandbox.command(args), fault, errno)
}

fn spoil(command: &mut Command, fault: (&str, &str), errno: i32) -> Output {
    command.env("LD_PRELOAD", &*LIBRARY).env(fault.0, fault.1);
    command
        .env("FAULT_ERRNO", errno.to_string())
        .output()
        .unwrap()
}

/// Spoils each operation of `args`, run on a copy of `before`. A manifest must then match its
/// files, nothing may be lost before the new files are whole, and `--resume` must finish the job.
fn spoil_each_operation(before: &Sandbox, args: &str, manifest: &str) {
    let whole = before.copy();
    whole.stdout(args);
    let (old, new) = (before.contents(), whole.contents());
    for at in 1.. {
        for errno in [DEATH, EIO] {
            let sandbox = before.copy();
            let output = run_with(&sandbox, args, ("FAULT_AT", &at.to_string()), errno);
            let case = format!("{args}, errno {errno} at {at}: {}", stderr(&output));
            match (errno, output.status.code()) {
                (DEATH, Some(0)) => return assert!(at > 20, "{case}"),
                (DEATH, None) | (EIO, Some(0 | 2)) => {}
                _ => panic!("{case}"),
            }
            let now = sandbox.contents();
            let has = |file| now.contains(file);
            let has_or_awaits = |(name, bytes): &(String, Vec<u8>)| {
                let is_it = |other: &str| other.trim_end_matches(".partial") == name;
                name == manifest || now.iter().any(|file| is_it(&file.0) && file.1 == *bytes)
            };
            assert!(
                old.iter().all(has) || new.iter().all(has_or_awaits),
                "{case}"
            );
            assert!(!output.status.success() || new.iter().all(has), "{case}");
            if sandbox.path(manifest).exists() && !old.iter().all(has) {
                let verdict = sandbox.run(&format!("verify {manifest}"));
                assert!(verdict.status.success(), "{case}");
            }
            assert!(
                !old.is_empty() || !sandbox.path(manifest).exists() || new.iter().all(has),
                "{case}"
            );
            let resumed = sandbox.run(&format!("{args} --resume"));
            assert!(sandbox.contents() == new, "{case}{}", stderr(&resumed));
        }
    }
}

fn after(args: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.stdout(args);
    sandbox
}

#[test]
fn a_new_dataset_survives_any_fault() {
    let args = "grids --split a=2,b=1 --seed 1 -o d --threads 1";
    spoil_each_operation(&Sandbox::new(), args, "d/manifest.json");
}

#[test]
fn old_and_new_parts_never_mix_under_a_manifest() {
    let before = after("grids -n 3 --seed 1 --rows-per-file 1 -o a.csv");
    let args = "grids -n 2 --seed 2 --rows-per-file 1 -o a.csv --force --threads 1";
    spoil_each_operation(&before, args, "a.csv.manifest.json");
}

#[test]
fn new_files_never_stand_under_the_manifest_of_deleted_ones() {
    let before = after("grids -n 2 --seed 1 --rows-per-file 1 -o a.csv");
    before.shell("rm a-*.csv");
    let args = "grids -n 2 --seed 2 --rows-per-file 1 -o a.csv --threads 1";
    spoil_each_operation(&before, args, "a.csv.manifest.json");
}

#[test]
fn remaking_a_dataset_in_place_survives_any_fault() {
    let before = after("grids --split a=2,b=1 --seed 1 -o d");
    before.write("d/b.csv", "damaged");
    spoil_each_operation(&before, "remake d --force --threads 1", "d/manifest.json");
}

#[test]
fn a_refused_direct_write_is_made_in_the_ordinary_way() {
    let args = "grids -n 60k --seed 1 -o a.csv --quiet";
    let whole = after(args);
    for errno in [EINVAL, EIO] {
        let sandbox = Sandbox::new();
        let output = run_with(&sandbox, args, ("FAULT_IN", "direct write"), errno);
        assert_eq!(
            (output.status.code(), stderr(&output)),
            (Some(0), String::new())
        );
        sandbox.assert_same_files(&whole);
    }
}

#[test]
fn a_file_system_without_locks_or_syncs_gets_one_warning() {
    let args = "grids -n 3 --seed 1 --rows-per-file 1 -o a.csv --quiet";
    let whole = after(args);
    for (operation, errno, status) in [
        ("lock", ENOLCK, 0),
        ("lock", ENOTSUPP, 0),
        ("lock", ENOSYS, 0),
        ("lock", EOPNOTSUPP, 0),
        ("lock", EIO, 2),
        ("sync folder", EINVAL, 0),
        ("sync folder", ENOTSUPP, 0),
        ("sync", EINVAL, 0),
        ("sync", EIO, 2),
    ] {
        let sandbox = Sandbox::new();
        let output = run_with(&sandbox, args, ("FAULT_IN", operation), errno);
        let message = stderr(&output);
        assert_eq!(output.status.code(), Some(status), "{operation}: {message}");
        if status == 0 {
            assert!(
                message.starts_with("warning: this file system can't"),
                "{message}"
            );
            assert_eq!(message.lines().count(), 1, "{message}");
            sandbox.assert_same_files(&whole);
        }
    }
}

const PUZZLES: &str = "puzzles -n 3 --seed 1 -o p.csv";

#[test]
fn an_error_from_close_is_reported_before_anything_gets_its_name() {
    let before = after(PUZZLES);
    before.stdout("grids -n 2 --seed 1 -o old.csv");
    for (args, file) in [
        ("grids -n 3 --seed 1 -o a.csv", "a.csv"),
        ("grids -n 30k --seed 1 -o a.csv", "a.csv"),
        ("grids -n 3 --seed 2 -o old.csv --force", "old.csv"),
        (
            "grids -n 3 --seed 2 -o old.csv --force",
            "old.csv.manifest.json",
        ),
        (
            "puzzles --split a=1 --seed 1 --layout hrm -o d",
            "d/a/all__labels.npy",
        ),
        ("remake p.csv -o a.csv", "a.csv"),
        (
            "augment p.csv --augment 1 --seed 1 -o old.csv --force",
            "old.csv",
        ),
        ("annotate p.csv --columns clues -o a.csv", "a.csv"),
        ("audit p.csv -o a.json", "a.json"),
        ("score p.csv --prediction solution --per-row a.csv", "a.csv"),
        ("man pages", "pages/sudoku-bulk.1"),
    ] {
        let sandbox = before.copy();
        let working = format!("{file}.partial");
        let output = run_with(&sandbox, args, ("FAULT_ON_CLOSE", &working), EDQUOT);
        let message = stderr(&output);
        assert_eq!(output.status.code(), Some(2), "{args}: {message}");
        let cause = format!("can't write to {file}: Disk quota exceeded");
        assert!(message.contains(&cause), "{args}: {message}");
        let mut named = sandbox.contents();
        named.retain(|(name, _)| !name.ends_with(".partial") && !name.ends_with(".resume"));
        assert!(named == before.contents(), "{args}: {:?}", sandbox.files());
    }
}

#[test]
fn an_error_from_closing_a_redirected_output_is_reported() {
    for args in ["grids -n 3", "grids -n 3 -o /dev/stdout", "completions zsh"] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(args);
        command.stdout(File::create(sandbox.path("a.out")).unwrap());
        let output = spoil(&mut command, ("FAULT_ON_CLOSE", "a.out"), EDQUOT);
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(stderr(&output).contains("Disk quota exceeded"), "{args}");
    }
}

#[test]
fn a_bucket_mount_gets_the_same_files_as_a_disk() {
    let before = after(PUZZLES);
    for (args, status) in [
        // Long enough for a local disk to be synced before the end.
        ("grids -n 500k --seed 1 -o a.csv", 0),
        ("puzzles --split a=2,b=1 --seed 1 --layout hrm -o d", 0),
        ("grids -n 3 --seed 2 --rows-per-file 2 -o p.csv --force", 0),
        ("grids -n 3 --seed 2 -o p.csv --force", 0),
        ("grids -n 3 --seed 2 -o p.csv", 2),
        ("augment p.csv --augment 1 --seed 1 -o a.csv", 0),
        ("augment missing.csv --augment 1 --seed 1 -o a.csv", 2),
    ] {
        let (disk, bucket) = (before.copy(), before.copy());
        assert_eq!(disk.run(args).status.code(), Some(status), "{args}");
        let output = run_with(&bucket, args, ("FAULT_BUCKET", "1"), EIO);
        assert_eq!(output.status.code(), Some(status), "{}", stderr(&output));
        bucket.assert_same_files(&disk);
    }
}

#[test]
fn a_file_system_that_cannot_rename_is_refused_before_the_first_row() {
    let before = after(PUZZLES);
    before.write("old.csv", "precious");
    // Each of these would meet another error in its rows.
    before.write("bad.txt", format!("{}\nno board\n", ".".repeat(81)));
    let limited = |args| format!("ulimit -c 0; ulimit -f 8; exec {PROGRAM} {args}");
    for (args, operation, errno) in [
        ("grids -n 1M -o a.csv", "rename", ENOSYS),
        ("grids --split a=1M -o d", "rename", EOPNOTSUPP),
        ("augment bad.txt --augment 1 -o a.csv", "rename", ENOSYS),
        ("grids -n 1M -o old.csv --force", "replace", EEXIST),
        (
            "augment bad.txt --augment 1 -o old.csv --force",
            "replace",
            EEXIST,
        ),
    ] {
        let sandbox = before.copy();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &limited(args)])
            .current_dir(sandbox.path(""));
        let output = spoil(&mut shell, ("FAULT_IN", operation), errno);
        let message = stderr(&output);
        assert_eq!(output.status.code(), Some(2), "{args}: {message}");
        assert!(message.contains("can't be renamed"), "{args}: {message}");
        sandbox.assert_same_files(&before);
    }
    let output = run_with(
        &before,
        "grids -n 1 -o a.csv",
        ("FAULT_IN", "replace"),
        EEXIST,
    );
    assert!(output.status.success(), "{}", stderr(&output));
}

#[test]
fn no_fault_leaves_a_rewritten_file_under_the_old_manifest() {
    let before = after(PUZZLES);
    before.stdout("grids -n 2 --seed 1 -o a.csv");
    let args = "augment p.csv --augment 1 --seed 1 -o a.csv --force --threads 1";
    for at in 1.. {
        let sandbox = before.copy();
        let output = run_with(&sandbox, args, ("FAULT_AT", &at.to_string()), DEATH);
        let has_manifest = sandbox.path("a.csv.manifest.json").exists();
        assert!(!has_manifest || sandbox.read("a.csv") == before.read("a.csv"));
        if output.status.success() {
            return assert!(at > 10 && !has_manifest);
        }
    }
}
