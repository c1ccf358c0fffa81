//! The one reader of boards. `docs/input.md` says what it accepts.
//!
//! This crate is internal, and may change in any release.
//!
//! ```text
//!                   ┌─ lines ─────────► a list, or a board's rows ─┐
//! file ─► decode ───┼─ rows of a table ─┐                          ├─► records
//!                   ├─ JSON ────────────┼─► roles ─► layout ───────┘
//!                   └─ arrays, Parquet ─┘   or predictions, or ranks
//! ```
//!
//! Lines that are laid out like the one before skip all this, by the path in `fast`. While a stored
//! file's rows are alike, `ahead` reads them on several threads.
//!
//! No parser reads on its own: each takes what is buffered and keeps its place. So the reader can
//! hand over every finished board before it waits for more input.

mod ahead;
mod array_form;
mod board;
pub mod checksum;
mod decode;
mod error;
mod fpuzzles;
mod grammar;
pub mod hrm;
pub mod inputs;
mod layout;
mod limits;
mod literal;
pub mod manifest;
mod names;
mod one_hot;
pub mod parcel;
mod predictions;
mod ranks;
mod reader;
mod record;
mod records;
mod roles;
mod row;
mod samples;
mod signs;
#[cfg(test)]
mod tests;
mod text;
mod value;

pub use array_form::ArrayForm;
pub use board::Cells;
pub use decode::open::files_in;
pub use error::ReadError;
pub use fpuzzles::{fpuzzle_in, json_of};
pub use grammar::answer::{answer_in, answer_to, is_unanswered, tag_left_open};
pub use grammar::find::{FoundBoard, find_boards};
pub use grammar::moves::moves_in;
pub use layout::{FieldSpan, Layout};
pub use limits::{MAX_DEPTH, MAX_LINE};
pub use literal::unquoted;
pub use names::is_canonical_name;
pub use predictions::{Prediction, PredictionReader};
pub use ranks::RankReader;
pub use reader::Reader;
pub use record::{Batch, Detail, Options, Record, Source};
pub use value::FieldValue;
