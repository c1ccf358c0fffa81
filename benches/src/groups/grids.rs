//! `sudoku-bulk grids`, as a whole process.

use std::cmp;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;

use anyhow::Result;
use ring::digest;
use sudoku::Sudoku;
use sudoku_cli::bench::table::MB;
use sudoku_cli::bench::{Case, Sample};

use super::rival::CRATE;
use crate::comparison::{Bench, Cases, Comparison};
use crate::process::Process;

pub fn all(_: &Bench) -> Result<Vec<Comparison>> {
    Ok(vec![
        Comparison::new("one thread", "grids", one_thread),
        Comparison::new("all threads to a file", "grids", to_a_file).wall_clock(),
        Comparison::new("memory on two threads", "grids", peak_memory).repeats(1),
        Comparison::new("one grid from a cold start", "runs", cold_start).repeats(20),
    ])
}

fn grids(bench: &Bench, rows: u64, options: &str) -> Process {
    bench.bulk(&format!("grids --seed 42 -n {rows} {options}"))
}

fn one_thread(bench: &Bench) -> Cases {
    let rows = bench.size(20_000_000, 2_000_000);
    let process = |options| grids(bench, rows, options).words("--threads 1");
    let case = |name, options| process(options).case(name, rows);
    Ok(vec![
        Case::function(CRATE, 1, Sudoku::generate_solved).baseline(),
        case("--columns grid", "--columns grid").at_least(350.0),
        case("default columns", ""),
        case("--method shuffle", "--columns grid --method shuffle"),
    ])
}

fn to_a_file(bench: &Bench) -> Cases {
    let (rows, folder) = (bench.size(10_000_000, 500_000), bench.scratch("out"));
    let written = |options| grids(bench, rows, options).writing(&folder, "a.csv");
    written("").output()?;
    let bytes = fs::metadata(folder.join("a.csv"))?.len();
    fs::remove_dir_all(&folder)?;

    // As many bytes as the file has, to the nearest mebibyte above.
    let blocks = std::iter::repeat_n(&[b'5'; 1 << 20], bytes.div_ceil(1 << 20) as usize);
    let (hashed, path) = (blocks.clone(), bench.scratch("plain"));
    let hash = move || {
        let mut state = digest::Context::new(&digest::SHA256);
        hashed.clone().for_each(|block| state.update(block));
        black_box(state.finish());
        Ok(rows)
    };
    let hashing = hash.clone();
    let limit = Case::new("plain write and sync, or SHA-256 if slower", move |_| {
        let writing = Sample::of(|| {
            let mut file = File::create_new(&path)?;
            blocks.clone().try_for_each(|block| file.write_all(block))?;
            Ok(file.sync_all().map(|()| rows)?)
        })?;
        fs::remove_file(&path)?;
        Ok(cmp::max_by_key(writing, Sample::of(&hash)?, |it| it.wall))
    });
    Ok(vec![
        limit.note(format!("{} MB", bytes / MB)).baseline(),
        Case::new("SHA-256 alone", move |_| Sample::of(&hashing)),
        written("").case("sudoku-bulk", rows).at_least(0.6),
        written("--hash blake3").case("--hash blake3", rows),
    ])
}

fn peak_memory(bench: &Bench) -> Cases {
    let case = |millions: u64| {
        let (name, rows) = (format!("{millions}M rows"), millions * 1_000_000);
        let case = grids(bench, rows, "--threads 2").case(&name, rows);
        case.memory_under(64 * MB)
    };
    Ok(bench.size([10, 100], [1, 10]).map(case).into())
}

fn cold_start(bench: &Bench) -> Cases {
    let case = |name, process: Process| process.case(name, 1).seconds_under(0.01);
    Ok(vec![
        case("sudoku-bulk grids", grids(bench, 1, "")),
        case("sudoku generate", bench.sudoku("generate --seed 42")),
    ])
}
