//! The record beside a finished dataset. `docs/spec/stored.md` defines it.

#![expect(missing_docs, reason = "docs/spec/stored.md defines the fields")]

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};
use sudoku_dataset::options::pick;

use crate::checksum::{Digest, Hash};

/// What follows a file's name in that of its manifest.
pub const SUFFIX: &str = ".manifest.json";
/// The name of a folder's manifest.
pub const IN_FOLDER: &str = "manifest.json";
/// The versions that can be read. A journal has that of its manifest.
pub const VERSIONS: RangeInclusive<u64> = 1..=3;
/// Several times the size of the largest manifest that can be written.
const MAX_BYTES: u64 = 256 << 20;
/// The dataset card in a folder, which holds no rows.
pub const CARD: &str = "README.md";
/// That of new manifests and journals.
pub const VERSION: u32 = *VERSIONS.end() as u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    manifest_version: u32,
    #[serde(flatten)]
    pub origin: Origin,
    /// The file name that `-o` gave; absent if it named the folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    pub rows: u64,
    pub files: Vec<Entry>,
}

/// How a dataset was made: all that decides its bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// That of its manifest or journal, which says by which rules the arguments are read.
    #[serde(skip)]
    pub version: u32,
    pub stream_version: u32,
    /// Which form the files have, where a later release has changed it. Absent for the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format_version: Option<u32>,
    pub arguments: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<ExcludedFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<ExcludedFile>,
}

/// A file of `--exclude` or `--from`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExcludedFile {
    /// As the command named it.
    pub path: String,
    pub sha256: String,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.arguments.join(" "))?;
        if let Some(version) = self.format_version {
            write!(f, " (format version {version})")?;
        }
        let mut files = self.files_read();
        files.try_for_each(|file| write!(f, " ({} has the SHA-256 {})", file.path, file.sha256))
    }
}

impl Origin {
    pub fn files_read(&self) -> impl Iterator<Item = &ExcludedFile> {
        self.excluded.iter().chain(&self.sources)
    }

    pub fn seed(&self) -> Option<u64> {
        self.value_of("--seed")?.parse().ok()
    }

    pub fn hash(&self) -> Hash {
        let named = |name| pick(name, Hash::ALL, Hash::name).ok();
        self.value_of("--hash").and_then(named).unwrap_or_default()
    }

    /// The arguments but for these options, each of which has a value.
    pub fn arguments_without(&self, options: &[&str]) -> Vec<String> {
        let (command, rest) = self.arguments.split_at(self.arguments.len().min(1));
        let kept = rest.chunks(2).filter(|pair| !options.contains(&&*pair[0]));
        command.iter().chain(kept.flatten()).cloned().collect()
    }

    /// What follows an option. A stored list is the command, then options with a value each.
    pub fn value_of(&self, option: &str) -> Option<&str> {
        let mut pairs = self.arguments.get(1..)?.as_chunks().0.iter();
        pairs.find_map(|[name, value]| (name == option).then_some(value.as_str()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// From the manifest's folder, with `/` between names.
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split: Option<String>,
    pub first_id: u64,
    pub rows: u64,
    #[serde(flatten)]
    pub digest: Digest,
}

impl Manifest {
    pub fn new(origin: Origin, output: Option<String>, files: Vec<Entry>) -> Self {
        Self {
            manifest_version: origin.version,
            origin,
            output,
            rows: rows_in(&files),
            files,
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        ensure!(
            !path.is_dir(),
            "the folder {name} has no {IN_FOLDER}; if it holds shards, name their manifests"
        );
        let json = parse(File::open(path).with_context(|| format!("can't read {name}"))?);
        let is_other = match &json {
            Ok(json) => json.get("manifest_version").is_none(),
            Err(error) => !error.downcast_ref().is_some_and(serde_json::Error::is_io),
        };
        ensure!(!is_other || is_manifest(path), "{name} has no manifest");
        (json.and_then(Self::checked)).with_context(|| format!("can't use {name} as a manifest"))
    }

    fn checked(json: serde_json::Value) -> Result<Self> {
        let version = json["manifest_version"].as_u64();
        let version = version.context("its manifest_version is missing or not an integer")?;
        ensure!(
            VERSIONS.contains(&version),
            "its version, {version}, needs a newer sudoku-bulk"
        );
        let mut read: Self = serde_json::from_value(json)?;
        read.origin.version = read.manifest_version;
        ensure!(!read.files.is_empty(), "it lists no files");
        for path in read.files.iter().map(|file| &file.path).chain(&read.output) {
            ensure!(stays_inside(path), "{path:?} is not within its folder");
        }
        let (listed, rows) = (rows_in(&read.files), read.rows);
        ensure!(listed == rows, "its files have {listed} rows, not {rows}");
        Ok(read)
    }
}

/// The files of an HRM split all hold the same rows, which count once.
fn rows_in(files: &[Entry]) -> u64 {
    let mut seen = HashSet::new();
    let distinct = (files.iter()).filter(|file| seen.insert((&file.split, file.first_id)));
    distinct.fold(0, |rows, file| rows.saturating_add(file.rows))
}

/// Whether a stored path can only name something in or below the folder that it is stored in.
pub fn stays_inside(path: &str) -> bool {
    let is_name = |part| matches!(part, Component::Normal(_));
    !path.is_empty() && Path::new(path).components().all(is_name)
}

/// Whether its name is that of a manifest.
pub fn is_manifest(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name == IN_FOLDER || name.ends_with(SUFFIX)
}

/// Where the files are that the manifest at `path` lists.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    let entries = Manifest::read(path)?.files.into_iter();
    Ok(entries.map(|it| path.with_file_name(it.path)).collect())
}

/// Where a file has its own manifest.
pub fn of(path: &Path) -> PathBuf {
    path.with_added_extension(&SUFFIX[1..])
}

/// The manifests in a file's folder that may list it: its own, that of all its parts, the folder's.
pub fn beside(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let own = [Some(of(path)), whole(path).map(|whole| of(&whole))];
    let places = own
        .into_iter()
        .flatten()
        .chain([path.with_file_name(IN_FOLDER)]);
    places.filter(|place| place.is_file())
}

/// The path without the number that it ends in, if it is a part.
fn whole(path: &Path) -> Option<PathBuf> {
    let (stem, rest) = path.file_name()?.to_str()?.rsplit_once('-')?;
    let (number, extension) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
    let is_part = number.len() >= 5 && number.parse::<u64>().is_ok();
    is_part.then(|| path.with_file_name(format!("{stem}{extension}")))
}

fn parse(file: File) -> Result<serde_json::Value> {
    let length = file.metadata()?.len();
    ensure!(length <= MAX_BYTES, "it is over {} MiB", MAX_BYTES >> 20);
    let (mut decoder, bytes) = (DecodeReaderBytesBuilder::new(), file.take(MAX_BYTES));
    let text = BufReader::new(decoder.strip_bom(true).build(bytes));
    Ok(serde_json::from_reader(text)?)
}
