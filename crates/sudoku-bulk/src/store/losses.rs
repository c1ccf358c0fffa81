//! All that a run would replace or delete. One list serves the refusal and the deed.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use sudoku_program::output::working_path;
use sudoku_read::manifest::Manifest;

use super::journal::{Mark, Unfinished};
use super::place::{Piece, Place};
use crate::format::Format;

/// What is at the output when a run starts.
#[derive(Default)]
pub(super) struct Found {
    pub(super) unfinished: Option<Unfinished>,
    pub(super) manifest: Option<Manifest>,
    /// Whether anything has the manifest's name, be it a manifest or not.
    pub(super) has_manifest: bool,
}

/// Names are within the dataset's folder.
#[derive(Default)]
pub(super) struct Losses {
    /// Files under the names of new ones.
    pub(super) replaced: Vec<String>,
    /// An earlier dataset's surplus parts and splits, which a reader of `*.csv` would take for new
    /// ones. Each goes only if its hash shows that it is unchanged.
    pub(super) superseded: Vec<Mark>,
    /// The working files of an unfinished run that isn't resumed.
    pub(super) abandoned: BTreeSet<PathBuf>,
    /// Other working files, which a fresh run takes over for its own.
    leftovers: Vec<PathBuf>,
    /// The manifests of other datasets, all of whose files are replaced.
    pub(super) outdated: Vec<PathBuf>,
    /// The manifest, unless it stays as it is.
    pub(super) manifest: Option<String>,
}

impl Losses {
    /// `is_ours` says which files are already as this run would make them.
    pub(super) fn survey(
        place: &Place,
        pieces: &[Piece],
        found: &Found,
        resume: bool,
        is_ours: impl Fn(&str) -> bool,
    ) -> Self {
        fn extension(path: &str) -> &str {
            Format::split_name(path).1
        }
        let new = Vec::from_iter(pieces.iter().flat_map(|piece| &piece.paths));
        let names: HashSet<_> = new.iter().copied().collect();
        let extensions: HashSet<_> = new.iter().map(|name| extension(name)).collect();
        let is_surplus = |old: &Mark| {
            !names.contains(&old.path)
                && extensions.contains(extension(&old.path))
                && place.link_on_the_way(&old.path).is_none()
                && old.fits(&place.folder.join(&old.path))
        };

        let unfinished = || found.unfinished.iter();
        let given_up = || unfinished().filter(|_| !resume).flat_map(|run| &run.marks);
        let listed = found.manifest.iter().flat_map(|old| &old.files);
        let old_files = (listed.map(Mark::from))
            .chain(unfinished().flat_map(|run| run.superseded.clone()))
            .chain(given_up().filter(|mark| mark.complete).cloned());
        let replaced = new.iter().filter(|name| place.has(name) && !is_ours(name));
        let working: BTreeSet<_> = given_up()
            .map(|mark| working_path(mark.path.as_ref()))
            .collect();
        let is_here = |name: &PathBuf| place.has(name) && place.link_on_the_way(name).is_none();
        // A resumed run finds the same file in the old manifest and in its journal.
        let mut seen = HashSet::new();
        let old_files = old_files.filter(|old| seen.insert((old.path.clone(), old.digest.clone())));
        let journal = unfinished().map(|_| PathBuf::from(&place.journal));
        let leftovers = new
            .iter()
            .copied()
            .chain([&place.manifest])
            .map(|name| working_path(name.as_ref()))
            .chain(journal);
        Self {
            leftovers: leftovers
                .filter(|name| !resume && place.has(name))
                .collect(),
            replaced: replaced.map(|name| name.to_string()).collect(),
            superseded: old_files.filter(is_surplus).collect(),
            abandoned: working.into_iter().filter(is_here).collect(),
            outdated: Vec::new(),
            manifest: found.has_manifest.then(|| place.manifest.clone()),
        }
    }

    /// Everything that goes, and what becomes of it.
    pub(super) fn all(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let replaced = self.replaced.iter().chain(&self.manifest);
        let deleted = self.superseded.iter().map(|old| Path::new(&old.path));
        let deleted: BTreeSet<_> = deleted
            .chain(
                self.abandoned
                    .iter()
                    .chain(&self.leftovers)
                    .chain(&self.outdated)
                    .map(AsRef::as_ref),
            )
            .collect();
        (replaced.map(|name| ("replace", name.as_ref())))
            .chain(deleted.into_iter().map(|name| ("delete", name)))
    }

    /// The end of a refusal.
    pub(super) fn list(&self, place: &Place) -> String {
        let line =
            |(verb, name)| format!("\n  {verb} {}", place.folder.join::<&Path>(name).display());
        format!("--force would:{}", String::from_iter(self.all().map(line)))
    }
}

/// Refuses what even `--force` doesn't replace.
pub(super) fn check_replaceable(path: &Path) -> Result<()> {
    let (name, Ok(found)) = (path.display(), path.symlink_metadata()) else {
        return Ok(());
    };
    if found.is_symlink() {
        bail!("{name} is a link, which is never replaced; remove it, or write elsewhere");
    }
    ensure!(
        found.is_file(),
        "{name} is in the way, and is not a regular file"
    );
    Ok(())
}
