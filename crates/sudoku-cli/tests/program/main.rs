//! Runs the `sudoku` program as a user would.

#[cfg(unix)]
mod bench;
mod book;
mod canon;
mod forms;
mod fpuzzles;
mod generate;
mod hint;
#[cfg(unix)]
mod inputs;
mod manual;
mod numbering;
mod puzzle;
mod rate;
mod run;
mod sheet;
mod sizes;
mod solve;
mod streaming;
mod transform;
mod variant_boards;
