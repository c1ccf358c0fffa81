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
//!
//! Without the feature `files`, it reads only the board in a text, and builds for WebAssembly.

#![cfg_attr(
    not(feature = "files"),
    allow(dead_code, reason = "files use the rest")
)]

#[cfg(feature = "files")]
mod ahead;
#[cfg(feature = "files")]
mod array_form;
mod board;
#[cfg(feature = "files")]
pub mod checksum;
#[cfg(feature = "files")]
mod decode;
mod embedded;
mod error;
mod fpuzzles;
mod grammar;
#[cfg(feature = "files")]
pub mod hrm;
#[cfg(feature = "files")]
pub mod inputs;
#[cfg(feature = "files")]
mod layout;
mod limits;
mod literal;
#[cfg(feature = "files")]
pub mod manifest;
#[cfg(feature = "files")]
mod names;
#[cfg(feature = "files")]
mod one_hot;
#[cfg(feature = "files")]
pub mod parcel;
#[cfg(feature = "files")]
mod predictions;
#[cfg(feature = "files")]
mod ranks;
#[cfg(feature = "files")]
mod reader;
#[cfg(feature = "files")]
mod record;
#[cfg(feature = "files")]
mod records;
#[cfg(feature = "files")]
mod roles;
#[cfg(feature = "files")]
mod row;
#[cfg(feature = "files")]
mod samples;
#[cfg(feature = "files")]
mod signs;
mod sizing;
#[cfg(test)]
mod tests;
mod text;
mod value;

#[cfg(feature = "files")]
pub use array_form::ArrayForm;
pub use board::Cells;
#[cfg(feature = "files")]
pub use decode::open::files_in;
pub use error::ReadError;
pub use fpuzzles::{fpuzzle_in, json_of};
pub use grammar::answer::{answer_in, answer_to, is_unanswered, tag_left_open};
pub use grammar::find::{FoundBoard, find_boards};
pub use grammar::moves::moves_in;
#[cfg(feature = "files")]
pub use layout::{FieldSpan, Layout};
pub use limits::{MAX_DEPTH, MAX_LINE};
pub use literal::unquoted;
#[cfg(feature = "files")]
pub use names::is_canonical_name;
#[cfg(feature = "files")]
pub use predictions::{Prediction, PredictionReader};
#[cfg(feature = "files")]
pub use ranks::RankReader;
#[cfg(feature = "files")]
pub use reader::Reader;
#[cfg(feature = "files")]
pub use record::{Batch, Detail, Options, Record, Source};
pub use sizing::size_of;
pub use value::FieldValue;
