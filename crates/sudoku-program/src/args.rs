//! Options that mean the same in every command. Add them with `#[command(flatten)]`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_dataset::options::{SEED, SIZE, parse_seed, pick};
use sudoku_sizes::{Size, SplitBy};
use sudoku_support::threads;

use crate::output::{Inputs, Output};
use crate::report;

/// Where the help lists options that change no result: after all others but `--help`.
pub const LISTED_LAST: usize = 900;

/// The `--threads` option.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Threads {
    /// Number of worker threads; the output doesn't depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads::parse, allow_negative_numbers = true)]
    #[arg(display_order = LISTED_LAST)]
    threads: Option<usize>,
}

impl Threads {
    /// How many workers to run.
    pub fn get(self) -> usize {
        self.threads.unwrap_or_else(threads::all)
    }
}

/// The `--quiet` option.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Quiet {
    /// Show no progress
    #[arg(short, long, display_order = LISTED_LAST)]
    pub quiet: bool,
}

/// The `--column` option.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Column {
    /// Column or JSON key that holds the boards: a name, or a number from 1 [default: the puzzles]
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
}

/// The `--size` option.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct BoardSize {
    #[arg(long, value_name = SIZE.value, help = SIZE.help, allow_negative_numbers = true)]
    size: Option<Size>,
}

impl BoardSize {
    /// The size, if the user gave one.
    pub fn given(self) -> Option<Size> {
        self.size
    }
}

/// The `--output` and `--force` options of a command that writes one file.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct OutputFile {
    /// File to write [default: standard output]
    #[arg(id = "output", short, long, value_name = "FILE")]
    pub path: Option<PathBuf>,

    /// Replace an existing file, once the new one is complete
    #[arg(long)]
    pub force: bool,
}

impl OutputFile {
    /// Starts the file, or takes standard output, unless it is one of the command's `inputs`.
    pub fn create(&self, inputs: &Inputs) -> Result<Output> {
        Output::create(self.path.as_deref(), self.force, inputs)
    }
}

/// The `--seed` option.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Seed {
    #[arg(long, value_name = SEED.value, help = SEED.help, value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Seed {
    /// The seed, if the user gave one.
    pub fn given(self) -> Option<u64> {
        self.seed
    }

    /// The given seed, or else a [fresh](draw_seed) one.
    pub fn or_draw(self) -> Result<u64> {
        self.seed.map_or_else(draw_seed, Ok)
    }
}

/// A fresh seed. It is reported even in a quiet run, because the output can't be made again
/// without it.
pub fn draw_seed() -> Result<u64> {
    let seed = getrandom::u64()
        .map_err(|error| anyhow!("can't draw a seed ({error}); give one with --seed"))?;
    report::note(format_args!("seed: {seed}"));
    Ok(seed)
}

/// Parses the name of one of `all`, and lists the names in the help.
pub fn choice_parser<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(all.iter().map(|&each| name(each)));
    names.try_map(move |given| pick(&given, all, name))
}

/// Parses `--split-by`.
pub fn split_by_parser() -> impl TypedValueParser<Value = SplitBy> {
    choice_parser(SplitBy::ALL, SplitBy::name)
}
