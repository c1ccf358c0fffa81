//! Findings about records, wherever they come from. It opens no file and prints nothing.
//!
//! This crate is internal, and may change in any release.

pub mod audit;
pub mod classes;
mod keys;
pub mod score;
