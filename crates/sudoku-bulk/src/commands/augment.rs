//! `sudoku-bulk augment`.

use std::path::PathBuf;
use std::slice;

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_program::args::{BoardSize, Column, OutputFile, Quiet, Seed, Threads};
use sudoku_program::output::Inputs;
use sudoku_program::report::Answer;
use sudoku_read::inputs::{alone, settle};
use sudoku_read::{Detail, Options, Reader};
use sudoku_sizes::{Augmentation, Rules};
use sudoku_support::count;
use sudoku_support::pipeline::Pipeline;

use crate::augment::{Jobs, sides};
use crate::rewrite::{OutputName, Piece, Pieces};

/// Follow each row of a file with distinct transforms of it
///
/// A transform rearranges a board's rows, columns and digits, and keeps it valid. The boards of a
/// row are transformed alike, our columns such as `trace` are worked out anew, others are copied,
/// and a `group` column numbers the original rows. Tables stay tables, JSON becomes JSON Lines, and bare boards become CSV, or stay bare in a
/// .txt file.
#[derive(Args, Debug)]
#[command(mut_arg("output", |arg| arg.help("File to write, compressed if it ends in .gz or .zst [default: standard output]")))]
#[command(mut_arg("quiet", |arg| arg.help("Show no progress and no summary")))]
pub(super) struct Augment {
    /// File to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,

    /// Number of transforms that follow each row
    #[arg(short = 'k', long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = count::parse, allow_negative_numbers = true)]
    augment: u64,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    size: BoardSize,

    #[command(flatten)]
    column: Column,

    #[command(flatten)]
    output: OutputFile,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl Augment {
    pub(super) fn run(self) -> Result<Answer> {
        let size = settle(self.size.given(), &alone(slice::from_ref(&self.file)))?.size;
        let most = Augmentation::last_copy(size).into();
        ensure!(
            self.augment <= most,
            "a {size} board can have {} at most",
            count::of(most, "transform")
        );
        let options = Options {
            size,
            column: self.column.column,
            detail: Detail::Source,
            ..Options::default()
        };
        let (mut reader, mut ahead, rules) = (
            Reader::open(&self.file, &options)?,
            Vec::new(),
            Rules::new(size),
        );
        if rules.has_few_grids() {
            ahead.extend(reader.by_ref().take(sides::SAMPLE));
            sides::check(&self.file, &rules, &ahead)?;
        }
        let name = OutputName::new(self.output.path.as_deref());
        let mut output = self.output.create(&Inputs::new([&self.file]))?;
        let seed = self.seed.or_draw()?;
        let progress = output.progress("row", None, self.quiet.quiet);
        let mut pieces = Pieces::begin(&name, &mut output)?;
        Pipeline::new(self.threads.get()).lookahead(4).run(
            Jobs::new(ahead, reader, size, self.augment as u32, &name, &progress),
            |job, (piece, rows): &mut (Piece, u64)| {
                piece.bytes.clear();
                *rows = job.write(seed, &mut piece.bytes)?;
                Ok(piece.pack(&name)?)
            },
            |(piece, rows)| {
                progress.advance(*rows);
                anyhow::Ok(pieces.add(piece, &mut output)?)
            },
        )?;
        pieces.finish(&mut output)?;
        let place = format!("to {output}");
        output.finish()?;
        progress.summarize("wrote", place);
        Ok(Answer::Fine)
    }
}
