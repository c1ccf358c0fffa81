//! Families of the hardest puzzles, with the options of every dataset.

use std::collections::HashSet;

use sudoku_core::Grid;

use crate::audit::audit;
use crate::sandbox::{Sandbox, stderr};
use crate::splits::column;

/// The quickest request that takes the search.
const HARD: &str = "puzzles --seed 1 --rating 9.1..9.3 --per-family 3";

#[test]
fn rows_are_the_same_for_any_threads_and_shards_and_can_be_made_again() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!("{HARD} -n 7 --threads 2 -o all.csv"));
    let all = sandbox.text("all.csv");
    assert_eq!(column(&all, "family"), ["0", "0", "0", "1", "1", "1", "2"]);
    let shard = |nth| sandbox.stdout(&format!("{HARD} -n 7 --threads 1 --shard {nth}/2"));
    let puzzles = [1, 2].map(|nth| column(&shard(nth), "puzzle"));
    assert_eq!(puzzles.concat(), column(&all, "puzzle"));

    sandbox.stdout("remake all.csv.manifest.json -o again.csv");
    assert_eq!(sandbox.text("again.csv"), all);
    let others = sandbox.stdout(&format!("{HARD} -n 7 --exclude all.csv"));
    sandbox.write("others.csv", others);
    let leak = &audit(&sandbox, "all.csv others.csv", 1)["leaks"][0];
    assert_eq!(leak["shared_classes"]["count"], 0);
    assert_eq!(leak["shared_families"]["count"], 3);
}

#[test]
fn a_family_has_one_split_and_keeps_to_its_classes() {
    let sandbox = Sandbox::new();
    let columns = "--columns class,family,rating";
    sandbox.stdout(&format!(
        "{HARD} --split a=4,b=4 --borders a=1,b=1 --augment a=1 {columns} -o d"
    ));
    let mut halves = HashSet::new();
    for (split, families) in [("a", "0 0 0 0 0 0 2 2"), ("b", "1 1 1 3")] {
        let csv = sandbox.text(&format!("d/{split}.csv"));
        assert_eq!(column(&csv, "family").join(" "), families);
        for class in column(&csv, "class") {
            halves.insert((
                split,
                class.parse::<u64>().unwrap() < Grid::CLASS_HASHES / 2,
            ));
        }
        for rating in column(&csv, "rating") {
            assert!(["9.1", "9.2", "9.3"].contains(&rating.as_str()));
        }
    }
    assert_eq!(halves, HashSet::from([("a", true), ("b", false)]));
}

#[test]
fn carved_rows_are_families_of_one_at_every_size() {
    let sandbox = Sandbox::new();
    for size in [6, 9] {
        let options = "--depth 1 --augment 1 --columns depth,family";
        let csv = sandbox.stdout(&format!("puzzles -n 2 --seed 1 --size {size} {options}"));
        assert_eq!(csv, "depth,family\n1,0\n1,0\n1,1\n1,1\n");
    }
    sandbox.refuses("puzzles -n 1 --depth 3", "the most that can be had is 2");
    sandbox.write("rows.txt", sandbox.stdout("puzzles -n 1 --format txt"));
    sandbox.refuses("annotate rows.txt --columns family", "which search made it");
}

#[test]
fn a_neighbour_gets_a_warning_if_it_shares_a_family() {
    let warning = |first: &str, second: &str| {
        let sandbox = Sandbox::new();
        sandbox.stdout(&format!("{first} -q -o a.csv"));
        let output = sandbox.run(&format!("{HARD} {second} -q -o b.csv"));
        stderr(&output)
            .contains("overlapping")
            .then(|| stderr(&output))
    };
    let first = format!("{HARD} -n 2");
    assert!(
        warning(&first, "--start 2 -n 1")
            .unwrap()
            .contains("relatives")
    );
    assert_eq!(warning(&first, "--start 3 -n 1"), None);
    assert_eq!(
        warning(&format!("{first} --shard 1/2"), "-n 2 --shard 2/2"),
        None
    );
    assert_eq!(warning("puzzles --seed 1 -n 2", "-n 1"), None);
}

#[test]
fn a_card_says_that_rows_are_relatives() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!("{HARD} -n 1 --layout hf -o hard"));
    assert!(sandbox.text("hard/README.md").contains("relatives"));
    sandbox.refuses(
        "puzzles -n 1 --rating 10.. --clues 24",
        "9.9, or 11.2 with 23 clues",
    );
}

#[test]
fn depth_zero_means_singles_and_is_stored() {
    let sandbox = Sandbox::new();
    let make = "puzzles -n 40 --seed 42 --columns depth";
    assert!(column(&sandbox.stdout(make), "depth").contains(&"1".to_owned()));
    sandbox.stdout(&format!("{make} --depth 0 -o a.csv"));
    assert_eq!(column(&sandbox.text("a.csv"), "depth"), ["0"; 40]);
    sandbox.stdout("remake a.csv.manifest.json -o b.csv");
    assert_eq!(sandbox.text("b.csv"), sandbox.text("a.csv"));
    sandbox.refuses(
        "puzzles -n 1 --depth 0 --difficulty extreme",
        "ratings up to 2.3",
    );
}

#[test]
fn the_audit_rates_a_puzzle_that_needs_nested_chains() {
    let sandbox = Sandbox::new();
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    sandbox.write("in.txt", hard);
    let report = sandbox.stdout("audit in.txt --ratings --json");
    assert!(
        report.contains("10.7") && !report.contains("beyond"),
        "{report}"
    );
}
