//! The files that scoring reads and writes, and its report in words. `sudoku-judge` does the judging.

pub(crate) mod files;
pub(crate) mod per_row;
pub(crate) mod view;
