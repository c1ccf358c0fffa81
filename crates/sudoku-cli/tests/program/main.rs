//! Runs the `sudoku` program as a user would.

mod canon;
mod forms;
mod generate;
#[cfg(unix)]
mod inputs;
mod manual;
mod numbering;
mod puzzle;
mod rate;
mod run;
mod solve;
mod streaming;
mod transform;
