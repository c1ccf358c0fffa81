//! The options of every command that makes a dataset.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sudoku_core::{Method, Stream};
use sudoku_program::args::{Seed, Threads, method_parser, parse_augment};
use sudoku_program::report::Answer;
use sudoku_support::count;

use super::request::Request;
use super::shard::Shard;
use super::split::Splits;
use super::{Product, Source, run};
use crate::format::Format;
use crate::manifest::Manifest;

/// Which rows to make, and where to put them.
#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
pub struct DatasetArgs {
    /// Number of rows, such as 250, 500k, 10M, 2G or 1_000_000
    #[arg(short = 'n', long, value_name = "N", required_unless_present = "split")]
    #[arg(value_parser = count::parse, allow_negative_numbers = true)]
    pub(super) rows: Option<u64>,

    /// In place of -n, named sets that share no class of grids, written to the folder of -o, such
    /// as train=900k,val=50k,test=50k
    #[arg(long, value_name = "NAME=N,…", conflicts_with = "rows")]
    pub(super) split: Option<Splits>,

    #[command(flatten)]
    pub(super) seed: Seed,

    /// `uniform` draws from all grids; `shuffle` rearranges a single one
    #[arg(long, default_value_t = Method::Uniform, value_parser = method_parser())]
    pub(super) method: Method,

    /// Number of the first row
    #[arg(long, value_name = "ROW", default_value_t = 0)]
    #[arg(value_parser = count::parse, allow_negative_numbers = true)]
    pub(super) start: u64,

    /// Make only the Kth of N contiguous parts of the rows, K counting from 1
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,

    /// Follow each row with K distinct transforms of it, which -n and --start don't count
    #[arg(long, value_name = "K", default_value_t = 0)]
    #[arg(value_parser = parse_augment, allow_negative_numbers = true)]
    pub(super) augment: u64,

    /// Columns to write, separated by commas; they are listed below
    #[arg(long, value_name = "NAMES")]
    pub(super) columns: Option<String>,

    /// Leave out the line of column names in CSV
    #[arg(long)]
    pub(super) no_header: bool,

    /// csv, txt or jsonl, each also with .gz or .zst; parquet, npy or npz [default: by the
    /// extension of -o, else csv]
    #[arg(long, value_name = "FORMAT")]
    pub(crate) format: Option<Format>,

    /// Write numbered part files of this many rows: grids-00000.csv, grids-00001.csv…
    #[arg(long, value_name = "N", value_parser = count::parse, allow_negative_numbers = true)]
    pub(super) rows_per_file: Option<u64>,

    /// File or, for splits, folder to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub(crate) output: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) run: RunArgs,

    /// The manifest that the result is to be compared with.
    #[arg(skip)]
    pub(crate) expected: Option<Manifest>,
}

/// The options that never change a dataset's bytes.
#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct RunArgs {
    /// Replace existing files, once the new ones are complete
    #[arg(long)]
    pub(super) force: bool,

    /// Continue an interrupted run with the same arguments, or start if there is none
    #[arg(long)]
    pub(super) resume: bool,

    #[command(flatten)]
    pub(super) threads: Threads,

    /// Show no progress and no summary
    #[arg(short, long)]
    pub(super) quiet: bool,
}

impl DatasetArgs {
    /// Writes the dataset. `new_source` gets the seeded grids of each split in turn, before
    /// anything is written.
    pub fn write<'a>(
        &self,
        product: Product,
        new_source: impl Fn(Stream) -> Result<Box<dyn Source + 'a>>,
    ) -> Result<Answer> {
        run::run(&Request::new(self, product)?, &new_source)
    }
}
