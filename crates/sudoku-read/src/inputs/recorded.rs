//! What manifests say about the boards in the files that a command reads.

use anyhow::{Result, ensure};
use sudoku_dataset::Kind;
use sudoku_dataset::options::Options;
use sudoku_sizes::{Size, SplitBy};
use sudoku_support::spelling::option_with;

use super::file::InputFile;
use crate::reader::stated_size;

/// The boards of one or more datasets.
#[derive(Clone, Debug)]
pub struct Recorded {
    /// Their size.
    pub size: Size,
    /// The rule that each dataset of puzzles was asked to keep its splits apart by.
    pub rules: Vec<SplitBy>,
}

impl Recorded {
    /// The `given` rule, or else the one that all datasets were asked for, or else the strictest.
    pub fn split_by(&self, given: Option<SplitBy>) -> SplitBy {
        let is_common = |rule: &SplitBy| self.rules.iter().all(|other| other == rule);
        let common = self.rules.first().copied().filter(is_common);
        given.or(common).unwrap_or(SplitBy::Both)
    }
}

/// The `given` size, or else that of the files' manifests, which must agree. Without either, it is
/// the one that the first file's first puzzle states, which may mean waiting for a pipe, or 9×9.
pub fn settle<'a>(
    given: Option<Size>,
    files: impl IntoIterator<Item = &'a InputFile>,
) -> Result<Recorded> {
    let (mut settled, mut rules) = (given.map(|size| (size, "this run".to_owned())), Vec::new());
    let mut files = files.into_iter().peekable();
    let first = files.peek().copied();
    for file in files {
        let Some(Options { recipe, .. }) = file.made_with() else {
            continue;
        };
        let (name, own) = (file.manifest_or_path().display(), recipe.size);
        let (size, owner) = settled.get_or_insert_with(|| (own, name.to_string()));
        ensure!(
            own == *size,
            "{name} was made with {}, but {owner} has {}",
            option_with("size", own.name()),
            option_with("size", size.name())
        );
        // Grids have no rule to choose. A rule that a manifest only implies was nobody's choice.
        rules.extend((recipe.kind == Kind::Puzzles).then_some(recipe.split_by));
    }
    let size = settled.map(|(size, _)| size);
    let size = size
        .or_else(|| stated_size(&first?.path))
        .unwrap_or_default();
    Ok(Recorded { size, rules })
}
