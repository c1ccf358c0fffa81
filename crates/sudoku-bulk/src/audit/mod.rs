//! The files that an audit reads, and its report in words. `sudoku-judge` makes the findings.

mod sides;
mod verdict;
mod view;

pub(crate) use sides::with_sides;
pub(crate) use view::page;
