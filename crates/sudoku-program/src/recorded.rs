//! What manifests say about the boards in the files that a command reads.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use sudoku_sizes::{Size, SplitBy};

use crate::manifest::{self, value_of, whole};

/// All that is needed of one.
#[derive(Deserialize)]
struct Manifest {
    arguments: Vec<String>,
    files: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    path: String,
    bytes: u64,
}

impl Manifest {
    fn read(path: &Path) -> Result<Self> {
        manifest::read(path, |_| Ok(()))
    }
}

/// The boards of one or more datasets.
#[derive(Clone, Debug)]
pub struct Recorded {
    /// Their size.
    pub size: Size,
    /// What kept the splits of each 4×4 or 6×6 dataset apart, and its name.
    rules: Vec<(SplitBy, String)>,
}

impl Recorded {
    /// The `given` rule, or else the one that the manifests agree on.
    pub fn split_by(&self, given: Option<SplitBy>) -> Result<SplitBy> {
        let (None, Some((rule, name))) = (given, self.rules.first()) else {
            return Ok(given.unwrap_or_default());
        };
        match self.rules.iter().find(|(other, _)| other != rule) {
            Some((other_rule, other)) => bail!(
                "the rows of {name} are compared by {rule}, but those of {other} by {other_rule}; \
                 choose one rule with --split-by"
            ),
            None => Ok(*rule),
        }
    }
}

/// The arguments that made this file, if a manifest lists it.
pub fn arguments_of(file: &Path) -> Option<Vec<String>> {
    Some(listing(file)?.arguments)
}

/// The `given` size, or else that of the manifests among `paths` or beside them, or else 9×9. They
/// must agree.
pub fn settle(given: Option<Size>, paths: &[PathBuf]) -> Result<Recorded> {
    let mut settled = given.map(|size| (size, "this run".to_owned()));
    let (mut rules, mut wholes) = (Vec::new(), HashSet::new());
    for path in paths {
        let manifest = match manifest::meant_by(path) {
            Some(named) => Some(Manifest::read(&named)?),
            // Thousands of parts shouldn't each have their one manifest read.
            None => wholes.insert(whole(path)).then(|| listing(path)).flatten(),
        };
        let Some(manifest) = manifest else { continue };
        let name = path.display();
        let (own, rule) =
            of(&manifest).with_context(|| format!("can't use the manifest of {name}"))?;
        let (size, owner) = settled.get_or_insert_with(|| (own, name.to_string()));
        ensure!(
            own == *size,
            "{name} was made with --size {}, but the boards of {owner} are {size}",
            own.side()
        );
        rules.extend(own.is_small().then(|| (rule, name.to_string())));
    }
    let size = settled.map(|(size, _)| size).unwrap_or_default();
    Ok(Recorded { size, rules })
}

fn of(Manifest { arguments, .. }: &Manifest) -> Result<(Size, SplitBy)> {
    let size = value_of(arguments, "--size").map_or(Ok(Size::Nine), str::parse)?;
    let has_grids = arguments.first().is_some_and(|kind| kind == "grids");
    let rule =
        match has_grids || value_of(arguments, "--split-by") == Some(SplitBy::Solution.name()) {
            true => SplitBy::Solution,
            false => SplitBy::Class,
        };
    Ok((size, rule))
}

/// The manifest that lists this file, part or HRM split at the length that it has. A file can be
/// read without one, so one that is damaged or out of date doesn't count.
fn listing(path: &Path) -> Option<Manifest> {
    let name = path.file_name()?.to_str()?;
    let is_listed = |entry: &Entry| {
        let bytes = || {
            path.with_file_name(&entry.path)
                .metadata()
                .map(|file| file.len())
        };
        entry.path.split('/').next() == Some(name) && bytes().is_ok_and(|now| now == entry.bytes)
    };
    let mut manifests = manifest::beside(path).flat_map(|file| Manifest::read(&file));
    manifests.find(|manifest| manifest.files.iter().any(is_listed))
}
