//! The datasets around an output, finished or not.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sudoku_program::output::folder_of;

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
    let mut search = Search {
        seen: HashSet::from_iter(identity(place)),
        found: Vec::new(),
    };
    search.add(&folder, 1, true);
    let real = fs::canonicalize(&folder).unwrap_or_default();
    for (depth, own) in real.ancestors().enumerate().take(3) {
        folder = match folder.file_name() {
            Some(_) => folder_of(&folder).to_owned(),
            None => folder.join(".."),
        };
        let has_role = own
            .file_name()
            .and_then(|name| Role::of(name.as_ref()))
            .is_some();
        // Folders in the system's scratch space have nothing to do with each other.
        if has_role || depth == 0 && own.parent() != Some(&env::temp_dir()) {
            search.add(&folder, depth + 1, false);
        }
    }
    search.found
}

struct Search {
    seen: HashSet<PathBuf>,
    found: Vec<(Place, bool)>,
}

impl Search {
    fn add(&mut self, top: &Path, depth: usize, is_near: bool) {
        let mut folders = vec![top.to_owned()];
        for level in 0..=depth {
            let most = if is_near && level == 0 {
                usize::MAX
            } else {
                MOST_ENTRIES
            };
            // Those whose names show a role matter most.
            folders.sort_by_cached_key(|path| {
                (
                    path.file_name()
                        .and_then(|name| Role::of(name.as_ref()))
                        .is_none(),
                    path.clone(),
                )
            });
            folders.truncate(MOST_FOLDERS);
            let listings = std::mem::take(&mut folders)
                .into_iter()
                .flat_map(fs::read_dir);
            for entry in listings.flat_map(|listing| listing.take(most)).flatten() {
                match Place::marked_by(&entry.path()) {
                    Some(place) if identity(&place).is_some_and(|it| self.seen.insert(it)) => {
                        self.found.push((place, is_near));
                    }
                    None if entry.file_type().is_ok_and(|kind| !kind.is_file()) => {
                        folders.push(entry.path())
                    }
                    _ => {}
                }
            }
        }
    }
}

fn identity(place: &Place) -> Option<PathBuf> {
    let folder = fs::canonicalize(place.folder.join(".")).ok()?;
    Some(folder.join(&place.manifest))
}
