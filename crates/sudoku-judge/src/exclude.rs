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

use crate::classes::{Ambiguous, Keying};

/// Has the recipe exclude all boards in the files or datasets that the options name, and the further
/// `hashes`. Returns what a manifest records of the files. `progress` counts boards, and its error
/// ends the run.
pub fn load(
    rows: &mut Options,
    mut hashes: Vec<u64>,
    ambiguous: Ambiguous,
    threads: usize,
    mut progress: impl FnMut(u64) -> Result<()>,
    note: impl Fn(String),
) -> Result<Vec<ExcludedFile>> {
    let (mut files, inputs) = (Vec::new(), inputs(&rows.exclude, &note)?);
    let options = sudoku_read::Options {
        detail: Detail::Source,
        takes_every_board: true,
        size: settle(Some(rows.recipe.size), &inputs)?.size,
        ..Default::default()
    };
    let keying = Keying {
        rules: options.size.into(),
        split_by: rows.recipe.rule(),
        ambiguous,
    };
    let needs_puzzles = keying.rules.has_few_grids() && keying.split_by == SplitBy::Class;
    for input in inputs {
        let (sha256, name) = (sha256(&input.path)?, input.path.to_str());
        let path = name.context("a manifest can't record a file name that isn't valid Unicode")?;
        let (mut is_empty, mut has_puzzles) = (true, false);
        let records = Reader::open(&input.path, &options)?.inspect(|record| {
            is_empty = false;
            has_puzzles |= record.as_ref().is_ok_and(|it| it.puzzle.contains(&0));
        });
        let classless = keying.collect(records, threads, &mut hashes, &mut progress);
        let classless = classless.with_context(|| format!("can't exclude {path}"))?;
        if is_empty {
            ensure!(input.part_of.is_some(), "{path} has no boards to exclude");
        } else if needs_puzzles && !has_puzzles {
            let option = option_with("split-by", SplitBy::Class.name());
            note(format!(
                "warning: {path} has only solved grids; to exclude their puzzles, leave out {option}"
            ));
        }
        if classless > 0 {
            let boards = count::of(classless, "board");
            note(format!(
                "warning: {path} has {boards} without a single solution, which exclude nothing"
            ));
        }
        let path = path.to_owned();
        files.push(ExcludedFile { path, sha256 });
    }
    rows.recipe.exclude = Exclusion::from_class_hashes(hashes);
    Ok(files)
}

/// The hash of a file, or of an HRM split's puzzles.
pub fn sha256(path: &Path) -> Result<String> {
    let (inner, name) = (path.join(hrm::INPUTS), path.display());
    let file = if path.is_dir() { &inner } else { path };
    ensure!(
        file.is_file() && path != "-",
        "{} needs a file that can be hashed and read again, which {name} is not",
        option("exclude")
    );
    let hex = Checksum::of_file(Hash::Sha256, file).map(|digest| digest.hex);
    hex.with_context(|| format!("can't read {name}"))
}
