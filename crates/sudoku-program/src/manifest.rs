//! Finding and opening manifests. `docs/spec/stored.md` defines them, and sudoku-bulk writes them.

use std::fs::File;
use std::io::{BufReader, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;

/// What follows a file's name in that of its manifest.
pub const SUFFIX: &str = ".manifest.json";
/// The name of a folder's manifest.
pub const IN_FOLDER: &str = "manifest.json";
/// The versions that can be read. A journal has that of its manifest.
pub const VERSIONS: RangeInclusive<u64> = 1..=3;
/// Several times the size of the largest manifest that can be written.
const MAX_BYTES: u64 = 256 << 20;

/// The path itself if it is a manifest, or else the one in that folder.
pub fn meant_by(path: &Path) -> Option<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name == IN_FOLDER || name.ends_with(SUFFIX) {
        return Some(path.to_owned());
    }
    Some(path.join(IN_FOLDER)).filter(|inside| inside.is_file())
}

/// The fields that the caller needs of a manifest, if they pass its `check`.
pub fn read<Fields: DeserializeOwned>(
    path: &Path,
    check: impl FnOnce(&Fields) -> Result<()>,
) -> Result<Fields> {
    let name = path.display();
    ensure!(
        !path.is_dir(),
        "the folder {name} has no {IN_FOLDER}; if it holds shards, name their manifests"
    );
    let file = File::open(path).with_context(|| format!("can't read {name}"))?;
    let checked = parse(file).and_then(|fields| check(&fields).map(|()| fields));
    checked.with_context(|| format!("can't use {name} as a manifest"))
}

fn parse<Fields: DeserializeOwned>(file: File) -> Result<Fields> {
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
    Ok(serde_json::from_value(json)?)
}

/// What follows an option. A stored list is the command, then options with a value each.
pub fn value_of<'a>(arguments: &'a [String], option: &str) -> Option<&'a str> {
    let mut pairs = arguments.get(1..)?.as_chunks().0.iter();
    pairs.find_map(|[name, value]| (name == option).then_some(value.as_str()))
}
