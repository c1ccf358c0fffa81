//! Warns of a neighbouring dataset that was drawn from the same grids or searches.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use sudoku_core::{PuzzleStream, Request, Stream};
use sudoku_program::manifest;
use sudoku_program::output::folder_of;
use sudoku_program::report;
use sudoku_sizes::Size;

use crate::arguments::Make;
use crate::manifest::{Entry, ExcludedFile, Manifest};
use crate::spec::{Selection, Spec};
use crate::store::Place;

/// Each of thousands of shards in one folder shouldn't read the manifests of all the others.
const MAX_MANIFESTS: usize = 200;

pub(super) fn warn(spec: &Spec, place: &Place) {
    let own = place.folder.join(&place.manifest);
    let ours = LazyCell::new(|| draws(spec));
    let hashes: HashSet<_> = spec.excluded.iter().map(|file| &file.sha256).collect();
    let place_of = |file: &ExcludedFile| fs::canonicalize(&file.path).ok();
    let places: HashSet<_> = spec.excluded.iter().filter_map(place_of).collect();
    let shared = |path: &PathBuf| {
        let Manifest { origin, files, .. } = Manifest::read(path).ok()?;
        // A file with another kind of hash is known only by its place.
        let is_excluded = |file: &Entry| {
            let place = || path.with_file_name(&file.path).canonicalize();
            hashes.contains(&file.digest.hex)
                || !places.is_empty() && place().is_ok_and(|place| places.contains(&place))
        };
        (origin.seed() == Some(spec.recipe.seed) && !files.iter().any(is_excluded)).then_some(())?;
        let theirs = Make::parse(&origin.arguments).ok()?.spec().ok()?;
        (draws(&theirs).into_iter()).find(|theirs| ours.iter().any(|ours| ours.meets(theirs)))
    };
    let is_other = |path: &PathBuf| !same_file::is_same_file(path, &own).unwrap_or(false);
    let mut others = manifests_in(folder_of(&place.path()))
        .filter(is_other)
        .take(MAX_MANIFESTS);
    if let Some((draw, path)) = others.find_map(|path| Some((shared(&path)?, path))) {
        let sharing = match draw.is_searched {
            true => "families, so the two datasets share puzzles or their relatives",
            false => "rows, so the two datasets share grids",
        };
        report::note(format_args!(
            "warning: {} has the same seed and overlapping {sharing}; for sets that must stay \
             apart, use --split",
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

/// What a run takes from one stream.
struct Draw {
    stream: (Size, Stream),
    /// Whether the numbers are those of families, and not of original rows.
    is_searched: bool,
    numbers: Range<u64>,
}

impl Draw {
    fn meets(&self, other: &Self) -> bool {
        let (a, b) = (&self.numbers, &other.numbers);
        (self.stream, self.is_searched) == (other.stream, other.is_searched)
            && a.start.max(b.start) < a.end.min(b.end)
    }
}

fn draws(spec: &Spec) -> Vec<Draw> {
    let (recipe, mut draws) = (&spec.recipe, Vec::new());
    for Selection { split, ids, .. } in spec.selections().into_iter().flatten() {
        let size = u64::from(recipe.augment.of(split.as_deref())) + 1;
        let rows = ids.start / size..ids.end / size;
        let Ok(stream) = recipe.stream(split.as_deref()) else {
            continue;
        };
        let draw = |is_searched, numbers| Draw {
            stream,
            is_searched,
            numbers,
        };
        // Shards are parts of one set, wherever they cut a family.
        if recipe.has_families() && spec.shard.is_none() {
            let numbers = families(stream.1, &recipe.request, rows.clone());
            draws.extend(numbers.map(|numbers| draw(true, numbers)));
        }
        if !recipe.has_families() || !recipe.request.needs_only_search() {
            draws.push(draw(false, rows));
        }
    }
    draws
}

fn families(grids: Stream, request: &Request, rows: Range<u64>) -> Option<Range<u64>> {
    /// The families of a list take turns, so the first and last rows needn't have the outermost.
    const TURNS: usize = 256;
    let stream = PuzzleStream::new(grids, request).ok()?;
    let families = rows.map(|row| stream.family(row));
    Some(families.clone().take(TURNS).min()?..families.rev().take(TURNS).max()? + 1)
}
