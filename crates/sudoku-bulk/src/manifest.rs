//! The record beside a finished dataset. `docs/spec/stored.md` defines it.

use std::collections::HashSet;
use std::fmt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use sudoku_program::manifest::{self, IN_FOLDER, SUFFIX};
use sudoku_program::output::{manifest_listing, with_suffix};

use crate::checksum::{Digest, Hash};

/// That of new manifests and journals.
pub(crate) const VERSION: u32 = *manifest::VERSIONS.end() as u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    manifest_version: u32,
    #[serde(flatten)]
    pub(crate) origin: Origin,
    /// The file name that `-o` gave; absent if it named the folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) output: Option<String>,
    pub(crate) rows: u64,
    pub(crate) files: Vec<Entry>,
}

/// How a dataset was made: all that decides its bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// That of its manifest or journal, which says by which rules the arguments are read.
    #[serde(skip)]
    pub(crate) version: u32,
    pub(crate) stream_version: u32,
    /// Which form the files have, where a later release has changed it. Absent for the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) format_version: Option<u32>,
    pub(crate) arguments: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) excluded: Vec<ExcludedFile>,
}

/// A file of `--exclude`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ExcludedFile {
    /// As the command named it.
    pub(crate) path: String,
    pub(crate) sha256: String,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.arguments.join(" "))?;
        if let Some(version) = self.format_version {
            write!(f, " (format version {version})")?;
        }
        let mut files = self.excluded.iter();
        files.try_for_each(|file| write!(f, " ({} has the SHA-256 {})", file.path, file.sha256))
    }
}

impl Origin {
    pub(crate) fn seed(&self) -> Option<u64> {
        self.value_of("--seed")?.parse().ok()
    }

    pub(crate) fn hash(&self) -> Hash {
        let named = |name| Hash::from_str(name, false).ok();
        self.value_of("--hash").and_then(named).unwrap_or_default()
    }

    /// The arguments but for these options, each of which has a value.
    pub(crate) fn arguments_without(&self, options: &[&str]) -> Vec<String> {
        let (command, rest) = self.arguments.split_at(self.arguments.len().min(1));
        let kept = rest.chunks(2).filter(|pair| !options.contains(&&*pair[0]));
        command.iter().chain(kept.flatten()).cloned().collect()
    }

    pub(crate) fn value_of(&self, option: &str) -> Option<&str> {
        manifest::value_of(&self.arguments, option)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// From the manifest's folder, with `/` between names.
    pub(crate) path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) split: Option<String>,
    pub(crate) first_id: u64,
    pub(crate) rows: u64,
    pub(crate) bytes: u64,
    #[serde(flatten)]
    pub(crate) digest: Digest,
}

impl Manifest {
    pub(crate) fn new(origin: Origin, output: Option<String>, files: Vec<Entry>) -> Self {
        let rows = rows_in(&files);
        Self {
            manifest_version: origin.version,
            origin,
            output,
            rows,
            files,
        }
    }

    /// The manifest that a user means by naming it, its dataset or one of its files.
    pub(crate) fn locate(path: &Path) -> PathBuf {
        // A file that was written through a link has its manifest beside the link's target.
        let target = path.canonicalize().ok();
        [path.join(IN_FOLDER), with_suffix(path, SUFFIX)]
            .into_iter()
            .chain(target.map(|target| with_suffix(&target, SUFFIX)))
            .find(|found| found.is_file())
            .or_else(|| manifest_listing(path))
            .unwrap_or_else(|| path.to_owned())
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let mut manifest = manifest::read(path, Self::check)?;
        manifest.origin.version = manifest.manifest_version;
        Ok(manifest)
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.files.is_empty(), "it lists no files");
        for path in self.files.iter().map(|file| &file.path).chain(&self.output) {
            ensure!(stays_inside(path), "{path:?} is not within its folder");
        }
        let listed = rows_in(&self.files);
        ensure!(
            listed == self.rows,
            "its files have {listed} rows, not {}",
            self.rows
        );
        Ok(())
    }

    pub(crate) fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}

/// The files of an HRM split all hold the same rows, which count once.
fn rows_in(files: &[Entry]) -> u64 {
    let mut seen = HashSet::new();
    let distinct = files
        .iter()
        .filter(|file| seen.insert((&file.split, file.first_id)));
    distinct.fold(0, |rows, file| rows.saturating_add(file.rows))
}

/// Whether a stored path can only name something in or below the folder that it is stored in.
pub(crate) fn stays_inside(path: &str) -> bool {
    !path.is_empty()
        && Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
}
