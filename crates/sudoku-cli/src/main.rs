//! The `sudoku` program.

use std::process::ExitCode;

use clap::Parser;
use sudoku_cli::commands::Cli;
use sudoku_program::report;

fn main() -> ExitCode {
    report::hide_contained_panics();
    report::exit(Cli::parse().run())
}
