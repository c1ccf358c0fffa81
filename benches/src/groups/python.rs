//! The Python package, as installed for `$SUDOKU_PYTHON` or else `python3`.

use std::env;
use std::time::Duration;

use anyhow::Result;

use super::Group;
use crate::harness::{Bench, Case, Comparison, Process, Sample};

pub const GROUP: Group = Group {
    name: "python",
    about: "the Python package, beside the command line and other packages",
    run,
};

fn run(bench: &mut Bench) -> Result<()> {
    if !is_installed("sudoku_bulk") {
        eprintln!("    Skipping python: run `pip install .`, or name a Python in SUDOKU_PYTHON");
        return Ok(());
    }
    let (grids, puzzles) = (bench.size(1 << 23, 1 << 17), bench.size(1 << 16, 1 << 12));
    for threads in [1, 2] {
        slices(bench, "Grids", grids, 1 << 16, threads)?;
        slices(bench, "Puzzles", puzzles, 1 << 12, threads)?;
        shuffled(bench, "Puzzles", puzzles, threads)?;
    }
    shuffled(bench, "Grids", grids / 4, 1)?;
    peers(bench)?;
    let import = "import sudoku_bulk; sudoku_bulk.Puzzles";
    let import = timed("beyond numpy", 1, "import numpy", import);
    bench.run(
        Comparison::new("import", "imports").case(import.time_under(Duration::from_millis(50))),
    )
}

fn python() -> Process {
    Process::new(env::var_os("SUDOKU_PYTHON").unwrap_or_else(|| "python3".into())).words("-I -c")
}

fn is_installed(module: &str) -> bool {
    python().arg(format!("import {module}")).run().is_ok()
}

/// Times `work` in a new interpreter, which runs `setup` first.
fn timed(name: &str, items: u64, setup: &str, work: &str) -> Case<'static> {
    let process = python().arg(format!(
        "import time\n{setup}\nwall, cpu = time.perf_counter(), time.process_time()\n{work}\n\
         print([time.perf_counter() - wall, time.process_time() - cpu])"
    ));
    Case::custom(name, move |_| {
        let seconds: [f64; 2] = serde_json::from_str(&process.output()?)?;
        let [wall, cpu] = seconds.map(Duration::from_secs_f64);
        Ok(Sample {
            items,
            wall,
            cpu,
            peak_bytes: None,
        })
    })
}

fn comparison(name: &str, kind: &str, threads: u32) -> Comparison<'static> {
    let named = |threads| {
        Comparison::new(
            &format!("{name} of {}, {threads}", kind.to_lowercase()),
            "rows",
        )
    };
    match threads {
        1 => named("one thread"),
        _ => named("two threads").wall_clock(),
    }
}

fn open(kind: &str, rows: u64, threads: u32) -> String {
    format!("import sudoku_bulk as sb; data = sb.{kind}(seed=42, n={rows}, threads={threads})")
}

fn in_slices(setup: &str, rows: u64, size: u64) -> Case<'static> {
    let work = format!("for at in range(0, {rows}, {size}): data[at : at + {size}]");
    timed(&format!("slices of {size}"), rows, setup, &work)
}

fn slices(bench: &mut Bench, kind: &str, rows: u64, size: u64, threads: u32) -> Result<()> {
    let (command, setup) = (kind.to_lowercase(), open(kind, rows, threads));
    let program = Process::bulk(&format!(
        "{command} --seed 42 -q -n {rows} --threads {threads}"
    ));
    bench.run(
        comparison("slices", kind, threads)
            .baseline(Case::process("sudoku-bulk", rows, program))
            .case(in_slices(&setup, rows, size).at_least(0.8))
            .case(timed("one slice of all", rows, &setup, "data[:]").at_least(0.8)),
    )
}

fn shuffled(bench: &mut Bench, kind: &str, rows: u64, threads: u32) -> Result<()> {
    let setup = open(kind, 1_000_000_000, threads)
        + &format!(
            "\nimport numpy\n\
             lists = numpy.random.default_rng(0).integers(len(data), size=({rows} // 256, 256)).tolist()"
        );
    let lists = "for rows in lists: data[rows]";
    bench.run(
        comparison("lists", kind, threads)
            .baseline(in_slices(&setup, rows, 4096))
            .case(in_slices(&setup, rows, 256))
            .case(timed("shuffled lists of 256", rows, &setup, lists).at_least(0.6)),
    )
}

/// Each leaves 31 to 51 clues, as reasoning-gym does unless told.
fn peers(bench: &mut Bench) -> Result<()> {
    let (few, many) = (bench.size(200, 10), bench.size(200_000, 4_000));
    let mut comparison = Comparison::new("other packages, one thread", "puzzles");
    if is_installed("reasoning_gym") {
        let work = format!("list(reasoning_gym.create_dataset('sudoku', size={few}, seed=42))");
        comparison =
            comparison.baseline(timed("reasoning-gym", few, "import reasoning_gym", &work));
    }
    if is_installed("sudoku") {
        let work =
            format!("for n in range({few}): Sudoku(3, seed=n).difficulty((30.5 + n % 21) / 81)");
        let case = timed("py-sudoku", few, "from sudoku import Sudoku", &work);
        comparison = comparison.case(case.note("doesn't ensure a single solution"));
    }
    let setup = "import sudoku_bulk as sb; data = sb.Puzzles(seed=42, clues=(31, 51), threads=1)";
    bench.run(comparison.case(in_slices(setup, many, 4_000)))
}
