//! Options that mean the same in every command. Add them with `#[command(flatten)]`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_core::{Augmentation, Method};
use sudoku_sizes::{Size, SplitBy};

use sudoku_support::count;

use crate::output::{Inputs, Output};
use crate::report;

/// More threads than this is a slip of the keyboard, and would only exhaust memory.
const MAX_THREADS: usize = 1024;

/// Where the help lists options that change no result: after all others but `--help`.
pub const LISTED_LAST: usize = 900;

/// The `--threads` option.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Threads {
    /// Number of worker threads; the output doesn't depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    #[arg(display_order = LISTED_LAST)]
    threads: Option<usize>,
}

impl Threads {
    /// How many workers to run.
    pub fn get(self) -> usize {
        self.threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

/// Parses the N of `--threads`.
pub fn parse_threads(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|threads| (1..=MAX_THREADS).contains(threads))
        .ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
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
    /// Size of the boards: 4 for 4×4, or 6, 9, 12 or 16. Digits above 9 are A to G [default: 9]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
}

impl BoardSize {
    /// The size, if the user gave one.
    pub fn given(self) -> Option<Size> {
        self.size
    }

    /// The given size, or else 9×9.
    pub fn get(self) -> Size {
        self.size.unwrap_or_default()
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
    /// The same seed always gives the same output [default: drawn, and reported on stderr]
    #[arg(long, value_name = "SEED", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Seed {
    /// The seed, if the user gave one.
    pub fn given(self) -> Option<u64> {
        self.seed
    }

    /// The given seed, or else a fresh one, which is reported even in a quiet run because the
    /// output can't be made again without it.
    pub fn or_draw(self) -> Result<u64> {
        if let Some(seed) = self.seed {
            return Ok(seed);
        }
        let seed = getrandom::u64()
            .map_err(|error| anyhow!("can't draw a seed ({error}); give one with --seed"))?;
        report::note(format_args!("seed: {seed}"));
        Ok(seed)
    }
}

fn parse_seed(text: &str) -> Result<u64, String> {
    text.replace('_', "")
        .parse()
        .map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

/// Parses the K of `--augment`.
pub fn parse_augment(text: &str) -> Result<u64, String> {
    let (copies, most) = (count::parse(text)?, Augmentation::LAST_COPY.into());
    if copies > most {
        return Err(format!(
            "a row can have {} at most",
            count::of(most, "transform")
        ));
    }
    Ok(copies)
}

/// Parses the name of one of `all`, and lists the names in the help.
pub fn choice_parser<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&each| name(each))).try_map(move |given| {
        let found = all
            .iter()
            .find(|&&each| name(each).eq_ignore_ascii_case(&given));
        found.copied().ok_or("it is none of the choices")
    })
}

/// Parses `--method`.
pub fn method_parser() -> impl TypedValueParser<Value = Method> {
    choice_parser(Method::ALL, Method::name)
}

/// Parses `--split-by`.
pub fn split_by_parser() -> impl TypedValueParser<Value = SplitBy> {
    choice_parser(SplitBy::ALL, SplitBy::name)
}

/// Parses `--blank`, and lists the marks in the help.
pub fn blank_parser() -> impl TypedValueParser<Value = u8> {
    PossibleValuesParser::new([".", "0", "_", "*", "-", "x"]).map(|mark| mark.as_bytes()[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thread_counts_have_limits() {
        assert_eq!(parse_threads("3"), Ok(3));
        for text in ["0", "-1", "1025", "many"] {
            assert!(parse_threads(text).is_err(), "{text}");
        }
    }

    #[test]
    fn any_u64_is_a_seed() {
        assert_eq!(parse_seed("18446744073709551615"), Ok(u64::MAX));
        assert!(parse_seed("18446744073709551616").is_err());
        assert!(parse_seed("-1").is_err());
    }
}
