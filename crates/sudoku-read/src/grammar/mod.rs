//! How boards are written in text, and which of a text's boards is asked or answered.
//!
//! ```text
//! line ─► words ─► rows ─► join ─► boards     in a file (`line`), or in a prompt or reply (`find`)
//! ```
//!
//! A text that is one board and nothing else takes the short way, in `bare`.

pub(crate) mod alphabet;
pub(crate) mod answer;
pub(crate) mod bare;
pub(crate) mod causes;
pub(crate) mod chat;
pub(crate) mod content;
mod drawn;
pub(crate) mod find;
pub(crate) mod join;
pub(crate) mod line;
mod markup;
pub(crate) mod moves;
pub(crate) mod placements;
pub(crate) mod question;
mod rows;
pub(crate) mod shapes;
pub(crate) mod traces;
mod words;
