//! Parquet, NumPy files and HRM folders. Their rows have no delimiters, comments or gaps, so each
//! is a record or an error. Their columns are chosen as a text table's are.

mod array;
pub(super) mod arrays;
mod elements;
mod fortran;
#[cfg(feature = "parquet")]
pub(super) mod parquet;
pub(crate) mod rows;
