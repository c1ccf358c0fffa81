//! `sudoku-bulk verify`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use sudoku_program::args::{LISTED_LAST, Threads};
use sudoku_program::output::{Inputs, locate_manifest};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_read::checksum::Checksum;
use sudoku_read::manifest::{Entry, Manifest};
use sudoku_support::count;
use sudoku_support::pipeline::Pipeline;

/// Progress is shown after each such step through a file.
const STEP_BYTES: u64 = 16 << 20;

/// Check a dataset's files against its manifest
///
/// The manifest is written beside a dataset, and records its command and the hash of each file.
/// A line is printed for each file. The exit status is 1 if any is missing or differs.
#[derive(Args, Debug)]
pub(super) struct Verify {
    /// A manifest, or the dataset's file or folder
    #[arg(value_name = "MANIFEST", required = true)]
    manifests: Vec<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    /// Print only the files that fail, and no progress
    #[arg(short, long, display_order = LISTED_LAST)]
    quiet: bool,
}

#[derive(Default)]
struct Finding {
    path: PathBuf,
    fault: Option<String>,
}

impl Verify {
    pub(super) fn run(self) -> Result<Answer> {
        let mut files = Vec::new();
        let manifests = Vec::from_iter(self.manifests.iter().map(|given| locate_manifest(given)));
        for path in &manifests {
            let entries = Manifest::read(path)?.files.into_iter();
            files.extend(entries.map(|entry| (path.with_file_name(&entry.path), entry)));
        }
        Inputs::new(files.iter().map(|(path, _)| path).chain(&manifests)).check_stdout()?;
        let total = files.iter().fold(0, |total: u64, (_, entry)| {
            total.saturating_add(entry.bytes)
        });
        let progress = Progress::new("byte", Some(total), self.quiet);
        let mut findings = Vec::new();
        Pipeline::new(self.threads.get().min(files.len())).run(
            files.into_iter().map(Ok),
            |(path, entry), finding: &mut Finding| {
                let fault = fault(&path, &entry, &progress);
                finding.fault = fault.with_context(|| format!("can't read {}", path.display()))?;
                finding.path = path;
                Ok(())
            },
            |finding| {
                findings.push(std::mem::take(finding));
                Ok(())
            },
        )?;
        drop(progress);

        let answer = Answer::fine_if(findings.iter().all(|finding| finding.fault.is_none()));
        match self.print(&findings) {
            // A reader that leaves early mustn't turn a damaged dataset into a success.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(error).context("can't write to standard output")
            }
            _ => Ok(answer),
        }
    }

    fn print(&self, findings: &[Finding]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        for Finding { path, fault } in findings {
            let name = path.to_string_lossy().replace(char::is_control, "?");
            match fault {
                Some(fault) => writeln!(out, "{name}: {fault}")?,
                None if self.quiet => {}
                None => writeln!(out, "{name}: ok")?,
            }
        }
        Ok(())
    }
}

/// How the file differs from its entry, if it does.
fn fault(path: &Path, entry: &Entry, progress: &Progress) -> io::Result<Option<String>> {
    let size = match path.metadata() {
        Ok(metadata) if metadata.is_file() => metadata.len(),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => return Ok(Some("missing".to_owned())),
    };
    if size != entry.bytes {
        let (size, expected) = (count::of(size, "byte"), count::grouped(entry.bytes));
        return Ok(Some(format!("has {size}, not {expected}")));
    }
    let file = File::open(path)?;
    let mut checksum = Checksum::new(entry.digest.hash);
    for step in sudoku_support::pipeline::chunks(0..size, STEP_BYTES) {
        checksum.read_up_to(&file, step.end)?;
        progress.advance(step.end - step.start);
    }
    let is_intact = checksum.matches(entry.bytes, &entry.digest);
    Ok((!is_intact).then(|| format!("has another {}", entry.digest.hash)))
}
