//! The datasets around an output, finished or not.

use std::collections::HashSet;
use std::path::Path;
use std::{env, fs};

use sudoku_program::output::folder_of;
use sudoku_read::inputs::identity;

use super::role::Role;
use crate::store::Place;

/// So that a home folder or a cluster's scratch space doesn't hold up a run.
const MOST_FOLDERS: usize = 256;
const MOST_ENTRIES: usize = 2048;

/// Each other dataset, and whether it is in the output's folder or directly below it. The rest are
/// beside that folder, or at the same depth below a sibling of a folder whose name shows a role.
pub(super) fn of(place: &Place) -> Vec<(Place, bool)> {
    let output = place.path();
    let mut folder = folder_of(&output).to_owned();
    let mut found = Vec::from_iter(search(&folder, 1, usize::MAX).map(|it| (it, true)));
    let real = fs::canonicalize(&folder).unwrap_or_default();
    for (depth, own) in real.ancestors().enumerate().take(3) {
        folder = match folder.file_name() {
            Some(_) => folder_of(&folder).to_owned(),
            None => folder.join(".."),
        };
        // Folders in the system's scratch space have nothing to do with each other.
        if has_role(own) || depth == 0 && own.parent() != Some(&env::temp_dir()) {
            found.extend(search(&folder, depth + 1, MOST_ENTRIES).map(|it| (it, false)));
        }
    }
    let mut seen = HashSet::<_>::from_iter(identity(&place.manifest_path()));
    found.retain(|(other, _)| identity(&other.manifest_path()).is_some_and(|it| seen.insert(it)));
    found
}

/// The datasets among the first `most` entries of `top`, and down to `depth` folders below it.
fn search(top: &Path, depth: usize, mut most: usize) -> std::vec::IntoIter<Place> {
    let (mut folders, mut found) = (vec![top.to_owned()], Vec::new());
    for _ in 0..=depth {
        // Those whose names show a role matter most.
        folders.sort_by_cached_key(|path| (!has_role(path), path.clone()));
        let level = std::mem::take(&mut folders).into_iter().take(MOST_FOLDERS);
        let listings = level.flat_map(fs::read_dir);
        for entry in listings.flat_map(|listing| listing.take(most)).flatten() {
            match Place::marked_by(&entry.path()) {
                Some(place) => found.push(place),
                None if entry.file_type().is_ok_and(|it| !it.is_file()) => {
                    folders.push(entry.path())
                }
                None => {}
            }
        }
        most = MOST_ENTRIES;
    }
    found.into_iter()
}

fn has_role(folder: &Path) -> bool {
    (folder.file_name()).is_some_and(|name| Role::of(name.as_ref()).is_some())
}
