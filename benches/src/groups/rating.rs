//! The logical solver.

use std::fs;

use anyhow::Result;
use sudoku::Sudoku;
use sudoku_core::Puzzle;
use sudoku_core::rating::{Rating, Tier};

use super::Group;
use crate::harness::{Bench, Case, Comparison, Process};
use crate::lists;

pub const GROUP: Group = Group {
    name: "rating",
    about: "rating on one thread",
    run,
};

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

fn run(bench: &mut Bench) -> Result<()> {
    typical(bench)?;
    nested(bench)
}

/// On the `--corpus` list named `nested`, if there is one.
fn nested(bench: &mut Bench) -> Result<()> {
    const NAME: &str = "nested chains";
    if !bench.wants(NAME) {
        return Ok(());
    }
    let puzzles: Vec<Puzzle> = match lists::sources(bench)?
        .iter()
        .find(|source| source.name == "nested")
    {
        Some(source) => lists::load(bench, source)?.puzzles,
        None => HARDEST
            .iter()
            .map(|text| text.parse())
            .collect::<Result<_, _>>()?,
    };
    let boards = lists::for_peer(&puzzles);
    let rate_all = || {
        puzzles
            .iter()
            .filter(|puzzle| puzzle.rate().is_ok())
            .count()
    };
    let case = Case::function("rate", puzzles.len() as u64, rate_all);
    let comparison = Comparison::new(NAME, "puzzles").baseline(only_solving(&boards));
    bench.run(comparison.case(case.at_least(NESTED_TARGET)))
}

fn only_solving(boards: &[Sudoku]) -> Case<'_> {
    let solve_all = || {
        boards
            .iter()
            .filter(|board| board.is_uniquely_solvable())
            .count()
    };
    Case::function("sudoku crate, only solving", boards.len() as u64, solve_all)
}

fn typical(bench: &mut Bench) -> Result<()> {
    const NAME: &str = "typical puzzles";
    if !bench.wants(NAME) {
        return Ok(());
    }
    let mut all = lists::named(bench, "typical")?.puzzles;
    all.truncate(10_000);
    let ratings = all.iter().map(|puzzle| Ok(puzzle.rate()?.rating));
    let ratings: Vec<Rating> = ratings.collect::<Result<_>>()?;
    let rate = |name: &str, keep: &dyn Fn(Rating) -> bool| {
        let kept = all
            .iter()
            .zip(&ratings)
            .filter(|&(_, &rating)| keep(rating));
        let puzzles: Vec<Puzzle> = kept.map(|(puzzle, _)| *puzzle).collect();
        let count = puzzles.len();
        let rate_all = move || {
            puzzles
                .iter()
                .filter(|puzzle| puzzle.rate().is_ok())
                .count()
        };
        let share = format!(
            "{:.0}% of the list",
            100.0 * count as f64 / all.len() as f64
        );
        (count > 0).then(|| Case::function(name, count as u64, rate_all).note(share))
    };

    let (count, boards, file) = (
        all.len() as u64,
        lists::for_peer(&all),
        bench.scratch("rated.txt"),
    );
    fs::write(&file, lists::text(&all))?;
    let program = Process::sudoku("rate --threads 1").arg(&file);
    let mut comparison = Comparison::new(NAME, "puzzles")
        .baseline(only_solving(&boards))
        .case(Case::process("sudoku rate", count, program).at_least(TARGET));
    let simple = rate("rated up to 4.4", &|rating| rating <= SIMPLE);
    let tiers = Tier::ALL.map(|tier| rate(tier.name(), &|rating| rating.tier() == tier));
    for case in [simple.map(|case| case.at_least(20.0 * TARGET))]
        .into_iter()
        .chain(tiers)
        .flatten()
    {
        comparison = comparison.case(case);
    }
    bench.run(comparison)
}
