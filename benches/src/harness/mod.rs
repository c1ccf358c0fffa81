//! What groups are written with: cases, comparisons, processes and the results they give.

mod bench;
pub mod cargo;
mod process;
mod saved;

pub use bench::Bench;
pub use process::Process;
pub use sudoku_cli::bench::table::MB;
pub use sudoku_cli::bench::{Case, Clock, Comparison, Row, Sample};
