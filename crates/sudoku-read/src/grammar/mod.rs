//! How boards are written in text, and which of a text's boards is asked or answered.

pub(crate) mod alphabet;
pub(crate) mod answer;
mod bare;
pub(crate) mod causes;
pub(crate) mod cells;
pub(crate) mod chat;
pub(crate) mod find;
pub(crate) mod line;
pub(crate) mod prose;
