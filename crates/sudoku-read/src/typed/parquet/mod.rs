//! Parquet files.

pub(super) mod open;
mod pages;
mod values;
