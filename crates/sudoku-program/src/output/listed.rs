//! The manifests that list a file, none of which may outlive it.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sudoku_read::manifest::{self, IN_FOLDER, Manifest, SUFFIX};

use super::partial::with_suffix;
use super::target::folder_of;

/// The manifest that a user means by naming it, its dataset or one of its files.
pub fn locate_manifest(path: &Path) -> PathBuf {
    // A file that was written through a link has its manifest beside the link's target.
    let (target, real) = (path.canonicalize().ok(), in_real_folder(path));
    let lists_it = |near: &PathBuf| files_of(near).iter().any(|it| in_real_folder(it) == real);
    [path.join(IN_FOLDER), with_suffix(path, SUFFIX)]
        .into_iter()
        .chain(target.map(|target| with_suffix(&target, SUFFIX)))
        .find(|found| found.is_file())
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
    let is_foreign = |path: &PathBuf| seen.insert(in_real_folder(path)) && !is_own(path);
    let mut outdated = Vec::new();
    let mut written = None;
    for manifest in near.into_iter().filter(is_foreign) {
        let all_real = || HashSet::<_>::from_iter(files.iter().map(|it| in_real_folder(it)));
        let written = written.get_or_insert_with(all_real);
        let (replaced, others): (Vec<_>, Vec<_>) = files_of(&manifest)
            .into_iter()
            .partition(|file| written.contains(&in_real_folder(file)));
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

/// What can't be read as a manifest lists nothing.
fn files_of(path: &Path) -> Vec<PathBuf> {
    let entries = Manifest::read(path).into_iter().flat_map(|it| it.files);
    entries.map(|it| path.with_file_name(it.path)).collect()
}

/// The same for all spellings of a path, even if the file is missing or a link.
fn in_real_folder(path: &Path) -> PathBuf {
    let folder = folder_of(path).canonicalize().ok();
    let real = folder.zip(path.file_name());
    real.map_or_else(|| path.to_owned(), |(folder, name)| folder.join(name))
}
