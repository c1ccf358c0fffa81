//! `sudoku-bulk puzzles`, as a whole process.

use anyhow::Result;
use sudoku::{Sudoku, Symmetry};

use super::Group;
use crate::harness::{Bench, Case, Comparison, MB, Process};

pub const GROUP: Group = Group {
    name: "puzzles",
    about: "sudoku-bulk puzzles, by clue count, symmetry and tier",
    run,
};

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

fn run(bench: &mut Bench) -> Result<()> {
    minimal(bench)?;
    hardest(bench)?;
    two_threads(bench)?;
    rates(bench, "by clue count", "--clues", CLUES)?;
    rates(bench, "by symmetry", "--symmetry", SYMMETRIES)?;
    rates(bench, "by tier", "--difficulty", TIERS)
}

fn puzzles(name: &str, rows: u64, threads: u32, options: &str) -> Case<'static> {
    let args = format!("puzzles --seed 42 --quiet -n {rows} --threads {threads} {options}");
    Case::process(name, rows, Process::bulk(&args))
}

fn minimal(bench: &mut Bench) -> Result<()> {
    let rows = bench.size(50_000, 10_000);
    let peer = || Sudoku::generate_with_symmetry(Symmetry::None);
    bench.run(
        Comparison::new("minimal, one thread", "puzzles")
            .baseline(Case::function("sudoku crate", 1, peer))
            .case(puzzles("default columns", rows, 1, "").at_least(6.0))
            .case(puzzles("with guesses", rows / 2, 1, "--layout extreme"))
            .case(puzzles(
                "with rating and trace",
                rows / 25,
                1,
                "--columns puzzle,rating,trace",
            )),
    )
}

/// Families differ tenfold in cost, so each case has many, and runs once.
fn hardest(bench: &mut Bench) -> Result<()> {
    let peer = || Sudoku::generate_with_symmetry(Symmetry::None);
    let (deep, top) = (bench.size(4_000, 1), bench.size(40, 0));
    let deep = puzzles("--depth 2", deep, 1, "--depth 2");
    bench.run(
        Comparison::new("hardest, one thread", "puzzles")
            .repeats(1)
            .baseline(Case::function("sudoku crate", 1, peer))
            .case(deep.at_least(1.0 / 150.0)),
    )?;
    if top > 0 {
        let top = puzzles("--rating 11.0..", top, 1, "--rating 11.0.. --per-family 20");
        bench.run(Comparison::new("rated 11", "puzzles").repeats(1).case(top))?;
    }
    Ok(())
}

fn two_threads(bench: &mut Bench) -> Result<()> {
    let uneven = (
        "slow rows among quick ones",
        bench.size(8_000, 800),
        "--clues 20..40",
    );
    for (name, rows, options) in [("threads", bench.size(100_000, 10_000), ""), uneven] {
        let two = puzzles("two threads", rows, 2, options);
        bench.run(
            Comparison::new(name, "puzzles")
                .wall_clock()
                .baseline(puzzles("one thread", rows, 1, options))
                .case(two.at_least(1.8).memory_under(100 * MB)),
        )?;
    }
    Ok(())
}

fn rates(bench: &mut Bench, name: &str, option: &str, requests: &[(&str, u64)]) -> Result<()> {
    let mut comparison = Comparison::new(&format!("{name}, one thread"), "puzzles").repeats(1);
    for &(value, rows) in requests {
        // A quick run leaves out the requests that have too few rows to cut.
        let rows = bench.size(rows, rows / 40);
        if rows > 0 {
            let request = format!("{option} {value}");
            comparison = comparison.case(puzzles(&request, rows, 1, &request));
        }
    }
    bench.run(comparison)
}
