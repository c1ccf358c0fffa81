//! What manifests say about the boards in the files that a command reads.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_sizes::{Size, SplitBy};

use crate::format::Format;
use crate::inputs::manifest_meant_by;
use crate::manifest::{self, Entry, Manifest};

/// The boards of one or more datasets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recorded {
    /// Their size.
    pub size: Size,
    /// What kept the splits of the first dataset apart, if it has a manifest and is 4×4 or 6×6.
    pub split_by: Option<SplitBy>,
}

/// The `given` size, or else that of the manifests among `paths` or beside the first of them, or
/// else 9×9. They must agree.
pub fn settle(given: Option<Size>, paths: &[PathBuf]) -> Result<Recorded> {
    let mut settled = given.map(|size| (size, "this run".to_owned()));
    let mut split_by = None;
    for (index, path) in paths.iter().enumerate() {
        let manifest = match manifest_meant_by(path) {
            Some(named) => Some(Manifest::read(&named)?),
            // Thousands of parts shouldn't each have their one manifest read.
            None => (index == 0).then(|| listing(path)).flatten(),
        };
        let Some(manifest) = manifest else { continue };
        let name = path.display();
        let own = of(&manifest).with_context(|| format!("can't use the manifest of {name}"))?;
        let (size, owner) = settled.get_or_insert_with(|| (own.size, name.to_string()));
        ensure!(
            own.size == *size,
            "{name} was made with --size {}, but the boards of {owner} are {size}",
            own.size.side()
        );
        split_by = split_by.or(own.split_by);
    }
    let size = settled.map(|(size, _)| size).unwrap_or_default();
    Ok(Recorded { size, split_by })
}

fn of(Manifest { origin, .. }: &Manifest) -> Result<Recorded> {
    let size = origin
        .value_of("--size")
        .map_or(Ok(Size::Nine), str::parse)?;
    let has_grids = origin.arguments.first().is_some_and(|kind| kind == "grids");
    let rule = match has_grids || origin.value_of("--split-by") == Some(SplitBy::Solution.name()) {
        true => SplitBy::Solution,
        false => SplitBy::Class,
    };
    let split_by = size.is_small().then_some(rule);
    Ok(Recorded { size, split_by })
}

/// The manifest that lists this file, part or HRM split at the length that it has. A file can be
/// read without one, so one that is damaged or out of date doesn't count.
fn listing(path: &Path) -> Option<Manifest> {
    let name = path.file_name()?.to_str()?;
    let (stem, extension) = Format::split_name(name);
    let whole = stem.rsplit_once('-').map_or(stem, |(whole, _part)| whole);
    let places = [
        format!("{name}{}", manifest::SUFFIX),
        format!("{whole}{extension}{}", manifest::SUFFIX),
        manifest::IN_FOLDER.to_owned(),
    ];
    let is_listed = |entry: &Entry| {
        let bytes = || {
            path.with_file_name(&entry.path)
                .metadata()
                .map(|file| file.len())
        };
        entry.path.split('/').next() == Some(name) && bytes().is_ok_and(|now| now == entry.bytes)
    };
    let files = places.map(|place| path.with_file_name(place)).into_iter();
    let mut manifests = files
        .filter(|file| file.is_file())
        .flat_map(|file| Manifest::read(&file));
    manifests.find(|manifest| manifest.files.iter().any(is_listed))
}
