//! The benchmarks of `cargo xtask bench`.
//!
//! A *case* is one thing to time. A *comparison* times several cases in turns and gives their
//! ratios to a baseline. A *group* is one file of comparisons, printed as one table.

mod chart;
mod groups;
pub mod harness;
mod lists;
mod options;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
pub use sudoku_cli::bench::solvers::Entrant;
use sudoku_cli::bench::{meter, table};

use groups::solvers;
use harness::Bench;
use options::Options;

/// Runs the benchmarks that the command line selects, with `entrants` among the solvers.
///
/// Call it first thing in `main`: the program starts itself again to measure other processes.
pub fn main(entrants: Vec<Entrant>) -> ExitCode {
    meter::serve_if_asked()
        .unwrap_or_else(|| run(Options::parse(), entrants))
        .map_or_else(
            |error| {
                eprintln!("error: {error:#}");
                ExitCode::from(2)
            },
            |()| ExitCode::SUCCESS,
        )
}

fn run(options: Options, entrants: Vec<Entrant>) -> Result<()> {
    ensure!(
        options.svg.is_none() || options.selects(solvers::GROUP.name, None, None),
        "--svg draws the solvers group, which the filters leave out"
    );
    options
        .peers
        .check_names(&[solvers::CRATE, solvers::PROGRAM])?;
    let conditions = options.timing.conditions();
    let mut bench = Bench::new(options, entrants)?;
    // A mistyped path should not wait for the groups before it.
    lists::sources(&bench)?;
    bench.print(&conditions)?;
    for group in groups::ALL {
        if !bench.enter(group.name) {
            continue;
        }
        (group.run)(&mut bench)?;
        let rows = bench.leave()?;
        if !rows.is_empty() {
            let table = table::render(&rows, bench.saved());
            bench.print(&format!("\n## {}: {}\n\n{table}", group.name, group.about))?;
        }
        if let Some(path) = bench.options.svg.as_ref()
            && group.name == solvers::GROUP.name
            && !rows.is_empty()
        {
            svg::save(path, &chart::render(&rows, &conditions))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    bench.finish()
}
