//! `sudoku-bulk augment`.

use std::path::PathBuf;
use std::slice;

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_program::args::{
    BoardSize, Column, OutputFile, Quiet, Seed, Threads, choice_parser, parse_augment,
};
use sudoku_program::manifest::value_of;
use sudoku_program::output::Inputs;
use sudoku_program::recorded;
use sudoku_program::report::Answer;
use sudoku_read::{Detail, Options, Reader};
use sudoku_sizes::{Augmentation, Size, SplitBy};
use sudoku_support::count;
use sudoku_support::pipeline::Pipeline;

use crate::augment::Jobs;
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
    #[arg(value_parser = parse_augment, allow_negative_numbers = true)]
    augment: u64,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    size: BoardSize,

    /// For 4×4 and 6×6 boards without a manifest: say `class` if the copies may have any solutions,
    /// those of a test set included
    #[arg(long, value_name = "RULE", value_parser = choice_parser(&[SplitBy::Class], SplitBy::name))]
    split_by: Option<SplitBy>,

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
        let size = recorded::settle(self.size.given(), slice::from_ref(&self.file))?.size;
        let most = Augmentation::last_copy(size).into();
        ensure!(
            self.augment <= most,
            "a {size} board can have {} at most",
            count::of(most, "transform")
        );
        if size.is_small() {
            self.check_sides(size)?;
        }
        let options = Options {
            shape: size.into(),
            column: self.column.column,
            detail: Detail::Source,
            ..Options::default()
        };
        let reader = Reader::open(&self.file, &options)?;
        let name = OutputName::new(self.output.path.as_deref());
        let mut output = self.output.create(&Inputs::new([&self.file]))?;
        let seed = self.seed.or_draw()?;
        let progress = output.progress("row", None, self.quiet.quiet);
        let mut pieces = Pieces::begin(&name, &mut output)?;
        Pipeline::new(self.threads.get()).lookahead(4).run(
            Jobs::new(reader, self.augment as u32, &name, &progress),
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

    /// Small boards have so few solutions that copies get those of any other set.
    fn check_sides(&self, size: Size) -> Result<()> {
        let Some(arguments) = recorded::arguments_of(&self.file) else {
            ensure!(
                self.split_by.is_some(),
                "copies of {size} boards get the solutions of other rows, a test set's included, \
                 and no manifest shows that these are no side of a split; make the copies with \
                 --augment of `sudoku-bulk puzzles` or `grids`, which keeps them on their side, or \
                 give --split-by class if solutions may be shared"
            );
            return Ok(());
        };
        let is_given = |option| value_of(&arguments, option).is_some();
        let is_a_side = ["--split", "--only", "--exclude"].into_iter().any(is_given);
        ensure!(
            !is_a_side || value_of(&arguments, "--split-by") == Some(SplitBy::Class.name()),
            "{} was kept apart from other {size} rows, whose solutions its copies would get; make \
             it again with --augment {}, which keeps the copies on their side",
            self.file.display(),
            self.augment
        );
        Ok(())
    }
}
