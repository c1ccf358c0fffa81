//! `sudoku-bulk audit`: its speed, its memory, and a check that it sees a known bias.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use sudoku::Sudoku;

use super::Group;
use crate::harness::{Bench, Case, Comparison, Process};

pub const GROUP: Group = Group {
    name: "audit",
    about: "sudoku-bulk audit, whole process",
    run,
};

const BYTES_A_ROW: u64 = 48;
const BYTES_A_FILE: u64 = 4096;

fn run(bench: &mut Bench) -> Result<()> {
    let [small, large] = bench.size([1_000_000, 10_000_000], [100_000, 1_000_000]);
    for (kind, rows) in [("grids", small), ("grids", large), ("puzzles", small / 5)] {
        ours(bench, kind, rows)?;
    }
    many_parts(bench)?;
    known_bias(bench)
}

fn audit(file: &Path, options: &str) -> Process {
    Process::bulk(&format!("audit --quiet {options}")).arg(file)
}

fn ours(bench: &mut Bench, kind: &str, rows: u64) -> Result<()> {
    let name = format!("{}k {kind}", rows / 1000).replace("000k", "M");
    if !bench.wants(&name) {
        return Ok(());
    }
    let file = bench.scratch("audited.csv");
    let make = Process::bulk(&format!("{kind} -n {rows} --seed 42 --quiet --force -o"));
    make.arg(&file).run()?;
    let case = |name, options| {
        let case = Case::process(name, rows, audit(&file, options));
        // In a smaller file, the program itself outweighs the rows.
        match rows >= 1_000_000 {
            true => case.memory_under(BYTES_A_ROW * rows),
            false => case,
        }
    };
    bench.run(
        Comparison::new(&name, "rows")
            .wall_clock()
            .repeats(if rows > 1_000_000 {
                1
            } else {
                bench.size(3, 1)
            })
            .baseline(case("one thread", "--threads 1"))
            .case(case("all threads", "")),
    )?;
    Ok(fs::remove_file(file)?)
}

/// Shuffled grids are all of one class, so every pair of files shares it.
fn many_parts(bench: &mut Bench) -> Result<()> {
    const NAME: &str = "ten-row parts";
    if !bench.wants(NAME) {
        return Ok(());
    }
    let (parts, folder) = (bench.size(20_000, 2_000), bench.scratch("parts"));
    fs::create_dir_all(&folder)?;
    let rows = 10 * parts;
    let make = format!("grids -n {rows} --method shuffle --rows-per-file 10 --seed 42 --quiet -o");
    Process::bulk(&make).arg(folder.join("a.csv")).run()?;
    let listed = audit(&folder.join("a.csv.manifest.json"), "--json --threads 1");
    let names = (0..parts).map(|part| folder.join(format!("a-{part:05}.csv")));
    let plain = Process::bulk("audit --quiet --json --threads 1").may_answer_no();
    let case = |name, process| {
        Case::process(name, parts, process).memory_under((32 << 20) + BYTES_A_FILE * parts)
    };
    bench.run(
        Comparison::new(NAME, "files")
            .repeats(1)
            .baseline(case("through their manifest", listed))
            .case(case("named one by one", names.fold(plain, Process::arg))),
    )?;
    Ok(fs::remove_dir_all(folder)?)
}

/// The `sudoku` crate fills grids by randomised backtracking, which favours some.
fn known_bias(bench: &mut Bench) -> Result<()> {
    const NAME: &str = "grids of the sudoku crate";
    if !bench.wants(NAME) {
        return Ok(());
    }
    let rows = bench.size(300_000, 15_000);
    let file = bench.scratch("biased.txt");
    let lines = (0..rows).map(|_| format!("{}\n", Sudoku::generate_solved().to_str_line()));
    fs::write(&file, lines.collect::<String>())?;

    let report: Value = serde_json::from_str(&audit(&file, "--json").output()?)?;
    let found = &report["files"][0]["uniformity"];
    ensure!(
        found["looks_uniform"] == false,
        "the audit missed the sudoku crate's bias: {found}"
    );
    let tests = found["tests"]
        .as_array()
        .context("the report has no tests")?;
    let values = tests.iter().filter_map(|test| test["chi_square"].as_f64());
    let (least, most) = (
        values.clone().fold(f64::MAX, f64::min),
        values.fold(0.0, f64::max),
    );
    let expected = &found["degrees_of_freedom"];
    let note = format!("not uniform: chi-square {least:.0} to {most:.0}, {expected} expected");
    let case = Case::process("all threads", rows, audit(&file, "")).note(note);
    bench.run(Comparison::new(NAME, "rows").wall_clock().case(case))
}
