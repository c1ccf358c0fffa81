//! The record beside a finished dataset. `docs/spec/stored.md` defines it.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};
use sudoku_program::output::with_suffix;

use crate::checksum::{Digest, Hash};

pub(crate) const SUFFIX: &str = ".manifest.json";
pub(crate) const IN_FOLDER: &str = "manifest.json";
/// The versions that can be read. A journal has that of its manifest.
pub(crate) const VERSIONS: RangeInclusive<u64> = 1..=2;
/// Several times the size of the largest manifest that can be written.
const MAX_BYTES: u64 = 256 << 20;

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

    /// What follows an option. A stored list is the command, then options with a value each.
    pub(crate) fn value_of(&self, option: &str) -> Option<&str> {
        let mut pairs = self.arguments.get(1..)?.as_chunks().0.iter();
        pairs.find_map(|[name, value]| (name == option).then_some(value.as_str()))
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
            manifest_version: origin.hash().stored_version(),
            origin,
            output,
            rows,
            files,
        }
    }

    /// The manifest that a user means by naming it, its dataset's file or its folder.
    pub(crate) fn locate(path: &Path) -> PathBuf {
        // A file that was written through a link has its manifest beside the link's target.
        let target = path.canonicalize().ok();
        [path.join(IN_FOLDER), with_suffix(path, SUFFIX)]
            .into_iter()
            .chain(target.map(|target| with_suffix(&target, SUFFIX)))
            .find(|found| found.is_file())
            .unwrap_or_else(|| path.to_owned())
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        ensure!(
            !path.is_dir(),
            "the folder {name} has no {IN_FOLDER}; if it holds shards, name their manifests"
        );
        let file = File::open(path).with_context(|| format!("can't read {name}"))?;
        Self::parse(file).with_context(|| format!("can't use {name} as a manifest"))
    }

    fn parse(file: File) -> Result<Self> {
        ensure!(
            file.metadata()?.len() <= MAX_BYTES,
            "it is over {} MiB",
            MAX_BYTES >> 20
        );
        let text = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(file.take(MAX_BYTES));
        let json: serde_json::Value = serde_json::from_reader(BufReader::new(text))?;
        let version = json["manifest_version"]
            .as_u64()
            .context("its manifest_version is missing or not an integer")?;
        ensure!(
            VERSIONS.contains(&version),
            "its version, {version}, needs a newer sudoku-bulk"
        );

        let manifest: Self = serde_json::from_value(json)?;
        ensure!(!manifest.files.is_empty(), "it lists no files");
        for path in manifest
            .files
            .iter()
            .map(|file| &file.path)
            .chain(&manifest.output)
        {
            ensure!(stays_inside(path), "{path:?} is not within its folder");
        }
        let listed = rows_in(&manifest.files);
        ensure!(
            listed == manifest.rows,
            "its files have {listed} rows, not {}",
            manifest.rows
        );
        Ok(manifest)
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
