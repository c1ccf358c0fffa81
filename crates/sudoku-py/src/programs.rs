//! Both programs, which the wheel's scripts run from this library so that it holds them once.

use std::ffi::OsString;

use pyo3::prelude::*;
use sudoku_support::spelling;

/// Runs `sudoku` with these arguments, the program's name first, and returns its exit status.
#[pyfunction]
pub fn sudoku(arguments: Vec<OsString>) -> u8 {
    run(sudoku_cli::commands::main, arguments)
}

/// The same for `sudoku-bulk`.
#[pyfunction]
pub fn sudoku_bulk(arguments: Vec<OsString>) -> u8 {
    run(::sudoku_bulk::commands::main, arguments)
}

fn run(main: fn(Vec<OsString>) -> u8, arguments: Vec<OsString>) -> u8 {
    spelling::use_keywords(false);
    main(arguments)
}
