//! The list of groups. To add one, write a file like `grids.rs` and name it here.

mod audit;
mod core;
mod formats;
mod forms;
mod grids;
mod puzzles;
mod python;
mod rating;
mod release;
mod rival;
mod score;
mod serial;
mod sizes;
pub mod solvers;
mod variants;

use anyhow::Result;

use crate::comparison::{Bench, Comparison};

/// A name, what it measures, and its comparisons.
type Group = (
    &'static str,
    &'static str,
    fn(&Bench) -> Result<Vec<Comparison>>,
);

#[rustfmt::skip]
pub const ALL: &[Group] = &[
    ("core",    "the filler, transforms and numbering, by criterion",          core::all),
    ("grids",   "sudoku-bulk grids, whole process",                            grids::all),
    ("puzzles", "sudoku-bulk puzzles, by clue count, symmetry and tier",       puzzles::all),
    ("sizes",   "4×4 to 16×16, and Solo if Debian's sgt-puzzles is installed", sizes::all),
    ("variants", "killer, thermo and the rest, and Solo likewise",             variants::all),
    ("formats", "sudoku-bulk's output formats, and verify",                    formats::all),
    ("solvers", "counting up to two solutions in batches, one thread",         solvers::batches),
    ("latency", "counting up to two solutions, one puzzle a call",             solvers::latency),
    ("forms",   "canonical forms, splits and augmentation, on one thread",     forms::all),
    ("audit",   "sudoku-bulk audit, whole process",                            audit::all),
    ("score",   "sudoku-bulk score, whole process",                            score::all),
    ("serial",  "the share of the work that one thread must do",               serial::all),
    ("rating",  "rating on one thread",                                        rating::all),
    ("python",  "the Python package, beside the program and other packages",   python::all),
    ("release", "today's programs against a release's, on one thread",         release::all),
];

pub fn listing() -> String {
    let line = |(name, about, _): &Group| format!("\n  {name:<12}{about}");
    format!("Groups:{}", String::from_iter(ALL.iter().map(line)))
}
