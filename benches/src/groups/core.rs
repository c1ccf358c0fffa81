//! Runs the criterion benchmarks of `criterion/core.rs` and collects their estimates.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Group;
use crate::harness::{Bench, Case, Clock, Comparison, Process, Sample, cargo};

pub const GROUP: Group = Group {
    name: "core",
    about: "the filler, transforms and numbering, by criterion",
    run,
};

/// Criterion's times are fractions of a nanosecond, which one call's `Duration` would round away.
const CALLS: u64 = 1_000_000;

fn run(bench: &mut Bench) -> Result<()> {
    // Naming sudoku-cli selects the programs' features, so that their build of the core is reused.
    let program =
        cargo::executable("bench --no-run -p sudoku-criterion -p sudoku-cli --bench core")?;
    let home = bench.scratch("criterion");
    let criterion = Process::new(program)
        .words("--bench")
        .env("CRITERION_HOME", &home);
    let listing = criterion.clone().words("--list").output()?;
    let ids: Vec<(&str, &str)> = listing
        .lines()
        .filter_map(|line| line.strip_suffix(": benchmark")?.split_once('/'))
        .collect();

    let seconds = bench.size(0.5, 0.02);
    let mut criterion = criterion.words(&format!(
        "--noplot --sample-size 20 --nresamples 2000 --measurement-time {seconds} --warm-up-time {}",
        seconds / 4.0
    ));
    if bench.clock() == Clock::Cpu {
        criterion = criterion.env("SUDOKU_BENCH_CPU_CLOCK", "1");
    }
    for family in ids.chunk_by(|a, b| a.0 == b.0) {
        let mut comparison = Comparison::new(family[0].0, "calls").repeats(1);
        for &(group, name) in family {
            let process = criterion.clone().words(&format!("--exact {group}/{name}"));
            let estimates = home.join(group).join(name).join("new/estimates.json");
            comparison = comparison.case(Case::custom(name, move |_| {
                process.run()?;
                read_median(&estimates)
            }));
        }
        bench.run(comparison)?;
    }
    Ok(())
}

fn read_median(path: &Path) -> Result<Sample> {
    let text = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let estimates: serde_json::Value = serde_json::from_slice(&text)?;
    let nanoseconds = estimates["median"]["point_estimate"]
        .as_f64()
        .with_context(|| format!("no median in {}", path.display()))?;
    // Criterion has already read the clock that was asked for.
    let time = Duration::from_secs_f64(nanoseconds * 1e-9 * CALLS as f64);
    Ok(Sample {
        items: CALLS,
        wall: time,
        cpu: time,
        peak_bytes: None,
    })
}
