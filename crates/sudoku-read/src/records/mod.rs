//! From rows and lines to records.

mod block;
pub(crate) mod fast;
pub(crate) mod lines;
mod list;
pub(crate) mod needed;
pub(crate) mod other_size;
pub(crate) mod queue;
pub(crate) mod table;
mod table_row;
