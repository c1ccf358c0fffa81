//! From columns to bytes. `docs/formats.md` describes the results.

pub(crate) mod card;
mod compress;
mod encoder;
pub(crate) mod hrm;
mod name;
mod npy;
mod npz;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(feature = "parquet")]
pub(crate) mod row_groups;
#[cfg(test)]
mod tests;
mod text;
mod zip;

pub(crate) use compress::Compression;
pub(crate) use encoder::{Block, Container, Encoder, Scratch, Unpacked};
pub(crate) use hrm::Hrm;
pub(crate) use name::{Ending, Format};
pub(crate) use sudoku_dataset::lines::{
    Field, Table, needs_quotes, push_csv, push_integer, push_messages,
};
