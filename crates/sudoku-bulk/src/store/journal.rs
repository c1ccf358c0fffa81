//! The log of an unfinished run, and its lock.
//!
//! It has one JSON value a line: a [`Heading`], then [`Line`]s. A mark says what a file's first
//! bytes are. It is checked against the file before it is believed, so the journal needs no sync,
//! and a torn or lost line costs only the rows since the line before.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sudoku_program::output::{Inputs, open_locked, remove_open, write_error};
use sudoku_read::checksum::{Checksum, Digest};
use sudoku_read::manifest::{Entry, Origin, VERSIONS, stays_inside};

use crate::format::Unpacked;

#[derive(Serialize, Deserialize)]
struct Heading {
    resume_version: u32,
    #[serde(flatten)]
    origin: Origin,
    /// Absent before version 3.
    check: Option<u32>,
}

/// A resumed run takes its seed and its rules from here, and no file's bytes can confirm them.
fn check_of(origin: &Origin) -> Option<u32> {
    let json = serde_json::to_vec(&(origin.version, origin));
    Some(crc32fast::hash(&json.ok()?))
}

fn origin_in(heading: serde_json::Value) -> Option<Origin> {
    let mut heading: Heading = serde_json::from_value(heading).ok()?;
    heading.origin.version = heading.resume_version;
    let is_sound = heading.check.is_none() || heading.check == check_of(&heading.origin);
    (is_sound && VERSIONS.contains(&heading.resume_version.into())).then_some(heading.origin)
}

/// Whether these lines start as a heading does. A crash may have cut it short or left zeros.
fn starts_like_heading(lines: &[Vec<u8>]) -> bool {
    let bytes = lines.iter().flatten().filter(|&&byte| byte != 0);
    bytes.zip(br#"{"resume_version""#).all(|(a, b)| a == b)
}

/// How the unfinished run with this journal was made. It takes no lock.
pub(crate) fn unfinished_origin(journal: &Path) -> Option<Origin> {
    let file = journal.is_file().then(|| File::open(journal))?.ok()?;
    let mut values = serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter();
    origin_in(values.next()?.ok()?)
}

/// The first bytes of the file `path` hold `rows` rows and have this digest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Mark {
    pub(super) path: String,
    pub(super) rows: u64,
    #[serde(flatten)]
    pub(super) digest: Digest,
    /// Whether those bytes are the whole file.
    pub(super) complete: bool,
    /// How long the work had taken, over all its runs.
    pub(super) seconds: u64,
    /// For gzip, what those bytes unpack to.
    #[serde(default, skip_serializing_if = "Unpacked::is_empty")]
    pub(super) unpacked: Unpacked,
}

impl Mark {
    /// Whether `path` is a file of the marked length.
    pub(super) fn fits(&self, path: &Path) -> bool {
        (path.metadata()).is_ok_and(|found| found.is_file() && found.len() == self.digest.bytes)
    }

    /// Whether the marked bytes are exactly the content of the file at `path`.
    pub(super) fn describes(&self, path: &Path) -> io::Result<bool> {
        Ok(self.fits(path) && Checksum::of_file(self.digest.hash, path)? == self.digest)
    }

    /// Guards what the file's own bytes can't confirm.
    fn check(&self) -> u32 {
        let mut text = format!("{} {}", self.rows, self.complete);
        if !self.unpacked.is_empty() {
            text += &format!(" {} {}", self.unpacked.bytes, self.unpacked.crc32);
        }
        crc32fast::hash(text.as_bytes())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Written {
        #[serde(flatten)]
        mark: Mark,
        /// Absent from the first release's journals.
        check: Option<u32>,
    },
    /// An earlier dataset's file that is to be deleted, even if its manifest goes first.
    Superseded { superseded: Mark },
}

impl From<&Entry> for Mark {
    fn from(entry: &Entry) -> Self {
        Self {
            path: entry.path.clone(),
            rows: entry.rows,
            digest: entry.digest.clone(),
            complete: true,
            seconds: 0,
            unpacked: Unpacked::default(),
        }
    }
}

/// What an earlier run left.
pub(super) struct Unfinished {
    pub(super) origin: Origin,
    /// Whether the origin is known to be undamaged.
    pub(super) is_checked: bool,
    pub(super) marks: Vec<Mark>,
    pub(super) superseded: Vec<Mark>,
    /// How long it has taken so far.
    pub(super) seconds: u64,
}

/// The lock lasts until this is dropped.
pub(super) struct Journal {
    file: File,
    pub(super) path: PathBuf,
    /// Whether the file must outlive this run.
    pub(super) is_kept: bool,
}

impl Journal {
    pub(super) fn lock(path: PathBuf, output: &Path, inputs: &Inputs) -> Result<Self> {
        let file = open_locked(&path, output, inputs)?;
        Ok(Self {
            is_kept: !file.metadata().is_ok_and(|found| found.len() == 0),
            file,
            path,
        })
    }

    /// With `force`, a newer release's run counts as a damaged one, which it may well be. So does
    /// a file that only has the journal's name.
    pub(super) fn read(&self, force: bool) -> Result<Option<Unfinished>> {
        // A bucket mount lets nobody read a new file.
        if !self.is_kept {
            return Ok(None);
        }
        let name = self.path.display();
        let lines: io::Result<Vec<_>> = BufReader::new(&self.file).split(b'\n').collect();
        let lines = lines.with_context(|| format!("can't read {name}"))?;
        let first = lines.first().and_then(|it| serde_json::from_slice(it).ok());
        let first: serde_json::Value = first.unwrap_or_default();
        ensure!(
            force || first["resume_version"].as_u64() <= Some(*VERSIONS.end()),
            "{name} is damaged, or is the unfinished run of a newer sudoku-bulk; \
             add --force to start again"
        );
        let entries = || (lines.iter()).filter_map(|line| serde_json::from_slice(line).ok());
        ensure!(
            force || starts_like_heading(&lines) || entries().next().is_some(),
            "{name} already exists and is not a journal; move it, or add --force to delete it"
        );
        let is_checked = first["check"].is_u64();
        // With a damaged heading, nothing says whose marks these are.
        let Some(origin) = origin_in(first) else {
            return Ok(None);
        };
        let (mut marks, mut superseded) = (Vec::new(), Vec::new());
        for line in entries() {
            let (list, mark) = match line {
                Line::Written { mark, check } if check.is_some_and(|it| it != mark.check()) => {
                    continue;
                }
                Line::Written { mark, .. } => (&mut marks, mark),
                Line::Superseded { superseded: mark } => (&mut superseded, mark),
            };
            list.extend(stays_inside(&mark.path).then_some(mark));
        }
        Ok(Some(Unfinished {
            origin,
            is_checked,
            seconds: marks.iter().map(|mark| mark.seconds).max().unwrap_or(0),
            marks,
            superseded,
        }))
    }

    /// Forgets any earlier run.
    pub(super) fn restart(&mut self, origin: &Origin) -> Result<()> {
        let heading = Heading {
            resume_version: origin.version,
            origin: origin.clone(),
            check: check_of(origin),
        };
        self.is_kept = false;
        let emptied = self.file.set_len(0).and_then(|()| self.file.rewind());
        emptied.map_err(write_error(self.path.display()))?;
        self.write(&serde_json::to_string(&heading)?)
    }

    pub(super) fn add(&mut self, mark: Mark) -> Result<()> {
        let check = Some(mark.check());
        self.add_line(&Line::Written { mark, check })
    }

    pub(super) fn add_superseded(&mut self, files: &[Mark]) -> Result<()> {
        let mut files = files.iter().cloned();
        files.try_for_each(|superseded| self.add_line(&Line::Superseded { superseded }))
    }

    /// The line break comes first, so that it also ends a torn line.
    fn add_line(&mut self, line: &Line) -> Result<()> {
        self.write(&format!("\n{}", serde_json::to_string(line)?))
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let written = self.file.write_all(text.as_bytes());
        Ok(written.map_err(write_error(self.path.display()))?)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if !self.is_kept {
            remove_open(&self.file, &self.path);
        }
    }
}
