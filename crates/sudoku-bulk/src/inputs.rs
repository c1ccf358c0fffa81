//! The files that the arguments stand for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_judge::audit;
use sudoku_read::{Options, Reader, files_in};

use crate::format::card;
use crate::manifest::{self, Manifest};

pub(crate) struct InputFile {
    pub(crate) path: PathBuf,
    /// If a manifest lists it: the arguments of the whole dataset, and its split.
    pub(crate) part_of: Option<String>,
}

impl InputFile {
    pub(crate) fn open(self, options: &Options) -> Result<audit::Input<Reader>> {
        let records = Reader::open(&self.path, options)?;
        Ok(audit::Input {
            name: records.name().to_owned(),
            records,
            part_of: self.part_of,
        })
    }
}

/// A manifest, or a folder with one, stands for the files that it lists. So `data` and `data/*`
/// both work, and neither audits a file twice.
pub(crate) fn inputs(arguments: &[PathBuf]) -> Result<Vec<InputFile>> {
    let manifests: Vec<_> = arguments
        .iter()
        .map(|path| manifest_meant_by(path))
        .collect();
    let mut inputs = Vec::new();
    for manifest in manifests.iter().flatten() {
        inputs.extend(listed(manifest)?);
    }
    let listed: HashSet<_> = inputs.iter().map(|input| input.path.clone()).collect();
    for (path, manifest) in arguments.iter().zip(manifests) {
        if manifest.is_none() && !listed.contains(path) {
            let unlisted = |path| InputFile {
                path,
                part_of: None,
            };
            inputs.extend(files_in(path).into_iter().map(unlisted));
        }
    }

    // A slip in the last name shouldn't show only after hours on the first.
    let (stdin, files): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| input.path == *"-");
    ensure!(stdin.len() < 2, "standard input can be read only once");
    for InputFile { path, .. } in files {
        fs::metadata(path).with_context(|| format!("can't read {}", path.display()))?;
    }
    Ok(inputs)
}

/// Every file behind these arguments, with manifests and all that they list, for outputs to spare.
pub(crate) fn files_behind(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::from_iter(inputs(arguments)?.into_iter().map(|input| input.path));
    for manifest in arguments.iter().filter_map(|path| manifest_meant_by(path)) {
        let files = Manifest::read(&manifest)?.files;
        paths.extend(files.iter().map(|file| manifest.with_file_name(&file.path)));
        paths.push(manifest);
    }
    Ok(paths)
}

fn manifest_meant_by(path: &Path) -> Option<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name == manifest::IN_FOLDER || name.ends_with(manifest::SUFFIX) {
        return Some(path.to_owned());
    }
    Some(path.join(manifest::IN_FOLDER)).filter(|inside| inside.is_file())
}

fn listed(manifest: &Path) -> Result<Vec<InputFile>> {
    let mut inputs: Vec<InputFile> = Vec::new();
    let Manifest { origin, files, .. } = Manifest::read(manifest)?;
    let mut arguments = origin.arguments;
    if let Some(at) = arguments.iter().position(|argument| argument == "--shard") {
        arguments.drain(at..arguments.len().min(at + 2));
    }
    for entry in files {
        // In the HRM layout, a split is a folder of arrays.
        let name = match entry.path.split_once('/') {
            Some((folder, _)) => folder,
            None if entry.path.ends_with(".json") || entry.path == card::NAME => continue,
            None => &entry.path,
        };
        let path = manifest.with_file_name(name);
        if inputs.last().is_none_or(|last| last.path != path) {
            let part_of = Some(format!("{arguments:?} {:?}", entry.split));
            inputs.push(InputFile { path, part_of });
        }
    }
    Ok(inputs)
}
