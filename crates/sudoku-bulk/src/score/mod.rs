//! The files that scoring reads and writes, and its report in words. `sudoku-judge` does the judging.

mod dataset;
mod per_row;
mod predictions;
mod view;

pub(crate) use dataset::{AnswersIn, Wanted, open_dataset, parts};
pub(crate) use per_row::PerRow;
pub(crate) use predictions::open_predictions;
pub(crate) use view::page;
