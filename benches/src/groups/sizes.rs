//! Boards of other sizes, against the crate's 9×9 puzzles and beside Simon Tatham's Solo.

use std::path::Path;

use anyhow::Result;
use sudoku_cli::bench::Case;

use super::rival;
use crate::comparison::{Bench, Cases, Comparison};
use crate::process::Process;

pub(super) const SOLO: &str = "/usr/games/sgt-solo";

/// A command, about half a second's worth of its rows, and its target.
const OURS: &[(&str, u64, Option<f64>)] = &[
    ("puzzles --size 4", 85_632, Some(100.0)),
    ("puzzles --size 4 --clues 8", 1_000_000, Some(100.0)),
    ("puzzles --size 6", 50_000, Some(10.0)),
    ("puzzles --size 12", 400, None),
    ("puzzles --size 16 --clues 120", 1_000, Some(0.1)),
    ("puzzles --size 16", 8, None),
    ("grids --size 6", 2_000_000, None),
    ("grids --size 16", 2_000, None),
];

/// Solo's boxes, with no symmetry, at its lowest level that uses hidden singles. It has no option
/// for the number of clues, and leaves as few as that level can do with.
const SOLOS: &[(&str, &str, u64)] = &[
    ("4×4", "2x2adb", 10_000),
    ("6×6", "2x3adb", 600),
    ("16×16", "4x4adb", 20),
];

pub fn all(_: &Bench) -> Result<Vec<Comparison>> {
    Ok(vec![Comparison::new("one thread", "rows", one_thread)])
}

fn one_thread(bench: &Bench) -> Cases {
    let mut cases = vec![rival::generating("sudoku crate, minimal 9×9")];
    for &(command, rows, target) in OURS {
        let rows = bench.size(rows, rows.div_ceil(20));
        let make = bench.bulk(&format!("{command} --seed 42 -n {rows} --threads 1"));
        let case = make.case(command, rows);
        cases.push(target.into_iter().fold(case, Case::at_least));
    }
    for &(size, options, rows) in SOLOS.iter().filter(|_| Path::new(SOLO).exists()) {
        let rows = bench.size(rows, rows / 20);
        let solo = Process::new(SOLO).words(&format!("--generate {rows} {options}"));
        cases.push(solo.case(&format!("Solo, {size}"), rows));
    }
    Ok(cases)
}
