//! The `sudoku-bulk` program.

use std::process::ExitCode;

use clap::Parser;
use sudoku_bulk::commands::Cli;
use sudoku_program::report;

fn main() -> ExitCode {
    report::exit(Cli::parse().run())
}
