//! The lists of puzzles, as groups need them.

use anyhow::{Context, Result};
use sudoku::Sudoku;
pub use sudoku_cli::bench::lists::{List, Source, text};
use sudoku_core::Puzzle;

use crate::harness::Bench;

/// The lists of `--corpus` or, without it, the seeded ones.
pub fn sources(bench: &Bench) -> Result<Vec<Source>> {
    Source::all(&bench.options.corpus)
}

/// The `--corpus` list of this name if there is one, else the seeded one.
pub fn named(bench: &Bench, name: &str) -> Result<List> {
    let mut all = sources(bench)?.into_iter().chain(Source::seeded());
    let source = all.find(|source| source.name == name);
    load(bench, &source.with_context(|| format!("no list {name}"))?)
}

pub fn load(bench: &Bench, source: &Source) -> Result<List> {
    source.load(bench.options.timing)
}

/// The puzzles as the `sudoku` crate's type.
pub fn for_peer(puzzles: &[Puzzle]) -> Vec<Sudoku> {
    puzzles.iter().map(to_peer).collect()
}

pub fn to_peer(puzzle: &Puzzle) -> Sudoku {
    Sudoku::from_bytes(*puzzle.digits()).expect("digits up to 9")
}
