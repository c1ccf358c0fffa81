//! The one way to find boards in free text: prompts, replies, links, markup and drawings.
//!
//! ```text
//! text ─► words (cells, or prose) ─► rows (of a line) ─► boards (rows that follow each other)
//! ```

pub(crate) mod boards;
mod drawn;
pub(crate) mod rows;
mod words;
