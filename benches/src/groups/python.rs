//! The Python package, as installed for `$SUDOKU_PYTHON` or else `python3`.

use std::env;
use std::time::Duration;

use anyhow::Result;
use sudoku_cli::bench::{Case, Sample};

use crate::comparison::{Bench, Cases, Comparison};
use crate::process::Process;

pub fn all(bench: &Bench) -> Result<Vec<Comparison>> {
    if !is_installed("sudoku_bulk") {
        eprintln!("    Skipping python: run `pip install .`, or name a Python in SUDOKU_PYTHON");
        return Ok(Vec::new());
    }
    let (grids, puzzles) = (bench.size(1 << 23, 1 << 17), bench.size(1 << 16, 1 << 12));
    let mut all = Vec::new();
    for threads in [1, 2] {
        all.push(slices(bench, "Grids", grids, 1 << 16, threads));
        all.push(slices(bench, "Puzzles", puzzles, 1 << 12, threads));
        all.push(shuffled("Puzzles", puzzles, threads));
        all.push(loader("Puzzles", puzzles, threads));
    }
    let import = "import sudoku_bulk; sudoku_bulk.Puzzles";
    let import = timed("beyond numpy", 1, "import numpy", import).seconds_under(0.05);
    all.push(shuffled("Grids", grids / 4, 1));
    all.push(loader("Grids", grids / 4, 1));
    all.push(searched(bench.size(7_200, 100)));
    all.push(Comparison::new(
        "other packages, one thread",
        "puzzles",
        peers,
    ));
    all.push(Comparison::new("import", "imports", |_| Ok(vec![import])));
    Ok(all)
}

fn python() -> Process {
    Process::new(env::var_os("SUDOKU_PYTHON").unwrap_or_else(|| "python3".into())).words("-I -c")
}

fn is_installed(module: &str) -> bool {
    python().arg(format!("import {module}")).output().is_ok()
}

/// Times `work` in a new interpreter, which runs `setup` first.
fn timed(name: &str, items: u64, setup: &str, work: &str) -> Case {
    let process = python().arg(format!(
        "import time\n{setup}\nwall, cpu = time.perf_counter(), time.process_time()\n{work}\n\
         print([time.perf_counter() - wall, time.process_time() - cpu])"
    ));
    Case::new(name, move |_| {
        let seconds: [f64; 2] = serde_json::from_str(&process.output()?)?;
        let [wall, cpu] = seconds.map(Duration::from_secs_f64);
        Ok(Sample::new(items, wall, cpu))
    })
}

fn comparison(name: &str, kind: &str, threads: u32, cases: Vec<Case>) -> Comparison {
    let name = |threads| format!("{name} of {}, {threads}", kind.to_lowercase());
    match threads {
        1 => Comparison::new(&name("one thread"), "rows", |_| Ok(cases)),
        _ => Comparison::new(&name("two threads"), "rows", |_| Ok(cases)).wall_clock(),
    }
}

fn open(kind: &str, rows: u64, threads: u32) -> String {
    format!("import sudoku_bulk as sb; data = sb.{kind}(seed=42, n={rows}, threads={threads})")
}

fn in_slices(setup: &str, rows: u64, size: u64) -> Case {
    let work = format!("for at in range(0, {rows}, {size}): data[at : at + {size}]");
    timed(&format!("slices of {size}"), rows, setup, &work)
}

fn slices(bench: &Bench, kind: &str, rows: u64, size: u64, threads: u32) -> Comparison {
    let (command, setup) = (kind.to_lowercase(), open(kind, rows, threads));
    let program = bench.bulk(&format!(
        "{command} --seed 42 -n {rows} --threads {threads}"
    ));
    let cases = vec![
        program.case("sudoku-bulk", rows).baseline(),
        in_slices(&setup, rows, size).at_least(0.85),
        timed("one slice of all", rows, &setup, "data[:]").at_least(0.8),
    ];
    comparison("slices", kind, threads, cases)
}

fn shuffled(kind: &str, rows: u64, threads: u32) -> Comparison {
    let setup = format!(
        "{}\nimport numpy\n\
         lists = numpy.random.default_rng(0).integers(len(data), size=({rows} // 256, 256)).tolist()",
        open(kind, 1_000_000_000, threads)
    );
    let lists = "for rows in lists: data[rows]";
    let cases = vec![
        in_slices(&setup, rows, 4096).baseline(),
        in_slices(&setup, rows, 256),
        timed("shuffled lists of 256", rows, &setup, lists).at_least(0.6),
    ];
    comparison("lists", kind, threads, cases)
}

fn loader(kind: &str, rows: u64, threads: u32) -> Comparison {
    let setup = open(kind, rows, threads);
    let steps = |name, keywords| {
        let work = format!("for batch in data.loader(768, {keywords}): pass");
        timed(name, rows, &setup, &work)
    };
    let mut cases = vec![
        in_slices(&setup, rows, 768).baseline(),
        steps("in order", "shuffle=False"),
        steps("shuffled", "shuffle=True"),
        steps("shuffled and transformed", "transform=True"),
    ];
    // A grid takes less time to make than to transform.
    if kind == "Puzzles" {
        let loaders = cases.split_off(1).into_iter();
        cases.extend(loaders.map(|case| case.at_least(0.8)));
    }
    comparison("loader", kind, threads, cases)
}

/// In full, there are more families than searches are kept.
fn searched(rows: u64) -> Comparison {
    let open = |rows| {
        format!(
            "import random, sudoku_bulk as sb\n\
             data = sb.Puzzles(seed=42, n={rows}, depth=2, threads=1)\n\
             order = random.Random(0).sample(range({rows}), {rows})"
        )
    };
    let epoch = "for batch in data.loader(768, transform=True): pass";
    let shuffled = |name, work| timed(name, rows, &open(rows), work).at_least(1.0 / 1.5);
    let cases = vec![
        in_slices(&open(rows), rows, 768).baseline(),
        shuffled("shuffled, a row at a time", "for row in order: data[row]"),
        shuffled("a loader's first epoch", epoch),
        timed(
            "a later epoch",
            100,
            &format!("{}\n{epoch}", open(100)),
            epoch,
        )
        .at_least(100.0),
    ];
    Comparison::new("a pass over depth 2, one thread", "rows", |_| Ok(cases)).repeats(1)
}

/// Each leaves 31 to 51 clues, as reasoning-gym does unless told.
fn peers(bench: &Bench) -> Cases {
    let (few, many) = (bench.size(200, 10), bench.size(200_000, 4_000));
    let mut cases = Vec::new();
    if is_installed("reasoning_gym") {
        let work = format!("list(reasoning_gym.create_dataset('sudoku', size={few}, seed=42))");
        cases.push(timed("reasoning-gym", few, "import reasoning_gym", &work).baseline());
    }
    if is_installed("sudoku") {
        let work =
            format!("for n in range({few}): Sudoku(3, seed=n).difficulty((30.5 + n % 21) / 81)");
        let case = timed("py-sudoku", few, "from sudoku import Sudoku", &work);
        cases.push(case.note("doesn't ensure a single solution"));
    }
    let setup = "import sudoku_bulk as sb; data = sb.Puzzles(seed=42, clues=(31, 51), threads=1)";
    cases.push(in_slices(setup, many, 4_000));
    Ok(cases)
}
