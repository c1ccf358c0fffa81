//! `sudoku-bulk audit`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sudoku_judge::audit::Settings;
use sudoku_program::args::{BoardSize, Column, Quiet, Threads, split_by_parser};
use sudoku_program::output::Inputs;
use sudoku_program::progress::Progress;
use sudoku_program::report::{Answer, note};
use sudoku_read::inputs::{files_behind, inputs_on_sides, settle};
use sudoku_sizes::SplitBy;

use super::report_output::{ReportOutput, refuse_page_among};
use crate::audit;

/// Check any dataset for wrong rows, repeats, leaks between files and bias
///
/// A class is a grid with all its transforms, and a leak is a class or a family that two files
/// share, unless they are on one side. The report starts with the verdict and what to do about it.
/// The exit status is 1 for a wrong row, a repeat or a leak.
#[derive(Args, Debug)]
pub(super) struct Audit {
    /// Files to check, folders, manifests, or SIDE=FILE,…; - is standard input
    ///
    /// Files that belong together can be named as one side, as in train=a.csv,b.csv test=c.csv.
    /// They are then no leaks of each other.
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    report: ReportOutput,

    /// Also rate every puzzle, which takes far longer, and show the ratings
    #[arg(long)]
    ratings: bool,

    #[command(flatten)]
    column: Column,

    #[command(flatten)]
    size: BoardSize,

    /// What sides of 4×4 or 6×6 puzzles must not share [default: both, unless all were made with
    /// another --split-by]
    #[arg(long, value_name = "RULE", value_parser = split_by_parser())]
    split_by: Option<SplitBy>,

    /// Take no notice of the columns group and family, which mark a row's transforms and relatives
    #[arg(long)]
    ignore_groups: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl Audit {
    pub(super) fn run(self) -> Result<Answer> {
        let arguments = audit::with_sides(&self.files)?;
        let paths = Vec::from_iter(arguments.iter().map(|argument| argument.path.clone()));
        refuse_page_among(&paths)?;
        let inputs = inputs_on_sides(&arguments, note)?;
        let output = self.report.create(&Inputs::new(files_behind(&paths)?))?;
        let recorded = settle(self.size.given(), &inputs)?;
        let settings = Settings {
            size: recorded.size,
            split_by: recorded.split_by(self.split_by),
            ratings: self.ratings,
            ignore_groups: self.ignore_groups,
            threads: self.threads.get(),
        };
        let options = settings.reading(self.column.column);
        let inputs = inputs.into_iter().map(|file| file.open(&options));
        let progress = Progress::new("row", None, self.quiet.quiet);
        let report = sudoku_judge::audit::audit(inputs, &settings, move |rows| {
            progress.advance(rows);
            Ok(())
        })?;

        self.report.write(output, &report, audit::page)?;
        Ok(Answer::fine_if(report.passed))
    }
}
