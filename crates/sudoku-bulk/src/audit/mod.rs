//! The files that an audit reads, and its report in words. `sudoku-judge` makes the findings.

mod inputs;
mod view;

pub(crate) use inputs::inputs;
pub(crate) use view::page;
