//! Holds a run against the manifest that it remakes.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use sudoku_program::report;
use sudoku_read::checksum::Digest;
use sudoku_read::manifest::Manifest;

use super::plan;
use crate::spec::Spec;

/// Refuses a manifest that lists other files than its arguments and its `output` give.
pub(super) fn check_listing(manifest: &Manifest, spec: &Spec) -> Result<()> {
    let output = manifest.output.as_deref();
    ensure!(
        output.is_none() == spec.needs_folder(),
        "its output and its arguments disagree on whether the dataset is a folder"
    );
    if let Some(name) = output.filter(|name| Path::new(name).file_name() != Some(name.as_ref())) {
        bail!("its output, {name:?}, is no plain file name");
    }
    let describe = |path: &str, split: &Option<String>, first_id, rows| {
        let split = String::from_iter(split.iter().map(|name| format!(" of {name}")));
        format!("{path:?} with {rows} rows{split} from row {first_id}")
    };
    let mut planned = Vec::new();
    for piece in plan::pieces(spec, output)? {
        let describe = |path: &String| describe(path, &piece.split, piece.ids.start, piece.rows());
        planned.extend(piece.paths.iter().map(describe));
    }
    for (planned, file) in planned.iter().zip(&manifest.files) {
        let listed = describe(&file.path, &file.split, file.first_id, file.rows);
        ensure!(
            listed == *planned,
            "its files and its arguments disagree: it lists {listed}, where they give {planned}"
        );
    }
    let (planned, listed) = (planned.len(), manifest.files.len());
    ensure!(
        planned == listed,
        "its files and its arguments disagree: they give {planned} files, not {listed}"
    );
    Ok(())
}

/// Refuses to write through a link that a manifest names, and not the user: it could lead anywhere.
pub(crate) fn refuse_link(link: Option<&Path>) -> Result<()> {
    match link.map(Path::display) {
        Some(link) => {
            bail!("{link} is a link, which remake doesn't follow; choose another place with -o")
        }
        None => Ok(()),
    }
}

/// Whether the files that were `made` are the listed ones. Names the others.
pub(super) fn matches(manifest: &Manifest, made: impl Iterator<Item = Digest>) -> bool {
    let pairs = manifest.files.iter().zip(made);
    let others = Vec::from_iter(pairs.filter(|(file, made)| file.digest != *made));
    for (file, _) in &others {
        report::note(format!(
            "{:?} did not come out as the manifest says",
            file.path
        ));
    }
    others.is_empty()
}
