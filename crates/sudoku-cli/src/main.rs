//! The `sudoku` program.

mod answers;
mod commands;
mod format;
mod input;
mod sheet;
mod solving;

use std::process::ExitCode;

use clap::Parser;
use sudoku_program::report;

fn main() -> ExitCode {
    report::hide_contained_panics();
    report::exit(commands::Cli::parse().run())
}
