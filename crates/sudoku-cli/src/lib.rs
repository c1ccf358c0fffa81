//! The command line of the `sudoku` program.
//!
//! This library is internal, and may change in any release. The libraries to build on are
//! `sudoku-core` and `sudoku-dataset`.

mod answers;
pub mod bench;
pub mod commands;
mod format;
mod input;
mod sheet;
mod solving;
mod stats;
mod swaps;
