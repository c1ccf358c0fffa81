//! The one reader of boards. `docs/input.md` says what it accepts.
//!
//! This crate is internal, and may change in any release.
//!
//! ```text
//!                     ┌─ lines ──────────► a list or blocks ─┐
//! file ─► decode ─► ──┼─ rows of a table ─┐                  ├─► records
//!                     ├─ JSON ────────────┼─► layout ────────┘
//!                     └─ arrays, Parquet ─┘   or predictions, or ranks
//! ```
//!
//! Lines that are laid out like the one before skip all this, by the path in `fast`.
//!
//! No parser reads on its own: each takes what is buffered and keeps its place. So the reader can
//! hand over every finished board before it waits for more input.

mod alphabet;
mod answer;
mod answer_column;
mod array_form;
mod bare;
mod block;
mod board;
mod causes;
mod cell_names;
mod cells;
mod chat;
pub mod checksum;
mod columns;
mod decode;
mod error;
mod fast;
mod fields;
mod find;
mod foreign;
pub mod hrm;
mod input;
pub mod inputs;
mod layout;
mod limits;
mod line;
mod lines;
mod list;
pub mod manifest;
mod needed;
mod one_hot;
mod other_size;
mod predictions;
mod prose;
mod queue;
mod ranks;
mod reader;
mod record;
mod rivals;
mod samples;
mod survey;
mod table;
mod table_row;
#[cfg(test)]
mod tests;
mod typed;
mod value;
mod workbook;

pub use answer::{answer_in, answer_to};
pub use array_form::ArrayForm;
pub use board::Cells;
pub use columns::is_canonical_name;
pub use decode::json::unquoted;
pub use error::ReadError;
pub use find::boards::{FoundBoard, find_boards};
pub use layout::{FieldSpan, Layout};
pub use limits::{MAX_DEPTH, MAX_LINE};
pub use predictions::{Prediction, PredictionReader};
pub use ranks::RankReader;
pub use reader::Reader;
pub use record::{Batch, Detail, Options, Record, Source};
pub use typed::open::files_in;
pub use value::FieldValue;
