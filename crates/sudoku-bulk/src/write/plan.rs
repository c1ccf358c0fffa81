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

pub(super) enum Plan {
    /// Standard output, a device or a pipe: one piece, and no manifest.
    Stream(Target),
    Files(Place, Vec<Piece>),
}

impl Plan {
    pub(super) fn new(
        spec: &Spec,
        selections: &[Selection],
        output: Option<&Path>,
        resume: bool,
    ) -> Result<Self> {
        let output = output.filter(|path| *path != "-");
        let Some(format) = spec.form.format.filter(|_| !spec.needs_folder()) else {
            let folder =
                output.context("splits, --layout hrm and --layout hf need a folder: add -o DIR")?;
            return in_folder(spec, selections, folder);
        };
        match Target::resolve(output)? {
            Target::File(path) => beside(spec, selections, &path),
            target if resume => bail!("--resume needs -o FILE; {target} is no file"),
            target if spec.form.rows_per_file.is_some() => {
                bail!("--rows-per-file needs -o FILE; {target} is no file")
            }
            target if target.is_stdout() && io::stdout().is_terminal() && !format.is_text() => {
                bail!("{format} would garble the terminal; add -o FILE, or a pipe")
            }
            target => Ok(Self::Stream(target)),
        }
    }
}

/// How the run or the dataset that is at an output was made.
pub(super) fn origin_at(output: &Path) -> Option<Origin> {
    if output.is_dir() {
        return Place::new(output.to_owned(), None).origin();
    }
    let Ok(Target::File(path)) = Target::resolve(Some(output)) else {
        return None;
    };
    Place::new(path.with_file_name(""), Some(path.file_name()?.to_str()?)).origin()
}

/// One file, or its parts, named after `path`.
fn beside(spec: &Spec, selections: &[Selection], path: &Path) -> Result<Plan> {
    let name = path.file_name().and_then(|name| name.to_str());
    let name = name.context("a manifest can't record a file name that isn't valid Unicode")?;
    let pieces = pieces_for(spec, selections, Some(name))?;
    let place = Place::new(path.with_file_name(""), Some(name));
    Ok(Plan::Files(place, pieces))
}

fn in_folder(spec: &Spec, selections: &[Selection], folder: &Path) -> Result<Plan> {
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
    let pieces = pieces_for(spec, selections, None)?;
    let place = Place::new(folder.to_owned(), None);
    Ok(Plan::Files(place, pieces))
}

/// The pieces of a dataset whose file is called `output`, or else of a folder.
pub(super) fn pieces_for(
    spec: &Spec,
    selections: &[Selection],
    output: Option<&str>,
) -> Result<Vec<Piece>> {
    let mut pieces = pieces(spec, selections, |index, part| {
        let split = selections[index].name();
        match (output.map(Format::split_name), spec.form.format) {
            (Some((stem, extension)), _) => vec![format!("{stem}{part}{extension}")],
            (None, Some(format)) => vec![format!("{split}{part}.{format}")],
            (None, None) => hrm::paths(split, index == 0),
        }
    })?;
    pieces.extend(spec.has_card().then(|| Piece {
        selection: 0,
        encoder: selections.len(),
        split: None,
        ids: 0..0,
        paths: vec![CARD.to_owned()],
    }));
    Ok(pieces)
}

/// Cuts the selections into parts. `paths` is given a selection's index and a part's suffix.
fn pieces(
    spec: &Spec,
    selections: &[Selection],
    paths: impl Fn(usize, &str) -> Vec<String>,
) -> Result<Vec<Piece>> {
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
    for (selection, Selection { split, ids, .. }) in selections.iter().enumerate() {
        // A selection without rows still gets one file.
        let ranges = chunks(ids.clone(), size).chain(ids.is_empty().then(|| ids.clone()));
        for (number, ids) in ranges.enumerate() {
            let part = spec.form.rows_per_file.map(|_| format!("-{number:05}"));
            pieces.push(Piece {
                selection,
                encoder: selection,
                split: split.clone(),
                ids,
                paths: paths(selection, &part.unwrap_or_default()),
            });
        }
    }
    Ok(pieces)
}
