//! The manifests that list a file, none of which may outlive it.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sudoku_read::inputs::identity;
use sudoku_read::manifest::{self, IN_FOLDER, files_of};

use super::network::sync_folder;
use super::partial::remove;
use super::target::folder_of;

/// The manifest that a user means by naming it, its dataset or one of its files.
pub fn locate_manifest(path: &Path) -> PathBuf {
    // A file that was written through a link has its manifest beside the link's target.
    let (target, real) = (path.canonicalize().unwrap_or_default(), identity(path));
    let is_it = |file: PathBuf| real.is_some() && identity(&file) == real;
    let lists_it = |near: &PathBuf| files_of(near).into_iter().flatten().any(is_it);
    let own = [
        path.join(IN_FOLDER),
        manifest::of(path),
        manifest::of(&target),
    ];
    (own.into_iter().find(|found| found.is_file()))
        .or_else(|| manifests_near(path).find(lists_it))
        .unwrap_or_else(|| path.to_owned())
}

/// The manifests that must go when `files` are written, apart from the writer's own. It refuses if
/// one of them is still needed for another file.
pub fn outdated_manifests(
    files: &[PathBuf],
    is_own: impl Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    let near = BTreeSet::from_iter(files.iter().flat_map(|file| manifests_near(file)));
    let mut seen = HashSet::new();
    let is_foreign = |path: &PathBuf| seen.insert(identity(path)) && !is_own(path);
    let written =
        LazyCell::new(|| HashSet::<_>::from_iter(files.iter().flat_map(|it| identity(it))));
    let is_written = |file: &PathBuf| identity(file).is_some_and(|it| written.contains(&it));
    let mut outdated = Vec::new();
    for manifest in near.into_iter().filter(is_foreign) {
        // What can't be read as a manifest lists nothing.
        let listed = files_of(&manifest).into_iter().flatten();
        let (replaced, others): (Vec<_>, Vec<_>) = listed.partition(is_written);
        match (replaced.first(), others.iter().find(|file| file.exists())) {
            (None, _) => {}
            (Some(_), None) => outdated.push(manifest),
            (Some(file), Some(other)) => bail!(
                "{} belongs to a dataset with {}; choose another output, or delete {} to break \
                 that dataset up",
                file.display(),
                other.display(),
                manifest.display()
            ),
        }
    }
    Ok(outdated)
}

/// HRM's files lie a folder below their manifest.
fn manifests_near(file: &Path) -> impl Iterator<Item = PathBuf> {
    let above = file.with_file_name("..").join(IN_FOLDER);
    manifest::beside(file).chain(above.is_file().then_some(above))
}

/// Deletes a manifest so that it stays deleted after a power cut, before its files change.
pub fn remove_manifest(path: &Path) -> Result<()> {
    remove(path).map(|()| sync_folder(folder_of(path)))
}
