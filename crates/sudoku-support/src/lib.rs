//! Ordered parallel work, and counts, names and options as people write them.
//!
//! This crate is internal, and may change in any release.

pub mod count;
pub mod panics;
pub mod pipeline;
pub mod spelling;
pub mod threads;
pub mod words;
