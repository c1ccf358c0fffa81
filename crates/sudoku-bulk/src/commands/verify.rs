//! `sudoku-bulk verify`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use sudoku_program::args::{LISTED_LAST, Threads};
use sudoku_program::output::{Inputs, Output, locate_manifest};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_read::checksum::{Checksum, Digest, Hash};
use sudoku_read::manifest::Manifest;
use sudoku_support::count;
use sudoku_support::pipeline::{Pipeline, chunks};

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

impl Verify {
    pub(super) fn run(self) -> Result<Answer> {
        let mut files = Vec::new();
        let manifests = Vec::from_iter(self.manifests.iter().map(|given| locate_manifest(given)));
        for path in &manifests {
            let entries = Manifest::read(path)?.files.into_iter();
            files.extend(entries.map(|entry| (path.with_file_name(entry.path), entry.digest)));
        }
        let inputs = Inputs::new(files.iter().map(|(path, _)| path).chain(&manifests));
        let output = Output::create(None, false, &inputs)?;
        let total = (files.iter().map(|(_, digest)| digest.bytes)).fold(0, u64::saturating_add);
        let progress = Progress::new("byte", Some(total), self.quiet);
        let (mut lines, mut is_intact) = (String::new(), true);
        Pipeline::new(self.threads.get().min(files.len())).run(
            files.iter().map(Ok),
            |(path, digest), (name, found): &mut (String, Option<String>)| {
                *name = path.to_string_lossy().replace(char::is_control, "?");
                *found = fault(path, digest, &progress).context(format!("can't read {name}"))?;
                Ok(())
            },
            |(name, fault)| {
                is_intact &= fault.is_none();
                if fault.is_some() || !self.quiet {
                    lines += &format!("{name}: {}\n", fault.as_deref().unwrap_or("ok"));
                }
                Ok(())
            },
        )?;
        drop(progress);
        output.finish_with_verdict(&lines)?;
        Ok(Answer::fine_if(is_intact))
    }
}

/// How the file differs from what its manifest lists, if it does.
fn fault(path: &Path, listed: &Digest, progress: &Progress) -> io::Result<Option<String>> {
    let size = match path.metadata() {
        Ok(metadata) if metadata.is_file() => metadata.len(),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => return Ok(Some("missing".to_owned())),
    };
    if size != listed.bytes {
        let (size, expected) = (count::of(size, "byte"), count::grouped(listed.bytes));
        return Ok(Some(format!("has {size}, not {expected}")));
    }
    let file = File::open(path)?;
    let mut checksum = Checksum::new(listed.hash);
    for step in chunks(0..size, STEP_BYTES) {
        checksum.read_up_to(&file, step.end)?;
        progress.advance(step.end - step.start);
    }
    let hash = match listed.hash {
        Hash::Sha256 => "SHA-256",
        Hash::Blake3 => "BLAKE3 hash",
    };
    Ok((checksum.digest() != *listed).then(|| format!("has another {hash}")))
}
