//! `sudoku-bulk audit`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use sudoku_program::args::Threads;
use sudoku_program::output::Output;
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;

use crate::audit::{self, Settings};

/// Check any dataset for wrong rows, repeats, leaks between files and bias
///
/// The exit status is 1 if a row is wrong or repeated, or if two files share a class of grids.
#[derive(Args, Debug)]
pub(super) struct Audit {
    /// Files to check, or a dataset's folder or manifest; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// Column or JSON key that holds the boards: a name, or a number from 1 [default: the puzzles]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// Also rate every puzzle, which takes far longer, and show the ratings
    #[arg(long)]
    ratings: bool,

    /// Report as JSON [implied by -o NAME.json]
    #[arg(long, conflicts_with = "html")]
    json: bool,

    /// Report as one self-contained web page [implied by -o NAME.html]
    #[arg(long)]
    html: bool,

    /// File to write the report to [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace an existing report
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    threads: Threads,

    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

impl Audit {
    pub(super) fn run(self) -> Result<Answer> {
        if let Some(page) = self
            .files
            .iter()
            .find(|path| is_page(path) && !path.exists())
        {
            bail!(
                "there is no file {0}; to write the report there, use -o {0}",
                page.display()
            );
        }
        let inputs = audit::inputs(&self.files)?;
        let path = self.output.as_deref();
        let mut output = Output::create(path, self.force)?;
        let settings = Settings {
            column: self.column,
            ratings: self.ratings,
            threads: self.threads.get(),
        };
        let report = audit::audit(&inputs, &settings, &Progress::new("row", None, self.quiet))?;

        let is_json = |path: &Path| has_extension(path, "json");
        let text = if self.html || !self.json && path.is_some_and(is_page) {
            audit::html(&report)?
        } else if self.json || path.is_some_and(is_json) {
            serde_json::to_string_pretty(&report)? + "\n"
        } else {
            audit::text(&report)?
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
