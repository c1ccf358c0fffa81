//! Which columns hold the puzzle, its solution and a model's answer, whatever the format.

pub(crate) mod answer_column;
pub(crate) mod cell_names;
pub(crate) mod columns;
pub(crate) mod rivals;
pub(crate) mod survey;
