//! `sudoku-bulk puzzles`, as a whole process.

use anyhow::Result;
use sudoku_cli::bench::Case;
use sudoku_cli::bench::table::MB;

use super::rival::{self, CRATE};
use crate::comparison::{Bench, Cases, Comparison};

/// Each request has about half a second's worth of rows.
const CLUES: &[(&str, u64)] = &[
    ("19", 32),
    ("20", 256),
    ("21", 1_000),
    ("22", 3_000),
    ("23", 8_000),
    ("24", 15_000),
    ("25", 25_000),
    ("26", 30_000),
    ("28", 50_000),
    ("30", 70_000),
    ("35", 100_000),
    ("40", 150_000),
    ("50", 200_000),
    ("60", 200_000),
    ("80", 200_000),
    ("22..35", 20_000),
];
const SEARCHED_CLUES: &[(&str, u64)] = &[("18", 4_000), ("17 --per-family 1", 20), ("17", 300)];
const SYMMETRIES: &[(&str, u64)] = &[
    ("half-turn", 40_000),
    ("quarter-turn", 50_000),
    ("mirror", 40_000),
    ("diagonal", 40_000),
    ("dihedral", 50_000),
    ("half-turn --clues 21", 8),
    ("quarter-turn --clues 24", 200),
    ("mirror --clues 21", 4),
    ("diagonal --clues 21", 12),
    ("dihedral --clues 24", 24),
];
const TIERS: &[(&str, u64)] = &[
    ("easy", 15_000),
    ("medium", 15_000),
    ("hard", 6_000),
    ("expert", 10_000),
    ("extreme", 2_000),
];

pub fn all(bench: &Bench) -> Result<Vec<Comparison>> {
    let (even, uneven) = bench.size((100_000, 8_000), (10_000, 800));
    let top = &[("11.0.. --per-family 20", 40)];
    Ok(vec![
        Comparison::new("minimal, one thread", "puzzles", minimal),
        // Families differ tenfold in cost, so each case has many, and runs once.
        Comparison::new("hardest, one thread", "puzzles", hardest).repeats(1),
        rates("rated 11", "--rating", top),
        rates("fewest clues", "--clues", SEARCHED_CLUES),
        two_threads("threads", even, ""),
        two_threads("slow rows among quick ones", uneven, "--clues 20..40"),
        rates("by clue count, one thread", "--clues", CLUES),
        rates("by symmetry, one thread", "--symmetry", SYMMETRIES),
        rates("by tier, one thread", "--difficulty", TIERS),
    ])
}

fn puzzles(bench: &Bench, name: &str, rows: u64, threads: u32, options: &str) -> Case {
    let command = format!("puzzles --seed 42 -n {rows} --threads {threads} {options}");
    bench.bulk(&command).case(name, rows)
}

fn minimal(bench: &Bench) -> Cases {
    let (rows, traced) = (bench.size(50_000, 10_000), "--columns puzzle,rating,trace");
    Ok(vec![
        rival::generating(CRATE),
        puzzles(bench, "default columns", rows, 1, "").at_least(6.0),
        puzzles(bench, "with guesses", rows / 2, 1, "--layout extreme"),
        puzzles(bench, "with rating and trace", rows / 25, 1, traced),
    ])
}

fn hardest(bench: &Bench) -> Cases {
    let deep = puzzles(bench, "--depth 2", bench.size(4_000, 1), 1, "--depth 2");
    Ok(vec![rival::generating(CRATE), deep.at_least(1.0 / 150.0)])
}

fn two_threads(name: &str, rows: u64, options: &'static str) -> Comparison {
    let set_up = move |bench: &Bench| {
        let one = puzzles(bench, "one thread", rows, 1, options).baseline();
        let two = puzzles(bench, "two threads", rows, 2, options);
        Ok(vec![one, two.at_least(1.8).memory_under(100 * MB)])
    };
    Comparison::new(name, "puzzles", set_up).wall_clock()
}

fn rates(name: &str, option: &'static str, requests: &'static [(&str, u64)]) -> Comparison {
    let set_up = move |bench: &Bench| {
        let case = |&(value, rows): &(&str, u64)| {
            let (request, rows) = (format!("{option} {value}"), bench.size(rows, rows / 50));
            // A quick run leaves out the requests that have too few rows to cut.
            (rows > 0).then(|| puzzles(bench, &request, rows, 1, &request))
        };
        Ok(requests.iter().filter_map(case).collect())
    };
    Comparison::new(name, "puzzles", set_up).repeats(1)
}
