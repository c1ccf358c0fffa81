//! `sudoku-bulk annotate`.

use std::path::PathBuf;
use std::slice;

use anyhow::Result;
use clap::Args;
use sudoku_dataset::Kind;
use sudoku_program::args::{BoardSize, Column, OutputFile, Quiet, Threads};
use sudoku_program::output::Inputs;
use sudoku_program::report::{self, Answer};
use sudoku_read::inputs::{alone, settle};
use sudoku_sizes::Rules;
use sudoku_support::count;

use crate::annotate::Annotation;
use crate::rewrite::OutputName;

/// Add columns to any dataset, and keep its own
///
/// A puzzle without a single solution gets empty values where they need one, and makes the exit
/// status 1.
#[derive(Args, Debug)]
#[command(mut_arg("output", |arg| arg.help("File to write: .csv, .tsv or .jsonl, each also with .gz or .zst, or .parquet [default: standard output]")))]
pub(super) struct Annotate {
    /// File to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,

    /// Columns to add, such as solution,rating,class; `sudoku-bulk puzzles --help` lists them
    #[arg(long, value_name = "NAMES")]
    columns: String,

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

impl Annotate {
    pub(super) fn run(self) -> Result<Answer> {
        let size = settle(self.size.given(), &alone(slice::from_ref(&self.file)))?.size;
        let added = &Kind::Puzzles.parse_columns(&self.columns)?;
        anyhow::ensure!(
            !added.contains(&sudoku_dataset::Column::FAMILY),
            "a puzzle doesn't show which search made it, so it can't be given a family"
        );
        let rules = Rules::new(size);
        added.iter().try_for_each(|each| each.check(&rules))?;
        let annotation = Annotation {
            size,
            file: &self.file,
            column: self.column.column,
            added,
            output: &OutputName::new(self.output.path.as_deref()),
            threads: self.threads.get(),
        };
        let mut output = self.output.create(&Inputs::new([&self.file]))?;
        let progress = output.progress("row", None, self.quiet.quiet);
        let unsolved = annotation.write(&mut output, &progress)?;
        let place = format!("to {output}");
        output.finish()?;
        progress.summarize("wrote", place);
        if let Some((rows, line)) = unsolved {
            let rows = count::of(rows, "row");
            let or_limit = match rules.may_give_up() {
                true => " within the limit of work",
                false => "",
            };
            report::note(format_args!(
                "warning: no single solution{or_limit} in {rows}, first on line {line}"
            ));
        }
        Ok(Answer::fine_if(unsolved.is_none()))
    }
}
