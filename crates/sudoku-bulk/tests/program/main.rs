//! Runs the `sudoku-bulk` program as its users do.

mod audit;
mod audit_inputs;
mod augment;
#[cfg(unix)]
mod choosing;
mod files;
mod formats;
mod grids;
#[cfg(unix)]
mod inputs;
mod layouts;
mod manifests;
mod puzzles;
#[cfg(unix)]
mod resume;
mod sandbox;
mod score;
mod splits;
mod teaching;
