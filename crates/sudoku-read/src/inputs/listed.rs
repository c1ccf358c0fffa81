//! What manifests say of the files that they list.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use sudoku_dataset::options::{Arguments, Options};

use super::file::InputFile;
use super::listing::{Listing, Whole};
use super::made::Made;
use crate::manifest::{self, CARD, Manifest};

/// The files of rows in a manifest.
pub(super) fn listed(manifest: &Path) -> Result<Vec<InputFile>> {
    let mut inputs: Vec<InputFile> = Vec::new();
    let Manifest {
        origin,
        files,
        output,
        ..
    } = Manifest::read(manifest)?;
    let arguments = origin.arguments_without(&["--shard", "--hash"]);
    let options = Arguments::stored(&origin.arguments)
        .and_then(|(kind, mut given)| Options::take(kind, &mut given));
    let options = Arc::new(options.with_context(|| format!("can't use {}", manifest.display()))?);
    for entry in files {
        let is_about_rows = entry.path.ends_with(".json") || entry.path == CARD;
        // In the HRM layout, a split is a folder of arrays.
        let name = match entry.path.split_once('/') {
            Some((folder, _)) => folder,
            None if is_about_rows && output.is_none() => continue,
            None => &entry.path,
        };
        let path = manifest.with_file_name(name);
        if inputs.last().is_none_or(|last| last.path != path) {
            let part_of = Some(Listing {
                whole: Whole::Split(format!("{arguments:?} {:?}", entry.split)),
                rows: Some(entry.rows),
            });
            let made = Some(Made {
                manifest: manifest.to_owned(),
                options: Arc::clone(&options),
                entry,
            });
            inputs.push(InputFile {
                path,
                part_of,
                made,
            });
        }
    }
    Ok(inputs)
}

/// The manifests beside files that were named alone. Each is read once, however many parts it has.
#[derive(Default)]
pub(super) struct Neighbours(HashMap<PathBuf, HashMap<PathBuf, Made>>);

impl Neighbours {
    /// A file can be read without a manifest, so one that is damaged or out of date doesn't count.
    pub(super) fn file(&mut self, path: PathBuf) -> InputFile {
        let made = manifest::beside(&path).find_map(|manifest| {
            let files = self.0.entry(manifest).or_insert_with_key(|manifest| {
                let files = listed(manifest).into_iter().flatten();
                files
                    .filter_map(|file| Some((file.path, file.made?)))
                    .collect()
            });
            files
                .get(&path)
                .filter(|made| made.has_its_length())
                .cloned()
        });
        InputFile {
            path,
            part_of: None,
            made,
        }
    }
}
