//! The files of `--exclude`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sudoku_dataset::options::Options;
use sudoku_dataset::{Exclusion, SplitBy};
use sudoku_read::checksum::{Checksum, Hash};
use sudoku_read::inputs::{inputs, settle};
use sudoku_read::manifest::ExcludedFile;
use sudoku_read::{Detail, Reader, hrm};
use sudoku_support::count;
use sudoku_support::spelling::{option, option_with};

use crate::classes::{Ambiguous, Keying, collect};

/// Has the recipe exclude all boards in the files or datasets that the options name, and the further
/// `hashes`. Returns what a manifest records of the files. `progress` counts boards, and its error
/// ends the run.
pub fn load(
    Options {
        recipe, exclude, ..
    }: &mut Options,
    mut hashes: Vec<u64>,
    ambiguous: Ambiguous,
    threads: usize,
    mut progress: impl FnMut(u64) -> Result<()>,
    note: impl Fn(String),
) -> Result<Vec<ExcludedFile>> {
    let (mut files, rule, inputs) = (Vec::new(), recipe.rule(), inputs(exclude, &note)?);
    let options = sudoku_read::Options {
        detail: Detail::Source,
        takes_every_board: true,
        size: settle(Some(recipe.size), &inputs)?.size,
        ..Default::default()
    };
    for input in inputs {
        let (sha256, name) = (sha256(&input.path)?, input.path.to_str());
        let path = name.context("a manifest can't record a file name that isn't valid Unicode")?;
        let (before, mut has_puzzles) = (hashes.len(), false);
        let records = Reader::open(&input.path, &options)?.inspect(|record| {
            has_puzzles |= record
                .as_ref()
                .is_ok_and(|record| record.puzzle.contains(&0));
        });
        let (size, keying) = (recipe.size, Keying { rule, ambiguous });
        let classless = collect(records, size, keying, threads, &mut hashes, &mut progress);
        let classless = classless.with_context(|| format!("can't exclude {path}"))?;
        let is_empty = hashes.len() == before && classless == 0;
        ensure!(
            !is_empty || input.part_of.is_some(),
            "{path} has no boards to exclude"
        );
        if classless > 0 {
            note(format!(
                "warning: {path} has {} without a single solution, which exclude nothing",
                count::of(classless, "board")
            ));
        }
        if recipe.rules().has_few_grids() && rule == SplitBy::Class && !has_puzzles && !is_empty {
            note(format!(
                "warning: {path} has only solved grids; to exclude their puzzles, leave out {}",
                option_with("split-by", SplitBy::Class.name())
            ));
        }
        let path = path.to_owned();
        files.push(ExcludedFile { path, sha256 });
    }
    recipe.exclude = Exclusion::from_class_hashes(hashes);
    Ok(files)
}

/// The hash of a file, or of an HRM split's puzzles.
pub fn sha256(path: &Path) -> Result<String> {
    let file = if path.is_dir() {
        &path.join(hrm::INPUTS)
    } else {
        path
    };
    ensure!(
        file.is_file() && path != "-",
        "{} needs a file that can be hashed and read again, which {} is not",
        option("exclude"),
        path.display()
    );
    let digest = Checksum::of_file(Hash::Sha256, file);
    Ok(digest
        .with_context(|| format!("can't read {}", path.display()))?
        .hex)
}
