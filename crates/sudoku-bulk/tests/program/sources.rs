//! `puzzles --from`.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::Value;

use crate::sandbox::{Sandbox, stderr};

/// A sandbox in which `in.txt` has these puzzles of ours.
fn with_source(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let puzzles = sandbox.stdout(&format!("puzzles --seed 5 --format txt {options}"));
    sandbox.write("in.txt", puzzles);
    sandbox
}

fn rows(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().skip(1);
    lines.map(|line| line.split(',').collect()).collect()
}

#[test]
fn a_source_has_the_rows_of_the_stream_that_made_it() {
    for size in ["4", "3x2", "9", "12 --clues 100"] {
        let made = format!("-n 9 --size {size}");
        let sandbox = with_source(&made);
        let (columns, size) = (
            "--columns id,puzzle,solution,class,guesses,prompt",
            &size[..size.len().min(3)],
        );
        let taken = sandbox.run(&format!("puzzles --from in.txt --size {size} {columns}"));
        let expected = sandbox.stdout(&format!("puzzles --seed 5 {made} {columns}"));
        assert_eq!(String::from_utf8_lossy(&taken.stdout), expected);
        assert!(!stderr(&taken).contains("seed") && !stderr(&taken).contains("warning"));
    }
}

#[test]
fn our_layouts_are_sources_whose_manifests_give_the_size() {
    let sandbox = with_source("-n 5 --size 6");
    let verl = cfg!(feature = "parquet").then_some(("verl", "e.parquet"));
    let layouts = [
        ("trl", "a.jsonl"),
        ("chat", "b.jsonl"),
        ("hrm", "c"),
        ("extreme", "d.csv"),
    ];
    for (layout, name) in layouts.into_iter().chain(verl) {
        sandbox.stdout(&format!(
            "puzzles --from in.txt --size 6 --layout {layout} -o {name}"
        ));
        let taken = sandbox.run(&format!("puzzles --from {name} --format txt -q"));
        assert_eq!(
            (&taken.stdout, &*stderr(&taken)),
            (&sandbox.read("in.txt"), "")
        );
    }
}

#[test]
fn flawed_puzzles_are_left_out_and_wrong_solutions_replaced() {
    let sandbox = Sandbox::new();
    let made = sandbox.stdout("puzzles -n 2 --seed 1 --columns puzzle,solution");
    let [first, second] = [0, 1].map(|row| rows(&made)[row].clone());
    let (empty, clash) = (".".repeat(81), format!("11{}", ".".repeat(79)));
    let puzzles = [first[0], &empty, first[0], &clash, second[0], "damaged 123"];
    let lines = puzzles.map(|puzzle| format!("{puzzle},{}\n", first[1]));
    sandbox.write("in.csv", format!("puzzle,solution\n{}", lines.concat()));
    let taken = sandbox.run("puzzles --from in.csv -n 2 --columns puzzle,solution -q");
    assert_eq!(String::from_utf8_lossy(&taken.stdout), made);
    assert_eq!(
        stderr(&taken),
        "warning: left out 2 puzzles without exactly one solution, first at in.csv, line 3\n\
         warning: left out 1 puzzle equal to an earlier one, first at in.csv, line 4\n"
    );
    sandbox.refuses("puzzles --from in.csv", "line 7");
    // A spreadsheet has taken the solution for a number.
    sandbox.write("in.csv", format!("puzzle,solution\n{},1.4E+80\n", first[0]));
    assert_eq!(
        rows(&sandbox.stdout("puzzles --from in.csv"))[0][1..3],
        first
    );
}

#[test]
fn filters_keep_the_order_and_see_the_added_clues() {
    let sandbox = with_source("-n 40");
    let columns = "--columns puzzle,solution,clues,difficulty,depth,technique";
    for clues in ["", "--clues 22,27..28 --seed 1"] {
        let take =
            |filter| sandbox.stdout(&format!("puzzles --from in.txt {columns} {clues} {filter}"));
        let all = take("");
        for (filter, column, values) in [
            ("--difficulty medium,easy", 3, &["easy", "medium"][..]),
            ("--depth 0", 4, &["0"]),
            ("--depth 1", 4, &["1"]),
            ("--technique hidden-single-box", 5, &["hidden-single-box"]),
        ] {
            let mut expected = rows(&all);
            expected.retain(|row| values.contains(&row[column]));
            assert_eq!(rows(&take(filter)), expected, "{filter}");
        }
    }
    let symmetric = sandbox.stdout("puzzles -n 2 --seed 1 --symmetry mirror --format txt");
    sandbox.write("more.txt", &symmetric);
    let both = "puzzles --from in.txt --from more.txt --symmetry mirror --format txt";
    assert_eq!(sandbox.stdout(both), symmetric);
}

#[test]
fn clues_are_added_from_the_solution_in_turn() {
    let sandbox = with_source("-n 6 --clues 26");
    let taken = sandbox.stdout("puzzles --from in.txt --clues 25..27,40 --seed 1");
    let counts = Vec::from_iter(rows(&taken).iter().map(|row| row[3]));
    assert_eq!(counts, ["26", "27", "40", "26", "27", "40"]);
    for (row, original) in rows(&taken).iter().zip(sandbox.text("in.txt").lines()) {
        let keeps = |a: &str, b: &str| a.chars().zip(b.chars()).all(|(a, b)| a == '.' || a == b);
        assert!(keeps(original, row[1]) && keeps(row[1], row[2]));
    }
    assert_eq!(
        rows(&taken)[2][1],
        "..6.2..5..746.18...29.8..64.47...3.9....38....85...2.69.384...5.621534.8...9671.2"
    );
    sandbox.refuses(
        "puzzles --from in.txt --clues 25 --seed 1",
        "left out 6 puzzles with too many",
    );
}

#[test]
fn splits_with_transforms_are_distinct_and_pass_the_audit() {
    for (size, puzzles) in [(4, 3000), (6, 400), (9, 400)] {
        let sandbox = with_source(&format!("-n {puzzles} --size {size}"));
        let options = format!(
            "puzzles --from in.txt --size {size} --augment 2 --seed 1 --columns id,puzzle,solution"
        );
        sandbox.stdout(&format!("{options} --split train=5,test=2 -o data"));
        let report: Value = sandbox.stdout("audit data --json").parse().unwrap();
        assert_eq!(report["passed"], true, "{size}");
        let all = sandbox.stdout(&format!("{options} --only train"));
        assert!(all.starts_with(&sandbox.text("data/train.csv")), "{size}");
        assert!(rows(&all).iter().map(|row| row[1]).all_unique(), "{size}");
    }
}

#[test]
fn an_excluded_class_is_left_out_in_any_disguise() {
    let sandbox = with_source("-n 5");
    let copies = sandbox.stdout("puzzles --from in.txt -n 2 --augment 1 --seed 1 --format txt");
    let copies = Vec::from_iter(copies.lines());
    assert_eq!(
        copies[1],
        ".5....9....42......9.....85....8...9.8.....4.41.....7...5.71..2...3....8.......96"
    );
    sandbox.write("out.txt", copies[3]);
    let left = sandbox.stdout("puzzles --from in.txt --exclude out.txt --format txt");
    let left = HashSet::<_>::from_iter(left.lines());
    assert!(left.len() == 4 && !left.contains(copies[2]));
}

#[test]
fn shards_join_and_the_manifest_knows_its_source() {
    let sandbox = with_source("-n 7");
    let made = "puzzles --from in.txt --clues 30 --augment 1 --start 2 --format txt";
    sandbox.stdout(&format!("{made} -o all.txt"));
    let manifest: Value = sandbox.text("all.txt.manifest.json").parse().unwrap();
    assert_eq!(
        (&manifest["rows"], &manifest["sources"][0]["path"]),
        (&10.into(), &"in.txt".into())
    );
    let words = manifest["arguments"].as_array().unwrap().iter();
    let seed = words
        .skip_while(|word| *word != "--seed")
        .nth(1)
        .unwrap()
        .as_str()
        .unwrap();
    let shard = |k| sandbox.stdout(&format!("{made} --seed {seed} --shard {k}/3 --threads {k}"));
    assert_eq!([1, 2, 3].map(shard).concat(), sandbox.text("all.txt"));
    sandbox.stdout(&format!("{made} -o all.txt --resume"));
    sandbox.stdout("verify all.txt");

    let (before, source) = (sandbox.read("all.txt"), sandbox.text("in.txt"));
    sandbox.write("moved.txt", &source);
    sandbox.write("in.txt", source.lines().rev().join("\n"));
    sandbox.refuses(
        &format!("{made} -o all.txt --resume"),
        "in.txt has the SHA-256",
    );
    sandbox.refuses(
        "remake all.txt -o -",
        "is made from in.txt, which is missing or has changed",
    );
    assert_eq!(
        sandbox
            .stdout("remake all.txt --from moved.txt -o -")
            .as_bytes(),
        before
    );
    assert_eq!(sandbox.read("all.txt"), before);
}

#[test]
fn one_source_is_no_training_set_and_test_set_but_two_are() {
    let sandbox = with_source("-n 6");
    sandbox.write(
        "other.txt",
        sandbox.stdout("puzzles -n 2 --seed 9 --format txt"),
    );
    sandbox.stdout("puzzles --from in.txt -n 4 -o train.csv");
    sandbox.refuses(
        "puzzles --from in.txt --clues 40 -o test.csv",
        "with the same source",
    );
    sandbox.stdout("puzzles --from in.txt --start 4 -o val.csv");
    sandbox.stdout("puzzles --from other.txt -o test.csv");
    sandbox.stdout("puzzles -n 2 --seed 0 -o test2.csv");
}

#[test]
fn what_a_source_cannot_give_is_refused() {
    let sandbox = with_source("-n 3");
    sandbox.write(
        "grids.txt",
        sandbox.stdout("grids -n 2 --seed 1 --format txt"),
    );
    sandbox.write("empty.txt", "");
    sandbox.stdout("puzzles --split train=1,test=1 --seed 1 -o both");
    let before = sandbox.contents();
    for (options, cause) in [
        (
            "--from in.txt -n 4 -o a.csv",
            "the source has 3 fitting puzzles, too few for 4",
        ),
        (
            "--from in.txt --start 4",
            "the source has 3 fitting puzzles",
        ),
        ("--from in.txt -o in.txt --force", "in.txt"),
        ("--from in.txt --depth 2", "no puzzle fits"),
        ("--from in.txt --size 6", "line 1"),
        ("--from in.txt --method shuffle", "a source has its own"),
        (
            "--from in.txt --clues 30 --symmetry mirror",
            "keeps no --symmetry",
        ),
        ("--from in.txt --columns family", "family"),
        ("--from grids.txt", "solved grids"),
        ("--from empty.txt", "no boards"),
        ("--from missing.txt", "missing.txt"),
        ("--from both", "several sets of rows"),
        ("--from -", "read again"),
        ("-n 1 --column puzzle", "--columns chooses"),
    ] {
        sandbox.refuses(&format!("puzzles {options}"), cause);
    }
    assert!(sandbox.contents() == before);
}
