//! Runs the criterion benchmarks of `criterion/core.rs` and collects their estimates.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;
use sudoku_cli::bench::{Case, Clock, Sample};

use crate::comparison::{Bench, Comparison};
use crate::process::{Process, build};

/// Criterion's times are fractions of a nanosecond, which one call's `Duration` would round away.
const CALLS: u64 = 1_000_000;

/// In this program's own profile. The further packages select features whose build is at hand.
const BUILD: &str = match cfg!(debug_assertions) {
    true => "bench --no-run --bench core --profile dev --workspace",
    false => "bench --no-run --bench core -p sudoku-criterion -p sudoku-cli",
};

pub fn all(bench: &Bench) -> Result<Vec<Comparison>> {
    let home = format!("CRITERION_HOME={}", bench.scratch("").display());
    let clock = match bench.options.timing.clock {
        Clock::Cpu => "SUDOKU_BENCH_CPU_CLOCK=1",
        Clock::Wall => "",
    };
    let criterion = Process::new("env").arg(home).words(clock);
    let criterion = criterion.arg(build(BUILD)?).arg("--bench");
    let listing = criterion.clone().arg("--list").output()?;
    let ids = listing
        .lines()
        .filter_map(|line| line.strip_suffix(": benchmark")?.split_once('/'));
    let (seconds, warm_up) = bench.size((0.5, 0.125), (0.02, 0.005));
    let criterion = criterion.words(&format!(
        "--noplot --sample-size 20 --nresamples 2000 \
         --measurement-time {seconds} --warm-up-time {warm_up} --exact"
    ));
    let case = |&(family, name): &(&str, &str)| {
        let process = criterion.clone().arg(format!("{family}/{name}"));
        let estimates = bench.scratch(&format!("{family}/{name}/new/estimates.json"));
        Case::new(name, move |_| {
            process.output()?;
            let estimates: Value = fs::read_to_string(&estimates)?.parse()?;
            let nanoseconds = estimates["median"]["point_estimate"].as_f64();
            let seconds = nanoseconds.context("criterion gave no median")? * 1e-9;
            // Criterion has already read the clock that was asked for.
            let time = Duration::from_secs_f64(seconds * CALLS as f64);
            Ok(Sample::new(CALLS, time, time))
        })
    };
    let comparison = |family: &[(&str, &str)]| {
        let cases = family.iter().map(case).collect();
        Comparison::new(family[0].0, "calls", |_| Ok(cases)).repeats(1)
    };
    let ids = Vec::from_iter(ids);
    Ok(ids.chunk_by(|a, b| a.0 == b.0).map(comparison).collect())
}
