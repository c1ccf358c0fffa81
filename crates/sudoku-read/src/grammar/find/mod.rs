//! The one way to find boards in free text: prompts, replies, links, markup and drawings.
//!
//! ```text
//! text ─► markup (cut out) ─► words (cells, or prose) ─► rows (of a line) ─► boards (rows that follow each other)
//! ```

pub(crate) mod boards;
pub(crate) mod drawn;
pub(crate) mod markup;
pub(crate) mod placements;
pub(crate) mod rows;
mod words;
