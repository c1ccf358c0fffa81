//! `sudoku-bulk annotate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sudoku_dataset::Kind;
use sudoku_program::args::{Column, OutputFile, Quiet, Threads};
use sudoku_program::output::Inputs;
use sudoku_program::report::{self, Answer};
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
        let annotation = Annotation {
            file: &self.file,
            column: self.column.column,
            added: &Kind::Puzzles.parse_columns(&self.columns)?,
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
            report::note(format_args!(
                "warning: no single solution in {rows}, first on line {line}"
            ));
        }
        Ok(Answer::fine_if(unsolved.is_none()))
    }
}
