//! Which rows go to which files.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sudoku_dataset::options::Selection;
use sudoku_program::output::{Target, folder_of};
use sudoku_read::manifest::{CARD, Origin};
use sudoku_support::count;
use sudoku_support::pipeline::chunks;

use crate::format::{Format, hrm};
use crate::spec::Spec;
use crate::store::{Piece, Place};

/// Part numbers have five digits, so that the names sort in the rows' order.
const MAX_PARTS: u64 = 100_000;

/// Where the dataset goes. Standard output, a device or a pipe is no place, and gets no manifest.
pub(super) fn place(spec: &Spec, output: Option<&Path>, resume: bool) -> Result<Option<Place>> {
    let Some(format) = spec.form.format.filter(|_| !spec.needs_folder()) else {
        let folder = (output.filter(|path| *path != "-"))
            .context("splits, --layout hrm and --layout hf need a folder: add -o DIR")?;
        let (name, parent) = (folder.display(), folder_of(folder));
        ensure!(
            folder.is_dir() || folder.symlink_metadata().is_err(),
            "{name} is not a folder, which splits, --layout hrm and --layout hf need"
        );
        ensure!(
            parent.is_dir(),
            "can't write to {name}: there is no folder {}",
            parent.display()
        );
        return Ok(Some(Place::new(folder.to_owned(), None)));
    };
    match Target::resolve(output)? {
        Target::File(path) => beside(&path).map(Some),
        target if resume => bail!("--resume needs -o FILE; {target} is no file"),
        target if spec.form.rows_per_file.is_some() => {
            bail!("--rows-per-file needs -o FILE; {target} is no file")
        }
        Target::Stdout if io::stdout().is_terminal() && !format.is_text() => {
            bail!("{format} would garble the terminal; add -o FILE, or a pipe")
        }
        _ => Ok(None),
    }
}

/// How the run or the dataset that is at an output was made.
pub(super) fn origin_at(output: &Path) -> Option<Origin> {
    match Target::resolve(Some(output)) {
        _ if output.is_dir() => Place::new(output.to_owned(), None).origin(),
        Ok(Target::File(path)) => beside(&path).ok()?.origin(),
        _ => None,
    }
}

/// The place of one file, or of its parts.
fn beside(path: &Path) -> Result<Place> {
    let name = path.file_name().and_then(|name| name.to_str());
    let name = name.context("a manifest can't record a file name that isn't valid Unicode")?;
    Ok(Place::new(path.with_file_name(""), Some(name)))
}

/// The pieces of a dataset whose file is called `output`, or else of a folder.
pub(super) fn pieces(spec: &Spec, output: Option<&str>) -> Result<Vec<Piece>> {
    let selections = spec.rows.selections()?;
    let size = spec.form.rows_per_file.unwrap_or(u64::MAX);
    ensure!(size > 0, "--rows-per-file must be at least 1");
    let parts = |each: &Selection| (each.ids.end - each.ids.start).div_ceil(size);
    let total = selections.iter().map(parts).fold(0, u64::saturating_add);
    ensure!(
        total <= MAX_PARTS,
        "--rows-per-file {size} would make {}; the limit is {}",
        count::of(total, "file"),
        count::grouped(MAX_PARTS)
    );
    let mut pieces = Vec::new();
    for (index, selection @ Selection { split, ids, .. }) in selections.iter().enumerate() {
        // A selection without rows still gets one file.
        let ranges = chunks(ids.clone(), size).chain(ids.is_empty().then(|| ids.clone()));
        for (number, ids) in ranges.enumerate() {
            let part = spec.form.rows_per_file.map(|_| format!("-{number:05}"));
            let (name, part) = (selection.name(), part.unwrap_or_default());
            pieces.push(Piece {
                selection: index,
                split: split.clone(),
                ids,
                paths: match (output.map(Format::split_name), spec.form.format) {
                    (Some((stem, extension)), _) => vec![format!("{stem}{part}{extension}")],
                    (None, Some(format)) => vec![format!("{name}{part}.{format}")],
                    (None, None) => hrm::paths(name, index == 0),
                },
            });
        }
    }
    pieces.extend(spec.has_card().then(|| Piece {
        selection: selections.len(),
        split: None,
        ids: 0..0,
        paths: vec![CARD.to_owned()],
    }));
    Ok(pieces)
}
