//! From rows and lines to records.

pub(crate) mod alike;
pub(crate) mod fast;
pub(crate) mod lines;
mod list;
pub(crate) mod other_size;
pub(crate) mod queue;
pub(crate) mod row;
pub(crate) mod table;
