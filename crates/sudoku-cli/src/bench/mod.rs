//! What `sudoku bench` and `cargo xtask bench` measure with.
//!
//! A *case* is one thing to time. A *comparison* times several cases in turns, and gives a *row*
//! for each, with its ratio to a baseline.

#![expect(missing_docs, reason = "internal, and plain names need no comment")]

mod case;
pub mod launch;
pub mod lists;
pub mod meter;
mod sample;
pub mod solvers;
pub mod table;
mod timing;

pub use case::{Case, compare};
pub use sample::{Clock, Sample};
pub use table::{Coverage, Row};
pub use timing::Timing;
