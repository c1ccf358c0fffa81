//! `sudoku-bulk audit`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use sudoku_judge::audit::Settings;
use sudoku_program::args::{Column, OutputFile, Quiet, Threads};
use sudoku_program::output::Inputs;
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_read::{Detail, Options};

use crate::inputs::{files_behind, inputs};
use crate::{audit, page};

/// Check any dataset for wrong rows, repeats, leaks between files and bias
///
/// The exit status is 1 if a row is wrong or repeated, or if two files share a class of grids.
#[derive(Args, Debug)]
#[command(mut_arg("output", |arg| arg.help("File to write the report to [default: standard output]")))]
#[command(mut_arg("force", |arg| arg.help("Replace an existing report")))]
pub(super) struct Audit {
    /// Files to check, or a dataset's folder or manifest; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    column: Column,

    /// Also rate every puzzle, which takes far longer, and show the ratings
    #[arg(long)]
    ratings: bool,

    /// Take no notice of a column named group, which otherwise marks a row's transforms
    #[arg(long)]
    ignore_groups: bool,

    /// Report as JSON [implied by -o NAME.json]
    #[arg(long, conflicts_with = "html")]
    json: bool,

    /// Report as one self-contained web page [implied by -o NAME.html]
    #[arg(long)]
    html: bool,

    #[command(flatten)]
    output: OutputFile,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl Audit {
    pub(super) fn run(self) -> Result<Answer> {
        let is_missing_page = |path: &&PathBuf| is_page(path) && !path.exists();
        if let Some(page) = self.files.iter().find(is_missing_page) {
            bail!(
                "there is no file {0}; to write the report there, use -o {0}",
                page.display()
            );
        }
        let inputs = inputs(&self.files)?;
        let path = self.output.path.as_deref();
        let mut output = self
            .output
            .create(&Inputs::new(files_behind(&self.files)?))?;
        let options = Options {
            column: self.column.column,
            detail: Detail::Solution,
            ..Options::default()
        };
        let settings = Settings {
            ratings: self.ratings,
            threads: self.threads.get(),
        };
        let inputs = inputs
            .into_iter()
            .map(|file| file.open(&options, self.ignore_groups));
        let progress = Progress::new("row", None, self.quiet.quiet);
        let report = sudoku_judge::audit::audit(inputs, &settings, move |rows| {
            progress.advance(rows);
            Ok(())
        })?;

        let is_json = |path: &Path| has_extension(path, "json");
        let text = if self.html || !self.json && path.is_some_and(is_page) {
            page::html(&audit::page(&report))?
        } else if self.json || path.is_some_and(is_json) {
            serde_json::to_string_pretty(&report)? + "\n"
        } else {
            page::text(&audit::page(&report))?
        };
        // The verdict stands even if nobody reads the whole report.
        match output.write_all(text.as_bytes()) {
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => {}
            written => written.map_err(Into::into).and_then(|()| output.finish())?,
        }
        Ok(Answer::fine_if(report.passed))
    }
}

fn is_page(path: &Path) -> bool {
    has_extension(path, "html") || has_extension(path, "htm")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}
