//! The files of `--exclude`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_dataset::{Exclusion, Recipe, SplitBy};
use sudoku_judge::classes::{Ambiguous, Keying};
use sudoku_program::progress::Progress;
use sudoku_program::recorded;
use sudoku_read::{Detail, Options, Reader, hrm};
use sudoku_support::count;

use crate::checksum::{Checksum, Hash};
use crate::inputs::inputs;
use crate::manifest::ExcludedFile;

/// Has the recipe exclude all boards in these files or datasets, and the further `hashes`. Returns
/// what a manifest records of the files.
pub(crate) fn load(
    recipe: &mut Recipe,
    paths: &[PathBuf],
    mut hashes: Vec<u64>,
    ambiguous: Ambiguous,
    threads: usize,
    quiet: bool,
) -> Result<Vec<ExcludedFile>> {
    let (mut files, rule) = (Vec::new(), recipe.rule());
    let options = Options {
        detail: Detail::Source,
        size: recorded::settle(Some(recipe.size), paths)?.size,
        ..Options::default()
    };
    for input in inputs(paths)? {
        let (sha256, name) = (sha256(&input.path)?, input.path.to_str());
        let path = name.context("a manifest can't record a file name that isn't valid Unicode")?;
        let (before, mut has_puzzles) = (hashes.len(), false);
        let records = Reader::open(&input.path, &options)?.inspect(|record| {
            has_puzzles |= record
                .as_ref()
                .is_ok_and(|record| record.puzzle.contains(&0));
        });
        let progress = Progress::new("excluded board", None, quiet);
        let classless = sudoku_judge::classes::collect(
            records,
            recipe.size,
            Keying { rule, ambiguous },
            threads,
            &mut hashes,
            |done| {
                progress.advance(done);
                Ok(())
            },
        );
        let classless = classless.with_context(|| format!("can't exclude {path}"))?;
        let is_empty = hashes.len() == before && classless == 0;
        ensure!(
            !is_empty || input.part_of.is_some(),
            "{path} has no boards to exclude"
        );
        if classless > 0 {
            progress.note(format_args!(
                "warning: {path} has {} without a single solution, which exclude nothing",
                count::of(classless, "board")
            ));
        }
        if recipe.rules().has_few_grids() && rule == SplitBy::Class && !has_puzzles && !is_empty {
            progress.note(format_args!(
                "warning: {path} has only solved grids; to exclude their puzzles, leave out --split-by class"
            ));
        }
        let path = path.to_owned();
        files.push(ExcludedFile { path, sha256 });
    }
    recipe.exclude = Exclusion::from_class_hashes(hashes);
    Ok(files)
}

/// Finds a file that a manifest records, by its hash: among those `given`, under its recorded path,
/// or beside the manifest.
pub(crate) fn find(file: &ExcludedFile, given: &[PathBuf], manifest: &Path) -> Result<PathBuf> {
    let recorded = Path::new(&file.path);
    let beside = [
        recorded.as_os_str(),
        recorded.file_name().unwrap_or_default(),
    ];
    let given = inputs(given)?.into_iter().map(|input| input.path);
    let mut places = given
        .chain([recorded.to_owned()])
        .chain(beside.map(|name| manifest.with_file_name(name)));
    let found =
        places.find(|path| sha256(path).is_ok_and(|hash| hash.eq_ignore_ascii_case(&file.sha256)));
    found.with_context(|| {
        let ExcludedFile { path, sha256 } = file;
        format!(
            "the dataset excludes {path}, which is missing or has changed; \
             name the file with the SHA-256 {sha256} after --exclude"
        )
    })
}

/// The hash of a file, or of an HRM split's puzzles.
pub(crate) fn sha256(path: &Path) -> Result<String> {
    let file = if path.is_dir() {
        &path.join(hrm::INPUTS)
    } else {
        path
    };
    ensure!(
        file.is_file() && path != "-",
        "--exclude needs a file that can be hashed and read again, which {} is not",
        path.display()
    );
    let mut checksum = Checksum::new(Hash::Sha256);
    let read = File::open(file).and_then(|file| checksum.read_up_to(file, u64::MAX));
    read.with_context(|| format!("can't read {}", path.display()))?;
    Ok(checksum.digest().hex)
}
