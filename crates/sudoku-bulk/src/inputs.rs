//! The files that the arguments stand for.

use std::collections::HashMap;
use std::fs;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::{Handle, is_same_file};
use sudoku_judge::audit::{self, Listing, Whole};
use sudoku_program::manifest;
use sudoku_program::report;
use sudoku_read::{Options, ReadError, Reader, Record, files_in, hrm};

use crate::format::card;
use crate::manifest::Manifest;

/// A file of boards, and what its manifest says of it.
pub struct InputFile {
    pub(crate) path: PathBuf,
    pub(crate) part_of: Option<Listing>,
}

impl InputFile {
    /// Starts to read its records.
    pub fn open(
        self,
        options: &Options,
        ignore_groups: bool,
    ) -> Result<audit::Input<impl Iterator<Item = Result<Record, ReadError>> + use<>>> {
        let reader = Reader::open(&self.path, options)?;
        let regroup = move |mut record: Record| {
            record.group.take_if(|_| ignore_groups);
            record
        };
        Ok(audit::Input {
            name: reader.name().to_owned(),
            records: reader.map(move |record| record.map(regroup)),
            part_of: self.part_of,
        })
    }
}

/// A file, folder or manifest, and the side that the user put it on.
pub(crate) struct Argument {
    pub(crate) path: PathBuf,
    pub(crate) side: Option<String>,
}

impl Argument {
    pub(crate) fn plain(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            side: None,
        }
    }
}

/// Files by a hash of their identity, since there may be too many to keep open.
#[derive(Default)]
struct Seen(HashMap<u64, Argument>);

impl Seen {
    /// Pipes and devices have none, since opening them may wait or lose data.
    fn identity(&self, path: &Path) -> Option<(u64, PathBuf)> {
        let files = [path.to_owned(), path.join(hrm::INPUTS)];
        let file = (files.into_iter()).find(|file| path != "-" && file.is_file())?;
        Some((
            self.0.hasher().hash_one(Handle::from_path(&file).ok()?),
            file,
        ))
    }

    /// Those of `files` that no earlier call had, under any name, as files of `side`.
    fn keep_new(&mut self, files: Vec<InputFile>, side: Option<&str>) -> Result<Vec<InputFile>> {
        let (mut new, mut identities) = (Vec::new(), Vec::new());
        for mut input in files {
            let identity = self.identity(&input.path);
            let earlier = identity.as_ref().and_then(|(hash, file)| {
                let earlier = self.0.get(hash)?;
                let is_same = is_same_file(&earlier.path, file).ok()?;
                is_same.then_some((earlier, file))
            });
            match earlier {
                Some((earlier, file)) if earlier.side.as_deref() != side => {
                    let [first, second] = [earlier.side.as_deref(), side].map(|side| {
                        side.map_or("without a side".to_owned(), |name| format!("in {name}"))
                    });
                    let file = file.display();
                    bail!("{file} is named both {first} and {second}; a file has one side");
                }
                // A test set that is a link to the training set shouldn't pass in silence.
                Some((earlier, file)) if earlier.path != *file => report::note(format_args!(
                    "warning: {} is the same file as {}, and is read once",
                    file.display(),
                    earlier.path.display()
                )),
                Some(_) => {}
                None => {
                    let side = side.map(str::to_owned);
                    if let Some(name) = side.clone() {
                        input.part_of = Some(Listing::on_side(name, input.part_of));
                    }
                    identities.extend(identity.map(|(hash, path)| (hash, Argument { path, side })));
                    new.push(input);
                }
            }
        }
        self.0.extend(identities);
        Ok(new)
    }
}

/// A manifest, or a folder with one, stands for the files that it lists. So `data` and `data/*`
/// both work. A file that several arguments stand for comes once.
pub fn inputs(arguments: &[PathBuf]) -> Result<Vec<InputFile>> {
    inputs_on_sides(&Vec::from_iter(
        arguments.iter().map(|path| Argument::plain(path)),
    ))
}

pub(crate) fn inputs_on_sides(arguments: &[Argument]) -> Result<Vec<InputFile>> {
    let manifests: Vec<_> = arguments
        .iter()
        .map(|argument| manifest::meant_by(&argument.path))
        .collect();
    let (mut inputs, mut seen) = (Vec::new(), Seen::default());
    for (Argument { side, .. }, manifest) in arguments.iter().zip(&manifests) {
        if let Some(manifest) = manifest {
            inputs.extend(seen.keep_new(listed(manifest)?, side.as_deref())?);
        }
    }
    for (Argument { path, side }, manifest) in arguments.iter().zip(manifests) {
        if manifest.is_none() {
            let unlisted = |path| InputFile {
                path,
                part_of: None,
            };
            let files = files_in(path).into_iter().map(unlisted).collect();
            inputs.extend(seen.keep_new(files, side.as_deref())?);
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
    let mut paths = Vec::from_iter(arguments.iter().flat_map(|path| files_in(path)));
    for manifest in arguments.iter().filter_map(|path| manifest::meant_by(path)) {
        let files = Manifest::read(&manifest)?.files;
        paths.extend(files.iter().map(|file| manifest.with_file_name(&file.path)));
        paths.push(manifest);
    }
    Ok(paths)
}

fn listed(manifest: &Path) -> Result<Vec<InputFile>> {
    let mut inputs: Vec<InputFile> = Vec::new();
    let Manifest { origin, files, .. } = Manifest::read(manifest)?;
    let mut arguments = origin.arguments;
    for option in ["--shard", "--hash"] {
        if let Some(at) = arguments.iter().position(|argument| argument == option) {
            arguments.drain(at..arguments.len().min(at + 2));
        }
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
            let part_of = Some(Listing {
                whole: Whole::Split(format!("{arguments:?} {:?}", entry.split)),
                rows: Some(entry.rows),
            });
            inputs.push(InputFile { path, part_of });
        }
    }
    Ok(inputs)
}
