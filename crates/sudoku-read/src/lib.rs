//! The one reader of boards. `docs/input.md` says what it accepts.
//!
//! This crate is internal, and may change in any release.
//!
//! ```text
//!                                        ┌─ fast    lines shaped like the one before
//! file ─► unpack, decode ─► input ─► ────┼─ json    values that start with [ or {
//!                           (a buffer)   └─ text ─┬─ table   one record a line
//!                                                 └─ block   a row a line
//! arrays, Parquet ─► typed (a row at a time, with no text to cut up)
//! ```
//!
//! No parser reads on its own: each takes what is buffered and keeps its place. So the reader can
//! hand over every finished board before it waits for more input.

mod alphabet;
mod answer;
mod array_form;
mod bare;
mod block;
mod board;
mod causes;
mod cells;
mod chat;
pub mod checksum;
mod columns;
mod error;
mod fast;
mod fields;
mod find;
mod foreign;
pub mod hrm;
mod input;
pub mod inputs;
mod json;
mod layout;
mod limits;
mod line;
pub mod manifest;
mod named_rows;
mod nesting;
mod one_hot;
mod other_size;
mod predictions;
mod prose;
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
mod text;
mod typed;
mod value;
mod workbook;

pub use answer::{answer_in, answer_to};
pub use array_form::ArrayForm;
pub use board::Cells;
pub use columns::is_canonical_name;
pub use error::ReadError;
pub use find::boards::{FoundBoard, find_boards};
pub use layout::{FieldSpan, Layout};
pub use limits::{MAX_DEPTH, MAX_LINE};
pub use predictions::reader::{Prediction, PredictionReader};
pub use ranks::RankReader;
pub use reader::Reader;
pub use record::{Batch, Detail, Options, Record, Source};
pub use typed::open::files_in;
pub use value::FieldValue;
