//! The logical solver.

use std::fs;

use anyhow::Result;
use sudoku_cli::bench::lists;
use sudoku_core::Puzzle;
use sudoku_core::rating::{Rating, Tier};

use super::rival;
use crate::comparison::{Bench, Cases, Comparison, over};

const BASELINE: &str = "sudoku crate, only solving";

/// Five times skfr, as a share of the rate at which the `sudoku` crate solves the same list.
const TARGET: f64 = 1.0 / 110.0;
/// Puzzles rated up to this must go 20 times faster still.
const SIMPLE: Rating = Rating::from_tenths(44);

/// Three times skfr, which takes as long for a puzzle that needs nested chains as the crate takes
/// to check it 13,000 times.
const NESTED_TARGET: f64 = 3.0 / 13_000.0;
/// Arto Inkala's puzzle of 2012, rated 10.7, and one from a local search, rated 11.3.
const HARDEST: [&str; 2] = [
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "3.5....9..4....8..7.8.1...5.8...62..5...9..8...7.........2.16....1.3..7......4...",
];

pub fn all(_: &Bench) -> Result<Vec<Comparison>> {
    Ok(vec![
        Comparison::new("typical puzzles", "puzzles", typical),
        Comparison::new("nested chains", "puzzles", nested),
    ])
}

fn typical(bench: &Bench) -> Cases {
    let (mut all, file) = (bench.list("typical")?.puzzles, bench.scratch("rated.txt"));
    all.truncate(10_000);
    fs::write(&file, lists::text(&all))?;
    let program = bench.sudoku("rate --threads 1").arg(&file);
    let program = program.case("sudoku rate", all.len() as u64);
    let mut cases = vec![rival::solving(BASELINE, &all), program.at_least(TARGET)];

    let rated = all
        .iter()
        .map(|&puzzle| Ok((puzzle, puzzle.rate()?.rating)));
    let rated: Vec<(Puzzle, Rating)> = rated.collect::<Result<_>>()?;
    let rate = |name: &str, keep: &dyn Fn(Rating) -> bool| {
        let kept = Vec::from_iter(rated.iter().filter(|it| keep(it.1)).map(|it| it.0));
        let share = 100.0 * kept.len() as f64 / all.len() as f64;
        let note = format!("{share:.0}% of the list");
        (share > 0.0).then(|| over(name, kept, Puzzle::rate).note(note))
    };
    let simple = rate("rated up to 4.4", &|rating| rating <= SIMPLE);
    cases.extend(simple.map(|case| case.at_least(20.0 * TARGET)));
    for tier in Tier::ALL {
        cases.extend(rate(tier.name(), &|rating| rating.tier() == tier));
    }
    Ok(cases)
}

/// On the `--corpus` list named `nested`, if there is one.
fn nested(bench: &Bench) -> Cases {
    let puzzles = match bench.lists.iter().any(|source| source.name == "nested") {
        true => bench.list("nested")?.puzzles,
        false => vec![HARDEST[0].parse()?, HARDEST[1].parse()?],
    };
    Ok(vec![
        rival::solving(BASELINE, &puzzles),
        over("rate", puzzles, Puzzle::rate).at_least(NESTED_TARGET),
    ])
}
