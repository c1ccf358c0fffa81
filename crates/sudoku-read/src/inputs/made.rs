//! What manifests say of the files that they list.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use sudoku_core::{Method, PuzzleStream, Stream};
use sudoku_dataset::Column;
use sudoku_dataset::options::{Arguments, Layout, Options};

use super::listing::{Listing, Whole, run_of};
use crate::checksum::Checksum;
use crate::manifest::{self, CARD, Entry, Manifest};

/// How a file of rows was made.
#[derive(Clone)]
pub(super) struct Made {
    pub(super) manifest: PathBuf,
    pub(super) options: Arc<Options>,
    pub(super) listing: Listing,
    entry: Entry,
}

/// The groups and families of a file that was written without those columns, as layouts are.
pub(super) struct Numbering {
    first_id: u64,
    transforms: u64,
    searches: Option<PuzzleStream>,
}

impl Numbering {
    /// The group and the family of the file's row `row`, from 0, where it has them.
    pub(super) fn of(&self, row: u64) -> [Option<u64>; 2] {
        let original = self.first_id.saturating_add(row) / (self.transforms + 1);
        let family = self.searches.as_ref().map(|it| it.family(original));
        [(self.transforms > 0).then_some(original), family]
    }
}

/// The manifests that have been read, so that each is read once, however many parts it has.
#[derive(Default)]
pub(super) struct Neighbours(HashMap<PathBuf, HashMap<PathBuf, Made>>);

impl Neighbours {
    /// What a manifest beside a file says, unless it is damaged or out of date.
    pub(super) fn on(&mut self, path: &Path) -> Option<Made> {
        manifest::beside(path).find_map(|manifest| {
            let read = |manifest: &PathBuf| Made::listed(manifest).into_iter().flatten().collect();
            let made = self.0.entry(manifest).or_insert_with_key(read).get(path)?;
            made.has_its_length().then(|| made.clone())
        })
    }
}

impl Made {
    /// The files of rows in a manifest.
    pub(super) fn listed(manifest: &Path) -> Result<Vec<(PathBuf, Self)>> {
        let read = Manifest::read(manifest)?;
        let arguments = read.origin.arguments_without(&["--shard", "--hash"]);
        let options = Arguments::stored(&read.origin.arguments)
            .and_then(|(kind, mut given)| Options::take(kind, &mut given))
            .with_context(|| format!("can't use {}", manifest.display()))?;
        let (options, mut files) = (Arc::new(options), Vec::new());
        for entry in read.files {
            let is_about_rows = entry.path.ends_with(".json") || entry.path == CARD;
            // In the HRM layout, a split is a folder of arrays.
            let path = manifest.with_file_name(match entry.path.split_once('/') {
                Some((folder, _)) => folder,
                None if is_about_rows && read.output.is_none() => continue,
                None => &entry.path,
            });
            let made = Self {
                manifest: manifest.to_owned(),
                options: Arc::clone(&options),
                listing: Listing {
                    whole: Whole::Split(format!("{arguments:?} {:?}", entry.split)),
                    rows: Some(entry.rows),
                },
                entry,
            };
            files.push((path, made));
        }
        files.dedup_by(|a, b| a.0 == b.0);
        Ok(files)
    }

    pub(super) fn split(&self) -> Option<&str> {
        (self.entry.split.as_deref()).or(self.options.only.as_deref())
    }

    pub(super) fn run(&self) -> Option<String> {
        (self.has_its_length()).then(|| run_of(self.options.recipe.seed, self.split()))
    }

    fn has_its_length(&self) -> bool {
        (self.path().metadata()).is_ok_and(|file| file.len() == self.entry.digest.bytes)
    }

    /// Rows go by their places, so the file must be unchanged: a shuffled one has the same length.
    pub(super) fn numbering(&self) -> Option<Numbering> {
        let (options, recipe, digest) = (&self.options, &self.options.recipe, &self.entry.digest);
        let names = || options.columns.iter().flat_map(|list| list.split(','));
        let lacks = |column: Column| names().all(|name| name != column.name());
        let transforms = recipe.augment.of(self.split()).into();
        let lacks_groups =
            transforms > 0 && lacks(Column::GROUP) && options.layout != Some(Layout::Hrm);
        let lacks_families = recipe.has_families() && lacks(Column::FAMILY);
        // No seed changes how rows are numbered into families.
        let any = || PuzzleStream::new(Stream::new(Method::Uniform, 0), &recipe.request).ok();
        let searches = lacks_families.then(any).flatten();
        let is_unchanged =
            || Checksum::of_file(digest.hash, &self.path()).is_ok_and(|it| it == *digest);
        ((lacks_groups || searches.is_some()) && is_unchanged()).then_some(Numbering {
            first_id: self.entry.first_id,
            transforms,
            searches,
        })
    }

    fn path(&self) -> PathBuf {
        self.manifest.with_file_name(&self.entry.path)
    }
}
