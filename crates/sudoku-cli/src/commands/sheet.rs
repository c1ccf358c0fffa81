//! `sudoku sheet`.

use anyhow::{Context, Result, anyhow};
use clap::Args;
use sudoku_program::args::OutputFile;
use sudoku_program::report::Answer;

use crate::input::{Input, show_size};
use crate::sheet::{self, Entry, Markup, Printer, SheetArgs};

/// Draw puzzles that you already have for a printer, as a handout or a book
///
/// Each must have exactly one solution under its rules. `sudoku puzzle -o sheet.html` draws new ones.
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
pub struct Sheet {
    #[command(flatten)]
    output: OutputFile,

    /// What to write [default: by -o's extension, or html]
    #[arg(long)]
    format: Option<Markup>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    sheet: SheetArgs,
}

impl Sheet {
    pub fn run(self) -> Result<Answer> {
        let markup = match (self.format, &self.output.path) {
            (Some(markup), _) => markup,
            (None, None) => Markup::Html,
            (None, Some(path)) => Markup::of_path(path)?
                .with_context(|| format!("{path:?} doesn't end in .html or .svg; give --format"))?,
        };
        let printer = Printer::open(&self.sheet, markup, &self.output, self.input.files.paths())?;
        let mut entries = Vec::new();
        for job in self.input.jobs_of(|| 1) {
            let job = job?;
            sheet::check_size(job.first + 1)?;
            let question = job.question(0);
            let (puzzle, clash) = (question.board(), question.board().clash());
            let fault = |error| anyhow!(question.about(clash.unwrap_or(format!("{error}"))));
            let solution = puzzle.solve().map_err(fault)?;
            entries.push(Entry {
                row: job.first,
                rules: puzzle.rules().clone(),
                puzzle: puzzle.to_board(),
                solution,
            });
        }
        printer.print(entries, "")?;
        Ok(Answer::Fine)
    }
}
