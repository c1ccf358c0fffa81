//! The files that an audit reads, and its report in words. `sudoku-judge` makes the findings.

mod view;

pub(crate) use view::page;
