//! Formats, files, manifests and the command line of the `sudoku-bulk` program.
//!
//! This library is internal, and may change in any release. The libraries to build on are
//! `sudoku-core` and `sudoku-dataset`.

mod annotate;
mod arguments;
mod audit;
mod augment;
mod checksum;
pub mod commands;
mod exclude;
mod format;
pub mod inputs;
mod manifest;
mod page;
mod released;
mod rewrite;
mod score;
mod spec;
mod store;
pub mod unstored;
mod write;
