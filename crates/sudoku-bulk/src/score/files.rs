//! The files of a dataset that is scored.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use same_file::is_same_file;
use sudoku_read::inputs::{InputFile, inputs, one_split};
use sudoku_read::{Prediction, PredictionReader};
use sudoku_sizes::Size;

/// Parts of names that no dataset gives to its own answers.
const MODELS_NAMES: [&str; 3] = ["pred", "generat", "model"];

/// The files of the one split that `path` stands for. Its predictions may lie in its folder.
pub(crate) fn parts(path: &Path, predictions: &[PathBuf]) -> Result<Vec<InputFile>> {
    let mut files = inputs(&[path.to_owned()], sudoku_program::report::note)?;
    for predictions in predictions {
        if files.len() > 1 {
            files.retain(|file| !is_same_file(&file.path, predictions).unwrap_or(false));
        }
    }
    one_split(path, files, "name one file, or the manifest of one split")
}

/// Whether a second file has nothing but the dataset's stored answers, under the same name and in
/// any order. It is `None` if either can't be read twice, or holds no such answers.
pub(crate) fn is_copy(second: &Path, dataset: &[InputFile], size: Size) -> Option<bool> {
    let open = |path: &Path| {
        let is_stored = path != "-" && path.is_file();
        is_stored.then(|| PredictionReader::open(path, None, size).ok())?
    };
    // Whatever copied the rows may have spaced and quoted them anew.
    let words = |it: &Prediction| {
        it.value
            .text()
            .replace(|it: char| !it.is_alphanumeric(), "")
    };
    let mut theirs = open(second)?;
    let (first, column) = (theirs.next()?.ok()?, theirs.column()?);
    if MODELS_NAMES.iter().any(|name| column.contains(name)) {
        return Some(false);
    }
    let (mut stored, hasher) = (HashSet::new(), RandomState::new());
    for file in dataset {
        let mut own = open(&file.path)?;
        while let Some(row) = own.next().transpose().ok()? {
            // A model's file mostly starts with the same puzzle, which spares reading any further.
            let is_same = (&row.puzzle, &row.rules) == (&first.puzzle, &first.rules);
            let is_first = stored.is_empty() && row.puzzle.is_some() && is_same;
            if own.column()? != column || is_first && words(&row) != words(&first) {
                return Some(false);
            }
            stored.insert(hasher.hash_one(words(&row)));
        }
    }
    let mut says_something = false;
    for row in iter::once(Ok(first)).chain(theirs) {
        let words = words(&row.ok()?);
        says_something |= !words.is_empty();
        if !words.is_empty() && !stored.contains(&hasher.hash_one(words)) {
            return Some(false);
        }
    }
    Some(says_something)
}
