//! Holds a run against the manifest that it remakes.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use sudoku_dataset::options::Selection;
use sudoku_program::report;
use sudoku_read::checksum::Digest;
use sudoku_read::manifest::Manifest;

use super::plan::{Plan, pieces_for};
use crate::spec::Spec;

/// Refuses a manifest that lists other files than its arguments and its `output` give.
pub(super) fn check_listing(
    manifest: &Manifest,
    spec: &Spec,
    selections: &[Selection],
) -> Result<()> {
    let output = manifest.output.as_deref();
    ensure!(
        output.is_none() == spec.needs_folder(),
        "its output and its arguments disagree on whether the dataset is a folder"
    );
    if let Some(name) = output {
        ensure!(
            Path::new(name).file_name() == Some(name.as_ref()),
            "its output, {name:?}, is no plain file name"
        );
    }
    let pieces = pieces_for(spec, selections, output)?;
    let planned = pieces.iter().flat_map(|piece| {
        let describe = |path| (path, &piece.split, piece.ids.start, piece.rows());
        piece.paths.iter().map(describe)
    });
    let listed =
        (manifest.files.iter()).map(|file| (&file.path, &file.split, file.first_id, file.rows));
    if let Some((planned, listed)) = planned
        .clone()
        .zip(listed)
        .find(|(one, other)| one != other)
    {
        let [planned, listed] = [planned, listed].map(|(path, split, first_id, rows)| {
            let split = split
                .as_ref()
                .map_or(String::new(), |name| format!(" of {name}"));
            format!("{path:?} with {rows} rows{split} from row {first_id}")
        });
        bail!("its files and its arguments disagree: it lists {listed}, where they give {planned}");
    }
    let (planned, listed) = (planned.count(), manifest.files.len());
    ensure!(
        planned == listed,
        "its files and its arguments disagree: they give {planned} files, not {listed}"
    );
    Ok(())
}

/// Refuses to write through a link that a manifest names, and not the user: it could lead anywhere.
pub(super) fn check_links(plan: &Plan) -> Result<()> {
    if let Plan::Files(place, pieces) = plan
        && let mut names = pieces.iter().flat_map(|piece| &piece.paths)
        && let Some(link) = names.find_map(|name| place.link_on_the_way(name))
    {
        bail!(
            "{} is a link, which remake doesn't follow; choose another place with -o",
            link.display()
        );
    }
    Ok(())
}

/// Whether the files that were `made`, given by size and hash, are the listed ones. Names the others.
pub(super) fn matches(manifest: &Manifest, made: impl Iterator<Item = (u64, Digest)>) -> bool {
    let mut all_match = true;
    for (file, (bytes, digest)) in manifest.files.iter().zip(made) {
        if bytes != file.bytes || digest != file.digest {
            report::note(format_args!(
                "{:?} did not come out as the manifest says",
                file.path
            ));
            all_match = false;
        }
    }
    all_match
}
