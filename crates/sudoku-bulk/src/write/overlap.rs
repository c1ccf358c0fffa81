//! Warns of a neighbouring dataset that was drawn from the same grids.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use sudoku_core::Stream;
use sudoku_program::output::folder_of;
use sudoku_program::report;
use sudoku_sizes::Size;

use crate::arguments::Make;
use crate::manifest::{self, Entry, ExcludedFile, Manifest};
use crate::spec::{Selection, Spec};
use crate::store::Place;

/// Each of thousands of shards in one folder shouldn't read the manifests of all the others.
const MAX_MANIFESTS: usize = 200;

pub(super) fn warn(spec: &Spec, place: &Place) {
    let (own, ours) = (place.folder.join(&place.manifest), originals(spec));
    let overlaps = |(stream, rows): &((Size, Stream), Range<u64>)| {
        let meet = |other: &Range<u64>| rows.start.max(other.start) < rows.end.min(other.end);
        ours.iter().any(|ours| ours.0 == *stream && meet(&ours.1))
    };
    let hashes: HashSet<_> = spec.excluded.iter().map(|file| &file.sha256).collect();
    let place_of = |file: &ExcludedFile| fs::canonicalize(&file.path).ok();
    let places: HashSet<_> = spec.excluded.iter().filter_map(place_of).collect();
    let shares_rows = |path: &PathBuf| {
        let Manifest { origin, files, .. } = Manifest::read(path).ok()?;
        // A file with another kind of hash is known only by its place.
        let is_excluded = |file: &Entry| {
            let place = || path.with_file_name(&file.path).canonicalize();
            hashes.contains(&file.digest.hex)
                || !places.is_empty() && place().is_ok_and(|place| places.contains(&place))
        };
        (origin.seed() == Some(spec.recipe.seed) && !files.iter().any(is_excluded)).then_some(())?;
        let theirs = Make::parse(&origin.arguments).ok()?.spec().ok()?;
        Some(originals(&theirs).iter().any(overlaps))
    };
    let is_other = |path: &PathBuf| !same_file::is_same_file(path, &own).unwrap_or(false);
    let mut others = manifests_in(folder_of(&place.path()))
        .filter(is_other)
        .take(MAX_MANIFESTS);
    if let Some(path) = others.find(|path| shares_rows(path) == Some(true)) {
        report::note(format_args!(
            "warning: {} has the same seed and overlapping rows, so the two datasets share grids; \
             for sets that must stay apart, use --split",
            path.strip_prefix(".").unwrap_or(&path).display()
        ));
    }
}

/// The manifests of the files and of the folders in a folder.
fn manifests_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let manifest = |path: PathBuf| match path.to_string_lossy() {
        name if name.ends_with(manifest::SUFFIX) || path.ends_with(manifest::IN_FOLDER) => {
            path.clone()
        }
        _ => path.join(manifest::IN_FOLDER),
    };
    paths.map(manifest).filter(|path| path.is_file())
}

/// The numbers of the original rows that a run takes from each stream.
fn originals(spec: &Spec) -> Vec<((Size, Stream), Range<u64>)> {
    let originals = |Selection { split, ids, .. }| {
        let size = u64::from(spec.recipe.augment.of(split.as_deref())) + 1;
        let stream = spec.recipe.stream(split.as_deref()).ok()?;
        Some((stream, ids.start / size..ids.end / size))
    };
    spec.selections()
        .into_iter()
        .flatten()
        .filter_map(originals)
        .collect()
}
