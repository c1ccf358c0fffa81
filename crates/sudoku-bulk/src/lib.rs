//! Formats, files, manifests and the command line of the `sudoku-bulk` program.
//!
//! This library is internal, and may change in any release. The libraries to build on are
//! `sudoku-core` and `sudoku-dataset`.

mod annotate;
mod audit;
mod augment;
pub mod commands;
mod form;
mod format;
mod make;
mod page;
mod released;
mod rewrite;
mod score;
mod spec;
mod store;
mod write;
