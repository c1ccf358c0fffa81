//! Rows as the lines of CSV and JSON Lines, for the program and for JavaScript.
//!
//! This module is internal, and may change in any release.

mod digits;
mod even;
mod table;
mod text;

pub use digits::push_integer;
pub use table::{Field, Table};
pub use text::{Lines, needs_quotes, push_csv, push_messages};
