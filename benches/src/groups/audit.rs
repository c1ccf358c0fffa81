//! `sudoku-bulk audit`: its speed, its memory, and a check that it sees a known bias.

use std::fs;

use anyhow::{Result, ensure};
use serde_json::Value;
use sudoku::Sudoku;

use crate::comparison::{Bench, Cases, Comparison};
use crate::process::Process;

const BYTES_A_ROW: u64 = 48;
const BYTES_A_FILE: u64 = 4096;

pub fn all(bench: &Bench) -> Result<Vec<Comparison>> {
    let of = |kind, rows: u64| {
        let name = format!("{}k {kind}", rows / 1000).replace("000k", "M");
        Comparison::new(&name, "rows", move |bench| ours(bench, kind, rows)).wall_clock()
    };
    let rows = bench.size(1_000_000, 20_000);
    Ok(vec![
        of("grids", rows),
        of("grids", 10 * rows).repeats(1),
        of("puzzles", rows / 5),
        Comparison::new("ten-row parts", "files", many_parts).repeats(1),
        Comparison::new("grids of the sudoku crate", "rows", known_bias).wall_clock(),
    ])
}

fn ours(bench: &Bench, kind: &str, rows: u64) -> Cases {
    let file = bench.dataset(&format!("{kind} -n {rows} --seed 42"))?;
    let case = |name, command| {
        let case = bench.bulk(command).arg(&file).case(name, rows);
        // In a smaller file, the program itself outweighs the rows.
        match rows >= 1_000_000 {
            true => case.memory_under(BYTES_A_ROW * rows),
            false => case,
        }
    };
    Ok(vec![
        case("one thread", "audit --threads 1").baseline(),
        case("all threads", "audit"),
    ])
}

/// Shuffled grids are all of one class, so every pair of files shares it.
fn many_parts(bench: &Bench) -> Cases {
    let parts = bench.size(20_000, 2_000);
    let make = "grids --method shuffle --rows-per-file 10 --seed 42";
    bench.dataset(&format!("{make} -n {}", 10 * parts))?;
    let audit = bench.bulk("audit --json --threads 1");
    let listed = audit.clone().arg(bench.scratch("a.csv.manifest.json"));
    let names = (0..parts).map(|part| bench.scratch(&format!("a-{part:05}.csv")));
    let named = names.fold(audit.may_answer_no(), Process::arg);
    let memory = (32 << 20) + BYTES_A_FILE * parts;
    let case = |name, process: Process| process.case(name, parts).memory_under(memory);
    Ok(vec![
        case("through their manifest", listed).baseline(),
        case("named one by one", named),
    ])
}

/// The `sudoku` crate fills grids by randomised backtracking, which favours some.
fn known_bias(bench: &Bench) -> Cases {
    let (rows, file) = (bench.size(300_000, 15_000), bench.scratch("biased.txt"));
    let lines = (0..rows).map(|_| format!("{}\n", Sudoku::generate_solved().to_str_line()));
    fs::write(&file, lines.collect::<String>())?;
    let report: Value = bench.bulk("audit --json").arg(&file).output()?.parse()?;
    let found = &report["files"][0]["uniformity"];
    ensure!(
        found["looks_uniform"] == false,
        "the audit missed the sudoku crate's bias: {found}"
    );
    let tests = found["tests"].as_array().into_iter().flatten();
    let values = tests.filter_map(|test| test["chi_square"].as_f64());
    let (most, expected) = (values.fold(0.0, f64::max), &found["degrees_of_freedom"]);
    let note = format!("not uniform: chi-square up to {most:.0}, {expected} expected");
    let audit = bench.bulk("audit").arg(&file);
    Ok(vec![audit.case("all threads", rows).note(note)])
}
