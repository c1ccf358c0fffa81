//! Two runs that would share rows.

use std::fs;

use crate::sandbox::{Sandbox, stderr};

#[derive(Debug, PartialEq)]
enum Second {
    Made,
    Warned,
    Refused,
}
use Second::{Made, Refused, Warned};

/// What becomes of the second run. A refused one must leave nothing.
fn after(first: &str, second: &str) -> Second {
    let sandbox = Sandbox::new();
    for run in [first, second] {
        let output = run
            .split(' ')
            .skip_while(|word| *word != "-o")
            .nth(1)
            .unwrap();
        fs::create_dir_all(sandbox.path(output).with_file_name("")).unwrap();
    }
    sandbox.stdout(first);
    let before = sandbox.files();
    let output = sandbox.run(second);
    let message = stderr(&output);
    if output.status.success() {
        return if message.contains("same seed") {
            Warned
        } else {
            Made
        };
    }
    assert!(message.contains("must stay apart"), "{message}");
    assert_eq!((output.status.code(), sandbox.files()), (Some(2), before));
    Refused
}

#[test]
fn names_that_show_two_roles_are_refused() {
    for (one, other, expected) in [
        ("train.csv", "test.csv", Refused),
        ("my_val.jsonl", "Training.npz", Refused),
        ("train/a.csv", "test/a.csv", Refused),
        ("a/train.csv", "b/test.csv", Refused),
        ("train.csv", "held-out/a.csv", Refused),
        ("test/a.csv", "train.csv", Refused),
        ("train/easy/a.csv", "test/easy/a.csv", Refused),
        ("test/train.csv", "test/test.csv --force", Refused),
        ("train.csv", "train.jsonl", Warned),
        ("a.csv", "test.csv", Warned),
        ("a/rows.csv", "b/rows.csv", Made),
        ("train.csv", "train.csv --force", Made),
    ] {
        let run = |output| format!("grids -n 5 --seed 42 -o {output}");
        assert_eq!(after(&run(one), &run(other)), expected, "{one} {other}");
    }
}

#[test]
fn only_shared_rows_count() {
    let train = "puzzles -n 20 --seed 42 --augment 1 -o train.csv";
    for (options, expected) in [
        ("--seed 42 --start 19", Refused),
        ("--seed 42 --start 20", Made),
        ("--seed 43", Made),
        ("--seed 42 --exclude train.csv", Made),
        ("--seed 42 --only test", Made),
    ] {
        let test = format!("grids -n 5 {options} -o test.csv");
        assert_eq!(after(train, &test), expected, "{options}");
    }
    let folder = "grids --split train=9,test=3 --seed 1 -o data";
    let only = |name| format!("grids -n 3 --seed 1 --only {name} -o test.csv");
    assert_eq!(after(folder, &only("train")), Refused);
    assert_eq!(after(folder, &only("test")), Warned);
}

#[test]
fn small_boards_meet_under_any_seeds() {
    let run = |seed, name| format!("puzzles --size 4 -n 5 --seed {seed} -o {name}.csv");
    assert_eq!(after(&run(1, "train"), &run(2, "test")), Refused);
    assert_eq!(after(&run(1, "a"), &run(2, "b")), Made);
    let split = run(1, "test") + " --only test";
    assert_eq!(after(&run(1, "train"), &split), Refused);
}

#[test]
fn exclusion_does_not_part_a_family() {
    let hard = "puzzles -n 1 --seed 1 --rating 9.1..9.3 --per-family 3";
    let test = format!("{hard} --exclude train.csv -o test.csv");
    assert_eq!(after(&format!("{hard} -o train.csv"), &test), Refused);
}

#[test]
fn the_commands_of_a_refusal_make_sets_that_pass_the_audit() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles -n 20 --seed 42 -o train.csv");
    let message = stderr(&sandbox.run("puzzles -n 5 --seed 42 --clues 30 -o test.csv"));
    let script = Vec::from_iter(message.lines().skip(1)).join(" && ");
    assert!(
        sandbox
            .shell(&script.replace("sudoku-bulk", "\"$0\""))
            .status
            .success()
    );
    sandbox.stdout("audit train.csv test.csv");
    let test = sandbox.stdout("puzzles -n 5 --seed 42 --clues 30 --only test");
    assert_eq!(sandbox.text("test.csv"), test);
}

#[test]
fn an_unfinished_neighbour_counts_and_a_deleted_one_does_not() {
    let (sandbox, test) = (Sandbox::new(), "grids -n 5 --seed 42 -o test.csv");
    let heading = r#"{"resume_version":1,"stream_version":1,"arguments":["grids","--rows","9","--seed","42"]}"#;
    sandbox.write("train.csv.resume", heading);
    sandbox.refuses(test, "must stay apart");
    sandbox.stdout("grids -n 9 --seed 42 -o train.csv");
    fs::remove_file(sandbox.path("train.csv")).unwrap();
    sandbox.stdout(test);
}

#[test]
fn puzzles_of_17_clues_meet_under_any_seeds() {
    // Row 0 is carved, so nothing is searched for.
    let run =
        |seed, clues, name| format!("puzzles -n 1 --seed {seed} --clues 30,{clues} -o {name}");
    for (clues, expected) in [(17, Refused), (18, Made)] {
        let runs = [run(1, clues, "train.csv"), run(2, clues, "test.csv")];
        assert_eq!(after(&runs[0], &runs[1]), expected);
    }
    let sandbox = Sandbox::new();
    sandbox.stdout(&run(1, 17, "a.csv"));
    sandbox.refuses(&run(2, 17, "b.csv --exclude a.csv"), "--from");
}
