//! What a manifest tells of a file's rows that the file itself may not.

use std::path::PathBuf;
use std::sync::Arc;

use sudoku_core::{Method, PuzzleStream, Stream};
use sudoku_dataset::options::{Arguments, Options, Section, TABLE};
use sudoku_dataset::{Augment, Column, Recipe};

use super::listing::run_of;
use crate::checksum::Checksum;
use crate::manifest::{Entry, Origin};

/// How a file was made.
#[derive(Clone)]
pub(super) struct Made {
    pub(super) manifest: PathBuf,
    pub(super) origin: Arc<Origin>,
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
        (self.entry.split.as_deref()).or_else(|| self.origin.value_of("--only"))
    }

    pub(super) fn run(&self) -> Option<String> {
        let seed = self.origin.seed().filter(|_| self.has_its_length())?;
        Some(run_of(seed, self.split()))
    }

    pub(super) fn has_its_length(&self) -> bool {
        (self.path().metadata()).is_ok_and(|file| file.len() == self.entry.bytes)
    }

    /// Rows go by their places, so the file must be unchanged: a shuffled one has the same length.
    pub(super) fn numbering(&self) -> Option<Numbering> {
        let value_of = |option| self.origin.value_of(option);
        let columns = value_of("--columns").unwrap_or_default();
        let lacks = |column: Column| !columns.split(',').any(|name| name == column.name());
        let augment = value_of("--augment").and_then(|text| text.parse::<Augment>().ok());
        let transforms = augment.map_or(0, |augment| augment.of(self.split()).into());
        let searches = lacks(Column::FAMILY).then(|| self.searches()).flatten();
        let lacks_groups =
            transforms > 0 && lacks(Column::GROUP) && value_of("--layout") != Some("hrm");
        ((lacks_groups || searches.is_some()) && self.is_unchanged()).then_some(Numbering {
            first_id: self.entry.first_id,
            transforms,
            searches,
        })
    }

    /// A stream whose rows are numbered into families as the file's are, which no seed changes.
    fn searches(&self) -> Option<PuzzleStream> {
        let (kind, mut given) = Arguments::stored(&self.origin.arguments).ok()?;
        let decide = |section| matches!(section, Section::Boards | Section::Puzzles);
        (given.0).retain(|(name, _)| {
            TABLE
                .iter()
                .any(|opt| opt.name == name && decide(opt.section))
        });
        let recipe = Some(Options::read(kind, given).ok()?.recipe).filter(Recipe::has_families)?;
        PuzzleStream::new(Stream::new(Method::Uniform, 0), &recipe.request).ok()
    }

    fn is_unchanged(&self) -> bool {
        Checksum::of_file(self.origin.hash(), &self.path())
            .is_ok_and(|now| now == self.entry.digest)
    }

    fn path(&self) -> PathBuf {
        self.manifest.with_file_name(&self.entry.path)
    }
}
