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

/// The manifests in a file's folder that may list it: its own, that of all its parts, the folder's.
pub fn beside(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let suffixed = [path.to_owned(), whole(path)].map(|path| {
        let mut name = path.file_name().unwrap_or_default().to_owned();
        name.push(SUFFIX);
        path.with_file_name(name)
    });
    let places = suffixed.into_iter().chain([path.with_file_name(IN_FOLDER)]);
    places.filter(|place| place.is_file())
}

/// The path without the number that it ends in, if it is a part.
pub(crate) fn whole(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let without_number = name.rsplit_once('-').and_then(|(stem, rest)| {
        let (number, extension) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
        (number.len() >= 5 && number.parse::<u64>().is_ok()).then(|| format!("{stem}{extension}"))
    });
    without_number.map_or_else(|| path.to_owned(), |name| path.with_file_name(name))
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
    let json = parse(file);
    let is_other = match &json {
        Ok(json) => json.get("manifest_version").is_none(),
        Err(error) => !error.downcast_ref().is_some_and(serde_json::Error::is_io),
    };
    let is_data = is_other && meant_by(path).is_none();
    ensure!(!is_data, "{name} has no manifest");
    let checked = (json.and_then(fields_of)).and_then(|fields| check(&fields).map(|()| fields));
    checked.with_context(|| format!("can't use {name} as a manifest"))
}

fn parse(file: File) -> Result<serde_json::Value> {
    ensure!(
        file.metadata()?.len() <= MAX_BYTES,
        "it is over {} MiB",
        MAX_BYTES >> 20
    );
    let text = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(file.take(MAX_BYTES));
    Ok(serde_json::from_reader(BufReader::new(text))?)
}

fn fields_of<Fields: DeserializeOwned>(json: serde_json::Value) -> Result<Fields> {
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
