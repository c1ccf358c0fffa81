//! Which rows go to which files.

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sudoku_program::output::{Target, folder_of};
use sudoku_support::count;
use sudoku_support::pipeline::chunks;

use super::request::{Request, Set};
use crate::format::{Format, hrm};
use crate::manifest;
use crate::store::{Piece, Place};

/// Part numbers have five digits, so that the names sort in the rows' order.
const MAX_PARTS: u64 = 100_000;

pub(super) enum Plan {
    /// Standard output, a device or a pipe: one piece, and no manifest.
    Stream(Target),
    Files(Place, Vec<Piece>),
}

impl Plan {
    pub(super) fn new(request: &Request<'_>) -> Result<Self> {
        let (args, format) = (request.args, request.format);
        let output = args.output.as_deref().filter(|path| *path != "-");
        if args.split.is_some() || request.is_hrm() {
            let folder = output.context("splits and --layout hrm need a folder: add -o DIR")?;
            return in_folder(request, folder);
        }
        match Target::resolve(output)? {
            Target::File(path) => beside(request, &path),
            target if args.run.resume => bail!("--resume needs -o FILE; {target} is no file"),
            target if args.rows_per_file.is_some() => {
                bail!("--rows-per-file needs -o FILE; {target} is no file")
            }
            target if target.is_stdout() && io::stdout().is_terminal() && !format.is_text() => {
                bail!("{format} would garble the terminal; add -o FILE, or a pipe")
            }
            target => Ok(Self::Stream(target)),
        }
    }
}

/// One file, or its parts, named after `path`.
fn beside(request: &Request<'_>, path: &Path) -> Result<Plan> {
    let name = path.file_name().and_then(|name| name.to_str());
    let name = name.context("a manifest can't record a file name that isn't valid Unicode")?;
    let (stem, extension) = Format::split_name(name);
    let pieces = parts(request, 0, stem, extension)?;
    let place = Place {
        folder: path.with_file_name(""),
        output: Some(name.to_owned()),
        manifest: format!("{name}{}", manifest::SUFFIX),
        journal: format!("{name}.resume"),
    };
    Ok(Plan::Files(place, pieces))
}

fn in_folder(request: &Request<'_>, folder: &Path) -> Result<Plan> {
    let (name, parent) = (folder.display(), folder_of(folder));
    ensure!(
        folder.is_dir() || folder.symlink_metadata().is_err(),
        "{name} is not a folder, which splits and --layout hrm need"
    );
    ensure!(
        parent.is_dir(),
        "can't write to {name}: there is no folder {}",
        parent.display()
    );

    let mut pieces = Vec::new();
    for (index, set) in request.sets.iter().enumerate() {
        let split = set.split.map_or(hrm::DEFAULT_SPLIT, |split| &split.name);
        if request.is_hrm() {
            pieces.push(piece(
                index,
                set,
                set.ids.clone(),
                hrm::paths(split, index == 0),
            ));
        } else {
            pieces.extend(parts(
                request,
                index,
                split,
                &format!(".{}", request.format),
            )?);
        }
    }
    let place = Place {
        folder: folder.to_owned(),
        output: None,
        manifest: manifest::IN_FOLDER.to_owned(),
        journal: "dataset.resume".to_owned(),
    };
    Ok(Plan::Files(place, pieces))
}

fn parts(request: &Request<'_>, index: usize, stem: &str, extension: &str) -> Result<Vec<Piece>> {
    let set = &request.sets[index];
    let Some(size) = request.args.rows_per_file else {
        return Ok(vec![piece(
            index,
            set,
            set.ids.clone(),
            vec![format!("{stem}{extension}")],
        )]);
    };
    ensure!(size > 0, "--rows-per-file must be at least 1");
    let parts = |set: &Set<'_>| (set.ids.end - set.ids.start).div_ceil(size);
    let total = request.sets.iter().map(parts).fold(0, u64::saturating_add);
    ensure!(
        total <= MAX_PARTS,
        "--rows-per-file {size} would make {}; the limit is {}",
        count::of(total, "file"),
        count::grouped(MAX_PARTS)
    );
    // A set without rows still gets one file.
    let ranges = chunks(set.ids.clone(), size).chain(set.ids.is_empty().then(|| set.ids.clone()));
    let part = |(number, ids)| {
        piece(
            index,
            set,
            ids,
            vec![format!("{stem}-{number:05}{extension}")],
        )
    };
    Ok(ranges.enumerate().map(part).collect())
}

fn piece(index: usize, set: &Set<'_>, ids: Range<u64>, paths: Vec<String>) -> Piece {
    Piece {
        set: index,
        split: set.split.map(|split| split.name.clone()),
        ids,
        paths,
    }
}
