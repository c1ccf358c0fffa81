//! Findings about records, wherever they come from. Only the reader opens files for it,
//! and it prints nothing.
//!
//! This crate is internal, and may change in any release.

pub mod audit;
pub mod classes;
pub mod exclude;
mod keys;
pub mod play;
pub mod score;
mod shards;
pub mod source;
pub mod thoughts;
