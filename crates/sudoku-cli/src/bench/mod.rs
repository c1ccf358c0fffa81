//! What `sudoku bench` and `cargo xtask bench` measure with.
//!
//! A *case* is one thing to time. A *comparison* times several cases in turns, and gives a *row*
//! for each, with its ratio to a baseline.

mod case;
mod comparison;
pub mod launch;
pub mod lists;
pub mod meter;
mod row;
mod sample;
pub mod solvers;
pub mod table;
mod timing;

pub use case::{Case, Measure};
pub use comparison::Comparison;
pub use row::Row;
pub use sample::{Clock, Sample};
pub use timing::Timing;
