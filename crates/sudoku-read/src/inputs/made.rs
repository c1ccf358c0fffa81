//! What a manifest tells of a file's rows that the file itself may not.

use std::path::PathBuf;
use std::sync::Arc;

use sudoku_core::{Method, PuzzleStream, Stream};
use sudoku_dataset::Column;
use sudoku_dataset::options::{Layout, Options};

use super::listing::run_of;
use crate::checksum::Checksum;
use crate::manifest::Entry;

/// How a file was made.
#[derive(Clone)]
pub(super) struct Made {
    pub(super) manifest: PathBuf,
    pub(super) options: Arc<Options>,
    pub(super) entry: Entry,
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

impl Made {
    pub(super) fn split(&self) -> Option<&str> {
        (self.entry.split.as_deref()).or(self.options.only.as_deref())
    }

    pub(super) fn run(&self) -> Option<String> {
        (self.has_its_length()).then(|| run_of(self.options.recipe.seed, self.split()))
    }

    pub(super) fn has_its_length(&self) -> bool {
        (self.path().metadata()).is_ok_and(|file| file.len() == self.entry.bytes)
    }

    /// Rows go by their places, so the file must be unchanged: a shuffled one has the same length.
    pub(super) fn numbering(&self) -> Option<Numbering> {
        let Options {
            recipe,
            columns,
            layout,
            ..
        } = &*self.options;
        let lacks = |column: Column| {
            !columns
                .iter()
                .any(|list| list.split(',').any(|it| it == column.name()))
        };
        let transforms = recipe.augment.of(self.split()).into();
        let lacks_groups = transforms > 0 && lacks(Column::GROUP) && *layout != Some(Layout::Hrm);
        // No seed changes how rows are numbered into families.
        let any = || PuzzleStream::new(Stream::new(Method::Uniform, 0), &recipe.request).ok();
        let searches = (recipe.has_families() && lacks(Column::FAMILY))
            .then(any)
            .flatten();
        let digest = &self.entry.digest;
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
