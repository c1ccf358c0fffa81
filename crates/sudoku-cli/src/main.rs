//! The `sudoku` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    sudoku_support::panics::hide_contained();
    sudoku_cli::commands::main(std::env::args_os().collect()).into()
}
