//! `sudoku-bulk annotate`.

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_dataset::{Column, Kind};
use sudoku_program::report::{self, Answer};
use sudoku_sizes::Rules;
use sudoku_support::count;

use crate::annotate::Annotation;
use crate::rewrite::Files;

/// Add columns to any dataset, and keep its own
///
/// A puzzle without a single solution gets empty values where they need one, and makes the exit
/// status 1.
#[derive(Args, Debug)]
#[command(mut_arg("output", |arg| arg.help("File to write: .csv, .tsv or .jsonl, each also with .gz or .zst, or .parquet [default: standard output]")))]
pub(super) struct Annotate {
    /// Columns to add, such as solution,rating,class; `sudoku-bulk puzzles --help` lists them
    #[arg(long, value_name = "NAMES")]
    columns: String,

    #[command(flatten)]
    files: Files,
}

impl Annotate {
    pub(super) fn run(self) -> Result<Answer> {
        let (size, ending) = (self.files.size()?, self.files.ending());
        let rules = Rules::new(size);
        let columns = Kind::Puzzles.parse_columns(&self.columns)?;
        ensure!(
            !columns.contains(&Column::FAMILY),
            "a puzzle doesn't show which search made it, so it can't be given a family"
        );
        columns.iter().try_for_each(|each| each.check(&rules))?;
        let (mut sink, progress) = self.files.create()?;
        let annotation = Annotation {
            files: &self.files,
            size,
            columns: &columns,
            progress: &progress,
        };
        let unsolved = match (ending.extension.as_str(), ending.compression) {
            #[cfg(feature = "parquet")]
            ("parquet", None) => crate::annotate::parquet::write(&annotation, &mut sink.output)?,
            #[cfg(not(feature = "parquet"))]
            ("parquet", None) => {
                anyhow::bail!("this program was built without the parquet feature")
            }
            _ => annotation.write_lines(&mut sink)?,
        };
        sink.finish(progress)?;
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
