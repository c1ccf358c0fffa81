//! The benchmarks of `cargo xtask bench`.
//!
//! A *case* is one thing to time. A *comparison* times several cases in turns and gives their
//! ratios to a baseline. A *group* is one file of comparisons, printed as one table.

mod chart;
mod comparison;
mod groups;
mod options;
mod process;
mod saved;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use sudoku_cli::bench::lists::Source;
pub use sudoku_cli::bench::solvers::Entrant;
use sudoku_cli::bench::{Row, meter, table};
use tempfile::TempDir;

use comparison::Bench;
use groups::solvers;
use options::Options;

const BUILD: &str = "build --release -p sudoku-bulk -p sudoku-cli";

/// Runs the benchmarks that the command line selects, with `entrants` among the solvers.
///
/// Call it first thing in `main`: the program starts itself again to measure other processes.
pub fn main(entrants: Vec<Entrant>) -> ExitCode {
    let Err(error) = meter::serve_if_asked().unwrap_or_else(|| run(entrants)) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    ExitCode::from(2)
}

fn run(entrants: Vec<Entrant>) -> Result<()> {
    let (options, started) = (Options::parse(), Instant::now());
    ensure!(
        options.svg.is_none() || options.selects(&["solvers"]),
        "--svg draws the solvers group, which the filters leave out"
    );
    (options.peers).check_names(&[solvers::CRATE, solvers::PROGRAM])?;
    let earlier = options.compare.as_deref().map(saved::load).transpose()?;
    // Not the system's temporary folder, which is often in memory.
    let beside = env::current_exe()?.with_file_name("");
    let parent = options.scratch.as_ref().unwrap_or(&beside);
    let bench = Bench {
        scratch: TempDir::with_prefix_in("bench-", parent)
            .with_context(|| format!("cannot write in {}", parent.display()))?,
        lists: Source::all(&options.corpus)?,
        programs: match &options.programs {
            Some(folder) => folder.canonicalize().context("cannot find --programs")?,
            None => process::build(BUILD)?.with_file_name(""),
        },
        entrants,
        options,
    };
    let (options, mut out) = (&bench.options, io::stdout());
    let (conditions, mut all) = (options.timing.conditions(), Vec::<Row>::new());
    writeln!(out, "{conditions}")?;
    for (group, about, comparisons) in groups::ALL.iter().filter(|it| options.selects(&[it.0])) {
        let before = all.len();
        for comparison in comparisons(&bench)? {
            all.extend(comparison.run(group, &bench)?);
        }
        let rows @ [_, ..] = &all[before..] else {
            continue;
        };
        let table = table::render(rows, earlier.as_deref().unwrap_or_default());
        writeln!(out, "\n## {group}: {about}\n\n{table}")?;
        // After each group, in case a later one fails.
        if let Some(path) = &options.csv {
            saved::save(&all, path)?;
        }
        if let Some(path) = options.svg.as_ref().filter(|_| *group == "solvers") {
            fs::write(path, chart::render(rows, &conditions))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    ensure!(!all.is_empty(), "the filters select no case");
    let count = |met| all.iter().filter(|row| row.met == Some(met)).count();
    let (met, missed, seconds) = (count(true), count(false), started.elapsed().as_secs());
    let summary = format!("Targets: {met} met, {missed} missed. The run took {seconds} s.");
    Ok(writeln!(out, "\n{summary}")?)
}
