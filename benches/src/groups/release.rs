//! Today's programs against those in the folder `$SUDOKU_RELEASED`, on one thread.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use sudoku_cli::bench::{Case, lists};

use crate::comparison::{Bench, Cases, Comparison};
use crate::process::Process;

pub fn all(bench: &Bench) -> Result<Vec<Comparison>> {
    let Some(released) = env::var_os("SUDOKU_RELEASED").map(PathBuf::from) else {
        eprintln!("    Skipping release: name the folder of its programs in SUDOKU_RELEASED");
        return Ok(Vec::new());
    };
    let (mut all, shrink) = (Vec::new(), bench.size(1, 20));
    let mut dataset = |name, rows, command: String| {
        let cases = both(bench, &released, rows, |programs| {
            let make = Process::new(programs.join("sudoku-bulk")).words(&command);
            match make.words("--seed 1 --quiet --threads 1") {
                make if command.contains("--split") || command.contains("npz") => {
                    make.writing(&bench.scratch("out"), "a")
                }
                make => make,
            }
        });
        all.push(Comparison::new(name, "rows", |_| Ok(cases)));
    };
    for (name, command, originals, copies) in [
        ("grids", "grids", 20_000_000, 1),
        ("--augment 9", "grids --augment 9", 500_000, 10),
        ("minimal puzzles", "puzzles", 100_000, 1),
        ("npz", "grids --format npz", 2_000_000, 1),
        ("rating", "puzzles --columns puzzle,rating", 10_000, 1),
        ("hard", "puzzles --difficulty hard", 6_000, 1),
        ("extreme", "puzzles --difficulty extreme", 600, 1),
        ("steps", "puzzles --layout chat --reasoning steps", 6_000, 1),
        ("search_trace", "puzzles --columns search_trace", 20_000, 1),
        ("6×6", "puzzles --size 6", 100_000, 1),
        ("12×12", "puzzles --size 12", 500, 1),
        ("16×16", "puzzles --size 16 --clues 120", 1_500, 1),
        ("--depth 2", "puzzles --depth 2", 200, 1),
    ] {
        let rows = originals / shrink;
        dataset(name, rows * copies, format!("{command} -n {rows}"));
    }
    let [rows, train, val, test] = [100, 90, 8, 2].map(|share| share * 20_000 / shrink);
    let splits = format!("grids --split train={train},val={val},test={test}");
    dataset("--split 90:8:2", rows, splits);

    for format in ["csv", "parquet"] {
        let released = released.clone();
        let set_up = move |bench: &Bench| audit(bench, &released, format);
        all.push(Comparison::new(&format!("audit {format}"), "rows", set_up));
    }

    // The lists of `--corpus`, or the seeded ones, and `unsolvable` in any case.
    let names = bench.lists.iter().map(|source| &*source.name);
    for list in names.filter(|&it| it != "unsolvable").chain(["unsolvable"]) {
        let (name, list, released) = (format!("count {list}"), list.to_owned(), released.clone());
        let set_up = move |bench: &Bench| count(bench, &released, &list);
        all.push(Comparison::new(&name, "puzzles", set_up));
    }
    Ok(all)
}

/// `process` is given the folder of each one's programs.
fn both(
    bench: &Bench,
    released: &Path,
    items: u64,
    process: impl Fn(&Path) -> Process,
) -> Vec<Case> {
    vec![
        process(released).case("release", items).baseline(),
        process(&bench.programs).case("today", items),
    ]
}

fn audit(bench: &Bench, released: &Path, format: &str) -> Cases {
    let (rows, file) = (
        bench.size(1_000_000, 20_000),
        bench.scratch(&format!("a.{format}")),
    );
    let bulk = |programs: &Path, words: &str| {
        Process::new(programs.join("sudoku-bulk"))
            .words(words)
            .arg(&file)
    };
    // The release couldn't read today's manifest.
    bulk(released, &format!("grids -n {rows} --seed 1 --quiet -o")).output()?;
    Ok(both(bench, released, rows, |programs| {
        bulk(programs, "audit --quiet --threads 1")
    }))
}

fn count(bench: &Bench, released: &Path, list: &str) -> Cases {
    let lines = match list {
        "unsolvable" => 2_000_000,
        "top1465" => 200_000,
        "hardest-11plus" => 40_000,
        "hard" | "hardest" => 100_000,
        _ => 1_000_000,
    };
    let (puzzles, path) = (bench.list(list)?.puzzles, bench.scratch("list.txt"));
    let repeats = (lines / bench.size(1, 50usize)).div_ceil(puzzles.len());
    fs::write(&path, lists::text(&puzzles).repeat(repeats))?;
    let items = (repeats * puzzles.len()) as u64;
    Ok(both(bench, released, items, |programs| {
        let count = Process::new(programs.join("sudoku")).words("count --limit 2 --threads 1");
        count.arg(&path).may_answer_no()
    }))
}
