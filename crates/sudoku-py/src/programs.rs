//! Both programs, which the wheel's scripts run from this library so that it holds them once.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;
use pyo3::prelude::*;
use sudoku_program::report::{self, Answer};

/// Runs `sudoku` with these arguments, the program's name first, and returns its exit status.
#[pyfunction]
pub fn sudoku(arguments: Vec<OsString>) -> u8 {
    status(sudoku_cli::commands::Cli::parse_from(arguments).run())
}

/// The same for `sudoku-bulk`.
#[pyfunction]
pub fn sudoku_bulk(arguments: Vec<OsString>) -> u8 {
    status(::sudoku_bulk::commands::Cli::parse_from(arguments).run())
}

fn status(result: Result<Answer>) -> u8 {
    // What a Rust program's runtime does after `main`.
    let _ = io::stdout().flush();
    report::status(result)
}
