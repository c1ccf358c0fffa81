//! `sudoku-bulk augment`.

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_program::args::Seed;
use sudoku_program::report::Answer;
use sudoku_sizes::Augmentation;
use sudoku_support::count;

use crate::augment::augment;
use crate::rewrite::Files;

/// Follow each row of a file with distinct transforms of it
///
/// A transform rearranges a board's rows, columns and digits, and keeps it valid. The boards of a
/// row are transformed alike, our columns such as `trace` are worked out anew, others are copied,
/// and a `group` column numbers the original rows. Tables stay tables, JSON becomes JSON Lines, and
/// bare boards become CSV, or stay bare in a .txt file. A variant gets only the transforms that keep
/// its rules, and its f-puzzles' JSON and links are written anew.
#[derive(Args, Debug)]
#[command(mut_arg("output", |arg| arg.help("File to write, compressed if it ends in .gz or .zst [default: standard output]")))]
#[command(mut_arg("quiet", |arg| arg.help("Show no progress and no summary")))]
pub(super) struct Augment {
    /// Number of transforms that follow each row
    #[arg(short = 'k', long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = count::parse, allow_negative_numbers = true)]
    augment: u64,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    files: Files,
}

impl Augment {
    pub(super) fn run(self) -> Result<Answer> {
        let size = self.files.size()?;
        let most = Augmentation::last_copy(size).into();
        ensure!(
            self.augment <= most,
            "a {size} board can have {} at most",
            count::of(most, "transform")
        );
        augment(&self.files, size, self.augment as u32, self.seed)?;
        Ok(Answer::Fine)
    }
}
