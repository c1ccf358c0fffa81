//! The files that scoring reads and writes, and its report in words. `sudoku-judge` does the judging.

mod dataset;
mod ids;
mod per_row;
mod view;

pub(crate) use dataset::{AnswersIn, Wanted, open_dataset, parts};
pub(crate) use ids::shared_id;
pub(crate) use per_row::PerRow;
pub(crate) use view::page;
