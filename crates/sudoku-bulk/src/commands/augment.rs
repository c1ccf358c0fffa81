//! `sudoku-bulk augment`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sudoku_program::args::{Seed, Threads, parse_augment};
use sudoku_program::output::Output;
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_read::{Detail, Options, Reader};
use sudoku_support::pipeline::Pipeline;

use crate::augment::{Jobs, OutputName};

/// Follow each row of a file with distinct transforms of it
///
/// The boards of a row are transformed alike, other columns are copied, and a `group` column
/// numbers the original rows. Tables stay tables, JSON becomes JSON Lines, and bare boards become
/// CSV, or stay bare in a .txt file.
#[derive(Args, Debug)]
pub(super) struct Augment {
    /// File to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,

    /// Number of transforms that follow each row
    #[arg(short = 'k', long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = parse_augment, allow_negative_numbers = true)]
    augment: u64,

    #[command(flatten)]
    seed: Seed,

    /// Column or JSON key that holds the boards: a name, or a number from 1 [default: the puzzles]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// File to write, compressed if it ends in .gz or .zst [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace an existing file, once the new one is complete
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    threads: Threads,

    /// Show no progress and no summary
    #[arg(short, long)]
    quiet: bool,
}

impl Augment {
    pub(super) fn run(self) -> Result<Answer> {
        let options = Options {
            column: self.column,
            detail: Detail::Source,
        };
        let reader = Reader::open(&self.file, &options)?;
        let name = OutputName::new(self.output.as_deref());
        let mut output = Output::create(self.output.as_deref(), self.force)?;
        let seed = self.seed.or_draw()?;
        let progress = match output.is_stdout() {
            true => Progress::beside_stdout("row", None, self.quiet),
            false => Progress::new("row", None, self.quiet),
        };
        Pipeline::new(self.threads.get()).lookahead(4).run(
            Jobs::new(reader, self.augment as u32, &name, &progress),
            |job, (bytes, rows): &mut (Vec<u8>, u64)| {
                bytes.clear();
                *rows = job.write(seed, bytes)?;
                name.compress(bytes)
            },
            |(bytes, rows)| {
                progress.advance(*rows);
                Ok(output.write_all(bytes)?)
            },
        )?;
        let place = format!("to {output}");
        output.finish()?;
        progress.summarize("wrote", place);
        Ok(Answer::Fine)
    }
}
