//! Boards of other sizes, against the crate's 9×9 puzzles and beside Simon Tatham's Solo.

use std::path::Path;

use anyhow::Result;
use sudoku::{Sudoku, Symmetry};

use super::Group;
use crate::harness::{Bench, Case, Comparison, Process};

pub const GROUP: Group = Group {
    name: "sizes",
    about: "puzzles and grids of 4×4 to 16×16, and Solo if Debian's sgt-puzzles is installed",
    run,
};

const SOLO: &str = "/usr/games/sgt-solo";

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

fn run(bench: &mut Bench) -> Result<()> {
    let peer = || Sudoku::generate_with_symmetry(Symmetry::None);
    let mut comparison = Comparison::new("one thread", "rows").baseline(Case::function(
        "sudoku crate, minimal 9×9",
        1,
        peer,
    ));
    for &(command, rows, target) in OURS {
        let rows = bench.size(rows, rows.div_ceil(20));
        let args = format!("{command} --seed 42 --quiet -n {rows} --threads 1");
        let case = Case::process(command, rows, Process::bulk(&args));
        comparison = comparison.case(target.into_iter().fold(case, Case::at_least));
    }
    for &(size, options, rows) in SOLOS.iter().filter(|_| Path::new(SOLO).exists()) {
        let rows = bench.size(rows, rows / 20);
        let solo = Process::new(SOLO).words(&format!("--generate {rows} {options}"));
        comparison = comparison.case(Case::process(&format!("Solo, {size}"), rows, solo));
    }
    bench.run(comparison)
}
