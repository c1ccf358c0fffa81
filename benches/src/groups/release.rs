//! Today's programs against those in the folder `$SUDOKU_RELEASED`, on one thread.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use super::Group;
use crate::harness::{Bench, Case, Comparison, Process};
use crate::lists;

pub const GROUP: Group = Group {
    name: "release",
    about: "today's programs against a release's, on one thread",
    run,
};

fn run(bench: &mut Bench) -> Result<()> {
    let Some(released) = env::var_os("SUDOKU_RELEASED").map(PathBuf::from) else {
        eprintln!("    Skipping release: name the folder of its programs in SUDOKU_RELEASED");
        return Ok(());
    };
    datasets(bench, &released)?;
    counts(bench, &released)
}

fn compare(name: &str, unit: &str, items: u64, [old, new]: [Process; 2]) -> Comparison<'static> {
    Comparison::new(name, unit)
        .baseline(Case::process("release", items, old))
        .case(Case::process("today", items, new))
}

fn datasets(bench: &mut Bench, released: &Path) -> Result<()> {
    let both = |arguments: String| {
        [
            Process::new(released.join("sudoku-bulk")),
            Process::bulk(""),
        ]
        .map(|program| {
            program
                .words(&arguments)
                .words("--seed 1 --quiet --threads 1")
        })
    };
    let shrink = bench.size(1, 20);
    for (name, command, originals, copies) in [
        ("grids", "grids", 20_000_000, 1),
        ("--augment 9", "grids --augment 9", 500_000, 10),
        ("minimal puzzles", "puzzles", 100_000, 1),
        ("extreme", "puzzles --difficulty extreme", 600, 1),
    ] {
        let originals = originals / shrink;
        let processes = both(format!("{command} -n {originals}"));
        bench.run(compare(name, "rows", originals * copies, processes))?;
    }

    let (folder, small) = (bench.scratch("splits"), 20_000 / shrink);
    let splits = format!(
        "grids --split train={},val={},test={}",
        90 * small,
        8 * small,
        2 * small
    );
    let into_folder = |process: Process| process.arg("-o").arg(&folder).writes_into(&folder);
    let processes = both(splits).map(into_folder);
    bench.run(compare("--split 90:8:2", "rows", 100 * small, processes))
}

/// On the lists of `--corpus`, or the seeded ones, and on `unsolvable` in any case.
fn counts(bench: &mut Bench, released: &Path) -> Result<()> {
    let mut names = Vec::from_iter(lists::sources(bench)?.into_iter().map(|source| source.name));
    names.retain(|name| name != "unsolvable");
    for list in names.iter().map(String::as_str).chain(["unsolvable"]) {
        let name = format!("count {list}");
        if !bench.wants(&name) {
            continue;
        }
        let lines = match list {
            "unsolvable" => 2_000_000,
            "top1465" => 200_000,
            "hardest-11plus" => 40_000,
            "hard" | "hardest" => 100_000,
            _ => 1_000_000,
        };
        let puzzles = lists::named(bench, list)?.puzzles;
        let repeats = (lines / bench.size(1, 50usize)).div_ceil(puzzles.len());
        let path = bench.scratch("list.txt");
        fs::write(&path, lists::text(&puzzles).repeat(repeats))?;
        let processes =
            [Process::new(released.join("sudoku")), Process::sudoku("")].map(|program| {
                program
                    .words("count --limit 2 --threads 1")
                    .arg(&path)
                    .may_answer_no()
            });
        let items = (repeats * puzzles.len()) as u64;
        bench.run(compare(&name, "puzzles", items, processes))?;
    }
    Ok(())
}
