//! Where a command's report goes, and in which form.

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
        (self.file.path.iter()).try_for_each(|path| inputs.check(path))?;
        let form = self.form();
        ensure!(
            matches!(&*form, "json" | "html" | "htm") || !promises_a_format(&form),
            "a report can't be written as .{form}: name the output .txt, .json or .html"
        );
        self.file.create(inputs)
    }

    pub(super) fn write<Report: Serialize>(
        &self,
        output: Output,
        report: &Report,
        view: impl Fn(&Report) -> Page,
    ) -> Result<()> {
        output.finish_with_verdict(&match &*self.form() {
            "html" | "htm" => page::html(&view(report)),
            "json" => serde_json::to_string_pretty(report)? + "\n",
            _ => page::text(&view(report)),
        })
    }

    /// The extension that the flags stand for, or else the output's.
    fn form(&self) -> String {
        match &self.file.path {
            _ if self.html => "html".to_owned(),
            _ if self.json => "json".to_owned(),
            path => path.as_deref().map(extension).unwrap_or_default(),
        }
    }
}

/// In `--html report.html`, the page's name is taken for an input.
pub(super) fn refuse_page_among(inputs: &[PathBuf]) -> Result<()> {
    let is_page = |path: &Path| matches!(&*extension(path), "html" | "htm");
    if let Some(page) = inputs.iter().find(|path| is_page(path) && !path.exists()) {
        bail!(
            "there is no file {0}; to write the report there, use -o {0}",
            page.display()
        );
    }
    Ok(())
}

fn extension(path: &Path) -> String {
    (path.extension().unwrap_or_default().to_string_lossy()).to_ascii_lowercase()
}
