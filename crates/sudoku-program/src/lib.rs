//! What `sudoku` and `sudoku-bulk` have in common: options, progress, messages, exit statuses,
//! and the file that `-o` names.
//!
//! This crate is internal, and may change in any release.

pub mod args;
mod closing;
pub mod flags;
pub mod manual;
pub mod output;
pub mod progress;
pub mod report;
