//! Where a command's report goes, and in which form.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde::Serialize;
use sudoku_program::args::OutputFile;
use sudoku_program::output::{Inputs, Output, promises_a_format};

use crate::page::{self, Page};

#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
#[command(mut_arg("output", |arg| arg.help("File to write the report to [default: standard output]")))]
#[command(mut_arg("force", |arg| arg.help("Replace an existing report")))]
pub(super) struct ReportOutput {
    /// Report as JSON [implied by -o NAME.json]
    #[arg(long, conflicts_with = "html")]
    json: bool,

    /// Report as one self-contained web page [implied by -o NAME.html]
    #[arg(long)]
    html: bool,

    #[command(flatten)]
    pub(super) file: OutputFile,
}

impl ReportOutput {
    /// Starts the report, unless its name promises a form that reports don't have.
    pub(super) fn create(&self, inputs: &Inputs) -> Result<Output> {
        if let Some(path) = self.file.path.as_deref() {
            inputs.check(path)?;
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let has_form = self.json || self.html || is_page(path) || has_extension(path, "json");
            ensure!(
                has_form || !promises_a_format(&extension),
                "a report can't be written as .{extension}: name the output .txt, .json or .html"
            );
        }
        self.file.create(inputs)
    }

    pub(super) fn write<Report: Serialize>(
        &self,
        mut output: Output,
        report: &Report,
        view: impl Fn(&Report) -> Page,
    ) -> Result<()> {
        let path = self.file.path.as_deref();
        let text = if self.html || !self.json && path.is_some_and(is_page) {
            page::html(&view(report))
        } else if self.json || path.is_some_and(|path| has_extension(path, "json")) {
            serde_json::to_string_pretty(report)? + "\n"
        } else {
            page::text(&view(report))
        };
        match output.write_all(text.as_bytes()) {
            // The verdict stands even if nobody reads the whole report.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.map_err(Into::into).and_then(|()| output.finish()),
        }
    }
}

/// In `--html report.html`, the page's name is taken for an input.
pub(super) fn refuse_page_among(inputs: &[PathBuf]) -> Result<()> {
    if let Some(page) = inputs.iter().find(|path| is_page(path) && !path.exists()) {
        bail!(
            "there is no file {0}; to write the report there, use -o {0}",
            page.display()
        );
    }
    Ok(())
}

fn is_page(path: &Path) -> bool {
    has_extension(path, "html") || has_extension(path, "htm")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}
