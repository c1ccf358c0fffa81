//! Variants at 9×9, against Simon Tatham's Solo where it makes them, and otherwise the crate.

use std::path::Path;

use anyhow::Result;
use sudoku_cli::bench::Case;
use sudoku_cli::bench::table::MB;

use super::rival::{self, CRATE};
use super::sizes::SOLO;
use crate::comparison::{Bench, Cases, Comparison};
use crate::process::Process;

/// A rule, Solo's options for it, half a second's worth of Solo's puzzles, and the target.
const WITH_SOLO: [(&str, &str, u64, f64); 3] = [
    ("killer", "3x3ka", 250, 6.0),
    ("diagonal", "3x3xadb", 400, 3.0),
    ("jigsaw", "9jadb", 40, 10.0),
];

/// Rules, about half a second's worth of their rows, and any target.
const OTHERS: &[(&str, u64, Option<f64>)] = &[
    ("thermo", 2_500, Some(1.0 / 8.0)),
    ("arrow", 400, Some(1.0 / 40.0)),
    ("kropki", 1_000, None),
    ("xv", 5_000, None),
    ("whispers", 800, None),
    ("renban", 300, None),
    ("odd-even", 5_000, None),
    ("antiknight", 300, None),
    ("antiking", 1_500, None),
    ("thermo,arrow --clues 0", 400, None),
];

pub fn all(_: &Bench) -> Result<Vec<Comparison>> {
    let with_solo = |(rule, options, rows, target): (&'static str, &'static str, u64, f64)| {
        Comparison::new(rule, "puzzles", move |bench: &Bench| {
            let ours = ours(bench, rule, rows * target as u64);
            if !Path::new(SOLO).exists() {
                return Ok(vec![ours]);
            }
            let rows = bench.size(rows, rows / 20);
            let solo = Process::new(SOLO).words(&format!("--generate {rows} {options}#42"));
            Ok(vec![
                solo.case("Solo", rows).baseline(),
                ours.at_least(target),
            ])
        })
    };
    let others = Comparison::new("other rules", "puzzles", others);
    Ok(WITH_SOLO
        .map(with_solo)
        .into_iter()
        .chain([others])
        .collect())
}

fn others(bench: &Bench) -> Cases {
    let case = |&(rules, rows, target): &(&str, u64, Option<f64>)| {
        target
            .into_iter()
            .fold(ours(bench, rules, rows), Case::at_least)
    };
    let cases = [rival::generating(CRATE)].into_iter();
    Ok(cases.chain(OTHERS.iter().map(case)).collect())
}

fn ours(bench: &Bench, rules: &str, rows: u64) -> Case {
    let rows = bench.size(rows, rows / 100);
    let make = bench.bulk(&format!(
        "puzzles --seed 42 -n {rows} --threads 1 --rules {rules}"
    ));
    make.case(rules, rows).memory_under(100 * MB)
}
