//! The `sudoku-bulk` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    sudoku_support::panics::hide_contained();
    sudoku_bulk::commands::main(std::env::args_os().collect()).into()
}
