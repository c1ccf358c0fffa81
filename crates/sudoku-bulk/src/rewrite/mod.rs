//! Writing a user's records again, as `augment` and `annotate` do.
//!
//! ```text
//! record ─► Row ─► the command's own work ─► Style ─► Piece ─► Sink
//! ```

mod files;
mod row;
pub(crate) mod style;

pub(crate) use files::{Files, Piece, Read, Sink};
pub(crate) use row::{Field, Row, members};
pub(crate) use style::Style;
