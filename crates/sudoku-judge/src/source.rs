//! The files of `--from`, or boards in their place.

use std::path::PathBuf;
use std::{iter, slice};

use anyhow::{Context, Result, bail, ensure};
use sudoku_dataset::options::{Arguments, Flaw, Flaws, Offered, Options};
use sudoku_read::inputs::{InputFile, inputs, one_split, settle};
use sudoku_read::manifest::ExcludedFile;
use sudoku_read::{ReadError, Reader, Record};
use sudoku_sizes::Boards;
use sudoku_support::count;

use crate::exclude::sha256;

/// The arguments with the size that the manifests of their source record, unless they have one.
pub fn with_its_size(given: Arguments) -> Result<Arguments> {
    let named = given.0.iter().filter(|(name, _)| name == "from");
    let paths = Vec::from_iter(named.map(|(_, path)| PathBuf::from(path)));
    if paths.is_empty() || given.get("size").is_some() {
        return Ok(given);
    }
    let size = settle(None, &inputs(&paths, drop)?)?.size;
    Ok(given.with("size", size.name()))
}

/// Gathers any rows that are held in memory, from the files that the options name if there are any.
/// Returns what a manifest records of those. The exclusions must be known. `progress` counts
/// puzzles, and its error ends the run.
pub fn load(
    rows: &mut Options,
    threads: usize,
    progress: impl FnMut(u64) -> Result<()>,
    note: impl Fn(String),
) -> Result<Vec<ExcludedFile>> {
    if rows.from.is_empty() {
        return rows.gather(threads, progress).map(|()| Vec::new());
    }
    let mut files = Vec::new();
    for path in &rows.from {
        let all = inputs(slice::from_ref(path), &note)?;
        files.extend(one_split(path, all, "name the files to take")?);
    }
    let recorded = files.iter().map(record).collect::<Result<Vec<_>>>()?;
    let options = sudoku_read::Options {
        column: rows.column.clone(),
        size: settle(Some(rows.recipe.size), &files)?.size,
        ..Default::default()
    };
    let (none, length) = (Boards::new(rows.recipe.rules()), rows.offer_rows());
    let all = recorded.iter().flat_map(|file| {
        let (records, error) = match Reader::open(file.path.as_ref(), &options) {
            Ok(records) => (Some(records), None),
            Err(error) => (None, Some(Err(error))),
        };
        let records = records.into_iter().flatten().chain(error);
        offers(
            records,
            format!("{}, line", file.path),
            none.clone(),
            length,
        )
    });
    let mut all = all.peekable();
    let names = Vec::from_iter(recorded.iter().map(|file| &*file.path)).join(", ");
    let has_blanks = |first: &Offered| first.puzzles.iter().any(|cells| cells.contains(&0));
    match all.peek() {
        None => bail!("{names} has no boards"),
        Some(Ok(first)) if !has_blanks(first) => bail!(
            "{names} starts with solved grids, not puzzles; `sudoku puzzle FILE` carves puzzles from grids"
        ),
        _ => {}
    }
    let flaws = rows.gather_from(all, threads, progress)?;
    warn(&flaws, rows, note);
    Ok(recorded)
}

/// Likewise from boards, which count from 0.
pub fn load_boards(
    rows: &mut Options,
    boards: impl Iterator<Item = Result<Record, ReadError>> + Send,
    threads: usize,
    progress: impl FnMut(u64) -> Result<()>,
    note: impl Fn(String),
) -> Result<()> {
    let none = Boards::new(rows.recipe.rules());
    let all = offers(boards, "row".to_owned(), none, rows.offer_rows());
    let flaws = rows.gather_from(all, threads, progress)?;
    warn(&flaws, rows, note);
    Ok(())
}

fn record(file: &InputFile) -> Result<ExcludedFile> {
    let (path, name) = (&file.path, file.path.display());
    ensure!(
        *path != *"-" && (path.is_file() || path.is_dir()),
        "a source is a file that can be hashed and read again, which {name} is not"
    );
    let name = path.to_str();
    let name = name.context("a manifest can't record a file name that isn't valid Unicode")?;
    Ok(ExcludedFile {
        path: name.to_owned(),
        sha256: sha256(path)?,
    })
}

/// An error comes after the records before it, which may be all that are needed.
fn offers(
    records: impl Iterator<Item = Result<Record, ReadError>>,
    origin: String,
    none: Boards,
    length: usize,
) -> impl Iterator<Item = Result<Offered>> {
    let mut records = records.peekable();
    let is_classic = |item: &Result<Record, _>| item.as_ref().is_ok_and(|it| it.rules.is_none());
    iter::from_fn(move || {
        if let Some(item) = records.next_if(|item| !is_classic(item)) {
            return Some(item.map_err(Into::into).and_then(|Record { line, .. }| {
                bail!("{origin} {line}: this puzzle is a variant, and a source takes only classic ones")
            }));
        }
        let mut offered = Offered {
            puzzles: none.clone(),
            origin: origin.clone(),
            places: Vec::new(),
        };
        for record in iter::from_fn(|| records.next_if(is_classic)?.ok()).take(length) {
            offered.puzzles.push(&record.puzzle);
            offered.places.push(record.line);
        }
        (!offered.places.is_empty()).then_some(Ok(offered))
    })
}

fn warn(flaws: &Flaws, rows: &Options, note: impl Fn(String)) {
    for (flaw, puzzles, first) in flaws {
        let cause = match flaw {
            Flaw::Unsolved => "without exactly one solution",
            Flaw::Repeated if rows.recipe.augment.most() > 0 => {
                "equal or equivalent to an earlier one"
            }
            Flaw::Repeated => "equal to an earlier one",
            Flaw::Crowded => "with too many clues for this request",
        };
        let puzzles = count::of(*puzzles, "puzzle");
        note(format!(
            "warning: left out {puzzles} {cause}, first at {first}"
        ));
    }
}
