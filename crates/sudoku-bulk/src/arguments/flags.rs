//! The options of every command that makes a dataset.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use sudoku_core::Method;
use sudoku_dataset::{Augment, Borders, Column, Kind, Recipe, SplitBy, Splits};
use sudoku_program::args::{
    BoardSize, LISTED_LAST, Seed, Threads, blank_parser, method_parser, split_by_parser,
};
use sudoku_program::request::RequestArgs;
use sudoku_support::count;

use super::chat::ChatArgs;
use crate::checksum::Hash;
use crate::format::Format;
use crate::spec::{Layout, Shard};

const SPLITS: &str = "Splits and augmentation";
const PARTS: &str = "Large datasets";

/// The commands that make a dataset with a manifest.
#[derive(Clone, Debug, Subcommand)]
#[command(about = None, long_about = None)]
pub(crate) enum Make {
    /// Write distinct solved grids
    #[command(after_help = column_help(Kind::Grids))]
    Grids {
        #[command(flatten)]
        dataset: DatasetArgs,
    },
    /// Write distinct puzzles, each with one solution
    #[command(after_help = column_help(Kind::Puzzles))]
    Puzzles {
        #[command(flatten, next_help_heading = "Puzzles")]
        request: RequestArgs,

        /// Character for a blank [default: .]
        #[arg(long, value_name = "CHAR", value_parser = blank_parser())]
        blank: Option<u8>,

        #[command(flatten, next_help_heading = None)]
        dataset: DatasetArgs,

        #[command(flatten, next_help_heading = "Prompts and completions")]
        chat: ChatArgs,
    },
}

impl Make {
    pub(crate) fn dataset(&self) -> &DatasetArgs {
        let (Self::Grids { dataset } | Self::Puzzles { dataset, .. }) = self;
        dataset
    }

    pub(crate) fn dataset_mut(&mut self) -> &mut DatasetArgs {
        let (Self::Grids { dataset } | Self::Puzzles { dataset, .. }) = self;
        dataset
    }

    pub(crate) fn template_file(&self) -> Option<&Path> {
        match self {
            Self::Grids { .. } => None,
            Self::Puzzles { chat, .. } => chat.template_file.as_deref(),
        }
    }
}

/// Which rows to make, and where to put them.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct DatasetArgs {
    /// Number of rows, such as 250, 500k, 10M, 2G or 1_000_000
    #[arg(short = 'n', long, value_name = "N", required_unless_present = "split")]
    #[arg(value_parser = count::parse, allow_negative_numbers = true)]
    pub(super) rows: Option<u64>,

    #[command(flatten)]
    pub(crate) seed: Seed,

    /// File or, for splits, folder to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub(crate) output: Option<PathBuf>,

    /// csv, txt or jsonl, each also with .gz or .zst; parquet, npy or npz [default: by the
    /// extension of -o, else csv]
    #[arg(long, value_name = "FORMAT")]
    pub(crate) format: Option<Format>,

    /// Columns to write, separated by commas; they are listed below
    #[arg(long, value_name = "NAMES")]
    pub(crate) columns: Option<String>,

    /// Write the columns and files that a well-known loader expects
    #[arg(long)]
    pub(super) layout: Option<Layout>,

    /// Leave out the line of column names in CSV
    #[arg(long)]
    pub(super) no_header: bool,

    #[command(flatten)]
    pub(super) size: BoardSize,

    /// `uniform` draws from all grids; `shuffle` gives only transforms of one grid
    #[arg(long, default_value_t = Method::Uniform, value_parser = method_parser())]
    pub(super) method: Method,

    /// Write one split, such as train, val or test, to a file or standard output. Splits share no
    /// class, which is a grid with all its transforms, whatever their seeds and sizes
    #[arg(long, value_name = "NAME")]
    #[arg(help_heading = SPLITS)]
    pub(super) only: Option<String>,

    /// In place of -n, several splits such as train=900k,val=50k,test=50k, written to the folder of -o
    #[arg(long, value_name = "NAME=N,…")]
    #[arg(help_heading = SPLITS)]
    pub(super) split: Option<Splits>,

    /// Each split's share of the classes, such as train=80,test=20 [default: 90 for train, 8 for val
    /// and 2 for test; at 4×4 and 6×6, 50, 25 and 25]
    #[arg(long, value_name = "NAME=SHARE,…")]
    #[arg(help_heading = SPLITS)]
    pub(super) borders: Option<Borders>,

    /// Make no row that shares a class with a board of this file or dataset; may repeat
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    #[arg(help_heading = SPLITS)]
    pub(crate) exclude: Vec<PathBuf>,

    /// Follow each row with K distinct transforms of it, which -n and --start don't count; or only
    /// the rows of some splits, as in train=9
    #[arg(
        long,
        value_name = "K|NAME=K,…",
        default_value = "0",
        allow_negative_numbers = true
    )]
    #[arg(help_heading = SPLITS)]
    pub(super) augment: Augment,

    /// For 4×4 and 6×6 puzzles, what splits and --exclude keep on one side: each class of puzzles,
    /// each solution, or both [default: both]
    #[arg(long, value_name = "RULE", value_parser = split_by_parser())]
    #[arg(help_heading = SPLITS)]
    pub(super) split_by: Option<SplitBy>,

    /// Write numbered part files of this many rows: NAME-00000.csv, NAME-00001.csv…
    #[arg(long, value_name = "N", value_parser = count::parse, allow_negative_numbers = true)]
    #[arg(help_heading = PARTS)]
    pub(super) rows_per_file: Option<u64>,

    /// Make only the Kth of N shards, which are ranges of the rows; K counts from 1
    #[arg(long, value_name = "K/N")]
    #[arg(help_heading = PARTS)]
    pub(super) shard: Option<Shard>,

    /// Number of the first row
    #[arg(long, value_name = "ROW", default_value_t = 0)]
    #[arg(value_parser = count::parse, allow_negative_numbers = true)]
    #[arg(help_heading = PARTS)]
    pub(super) start: u64,

    /// The hash that the manifest records; blake3 keeps up with a faster disk
    #[arg(long, value_enum, default_value_t)]
    #[arg(help_heading = PARTS)]
    pub(super) hash: Hash,

    #[command(flatten)]
    pub(crate) run: RunArgs,
}

/// The options that never change a dataset's bytes.
#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct RunArgs {
    /// Replace existing files, once the new ones are complete
    #[arg(long)]
    pub(crate) force: bool,

    /// Continue an interrupted run with the same arguments, or start if there is none
    #[arg(long)]
    pub(crate) resume: bool,

    #[command(flatten)]
    pub(crate) threads: Threads,

    /// Show no progress and no summary
    #[arg(short, long, display_order = LISTED_LAST)]
    pub(crate) quiet: bool,
}

fn column_help(kind: Kind) -> String {
    let usual = Column::names(&Recipe::new(kind, 0).columns);
    let widest = kind.columns().iter().map(|column| column.name().len());
    let width = widest.max().unwrap_or(0);
    let line = |column: &Column| format!("\n  {:width$}  {}", column.name(), column.about());
    let lines: String = kind.columns().iter().map(line).collect();
    format!("Columns [default: {usual}]:{lines}")
}
