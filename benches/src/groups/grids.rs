//! `sudoku-bulk grids`, as a whole process.

use std::cmp;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use ring::digest;
use sudoku::Sudoku;
use sudoku_cli::bench::Measure;

use super::Group;
use crate::harness::{Bench, Case, Comparison, MB, Process, Sample};

pub const GROUP: Group = Group {
    name: "grids",
    about: "sudoku-bulk grids, whole process",
    run,
};

fn run(bench: &mut Bench) -> Result<()> {
    one_thread(bench)?;
    to_a_file(bench)?;
    peak_memory(bench)?;
    cold_start(bench)
}

fn grids(rows: u64, options: &str) -> Process {
    Process::bulk(&format!("grids --seed 42 --quiet -n {rows} {options}"))
}

fn one_thread(bench: &mut Bench) -> Result<()> {
    let rows = bench.size(20_000_000, 2_000_000);
    let case =
        |name, options| Case::process(name, rows, grids(rows, &format!("--threads 1 {options}")));
    bench.run(
        Comparison::new("one thread", "grids")
            .baseline(Case::function("sudoku crate", 1, Sudoku::generate_solved))
            .case(case("--columns grid", "--columns grid").at_least(350.0))
            .case(case("default columns", ""))
            .case(case("--method shuffle", "--columns grid --method shuffle")),
    )
}

fn to_a_file(bench: &mut Bench) -> Result<()> {
    const NAMES: [&str; 2] = ["all threads to a file", "processor time of a file"];
    if !NAMES.iter().any(|name| bench.wants(name)) {
        return Ok(());
    }
    let rows = bench.size(10_000_000, 500_000);
    let folder = bench.scratch("written");
    let path = folder.join("grids.csv");
    let written = |options| {
        grids(rows, options)
            .arg("-o")
            .arg(&path)
            .writes_into(&folder)
    };
    written("").run()?;
    let bytes = fs::metadata(&path)?.len();
    fs::remove_file(&path)?;

    let hashing = || Sample::of(rows, || hash(bytes));
    let limit = Case::custom("plain write and sync, or SHA-256 if slower", |_| {
        fs::create_dir_all(&folder)?;
        let writing = Sample::of(rows, || write_and_sync(&path, bytes))?;
        fs::remove_dir_all(&folder)?;
        Ok(cmp::max_by_key(writing, hashing()?, |sample| sample.wall))
    });
    bench.run(
        Comparison::new(NAMES[0], "grids")
            .wall_clock()
            .baseline(limit.note(format!("{} MB", bytes / MB)))
            .case(Case::custom("SHA-256 alone", |_| hashing()))
            .case(Case::process("sudoku-bulk", rows, written("")).at_least(0.6))
            .case(Case::process(
                "--hash blake3",
                rows,
                written("--hash blake3"),
            )),
    )?;

    let less_hashing = Case::custom("to a file, less SHA-256 alone", |_| {
        let whole = written("").measure(rows)?;
        let cpu = whole.cpu.saturating_sub(hashing()?.cpu);
        Ok(Sample { cpu, ..whole })
    });
    bench.run(
        Comparison::new(NAMES[1], "grids")
            .cpu_clock()
            .baseline(Case::process("discarded", rows, grids(rows, "")))
            .case(less_hashing.at_least(1.0 / 1.5)),
    )
}

/// Gives `take` so many bytes, a mebibyte at a time.
fn in_blocks(bytes: u64, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let block = vec![b'5'; 1 << 20];
    let mut starts = (0..bytes).step_by(block.len());
    starts.try_for_each(|start| take(&block[..(bytes - start).min(block.len() as u64) as usize]))
}

fn hash(bytes: u64) -> Result<()> {
    let mut state = digest::Context::new(&digest::SHA256);
    in_blocks(bytes, |block| {
        state.update(block);
        Ok(())
    })?;
    black_box(state.finish());
    Ok(())
}

fn write_and_sync(path: &Path, bytes: u64) -> Result<()> {
    let mut file = File::create_new(path)?;
    in_blocks(bytes, |block| Ok(file.write_all(block)?))?;
    Ok(file.sync_all()?)
}

fn peak_memory(bench: &mut Bench) -> Result<()> {
    let mut comparison = Comparison::new("memory on two threads", "grids").repeats(1);
    for millions in bench.size([10, 100], [1, 10]) {
        let rows = millions * 1_000_000;
        let case = Case::process(
            &format!("{millions}M rows"),
            rows,
            grids(rows, "--threads 2"),
        );
        comparison = comparison.case(case.memory_under(64 * MB));
    }
    bench.run(comparison)
}

fn cold_start(bench: &mut Bench) -> Result<()> {
    let limit = Duration::from_millis(10);
    let generate = Process::sudoku("generate --seed 42");
    bench.run(
        Comparison::new("one grid from a cold start", "runs")
            .repeats(20)
            .case(Case::process("sudoku-bulk grids", 1, grids(1, "")).time_under(limit))
            .case(Case::process("sudoku generate", 1, generate).time_under(limit)),
    )
}
