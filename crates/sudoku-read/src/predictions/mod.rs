//! A model's answers, row for row. No row is passed over, and none is an error.

mod choice;
mod items;
mod prediction;
pub(crate) mod reader;
mod text;
mod typed;
