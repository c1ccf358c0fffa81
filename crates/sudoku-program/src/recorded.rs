//! What manifests say about the boards in the files that a command reads.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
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
    /// The rule that each dataset of puzzles was asked to keep its splits apart by.
    pub rules: Vec<SplitBy>,
}

impl Recorded {
    /// The `given` rule, or else the one that all datasets were asked for, or else the strictest.
    pub fn split_by(&self, given: Option<SplitBy>) -> SplitBy {
        let is_common = |rule: &SplitBy| self.rules.iter().all(|other| other == rule);
        let common = self.rules.first().copied().filter(is_common);
        given.or(common).unwrap_or(SplitBy::Both)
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
            "{name} was made with --size {}, but {owner} has --size {}",
            own.name(),
            size.name()
        );
        rules.extend(rule);
    }
    let size = settled.map(|(size, _)| size).unwrap_or_default();
    Ok(Recorded { size, rules })
}

/// Grids have no rule to choose. A rule that a manifest only implies was nobody's choice.
fn of(Manifest { arguments, .. }: &Manifest) -> Result<(Size, Option<SplitBy>)> {
    let size = value_of(arguments, "--size").map_or(Ok(Size::Nine), str::parse)?;
    let has_puzzles = arguments.first().is_some_and(|kind| kind == "puzzles");
    let is_named = |rule: &&SplitBy| value_of(arguments, "--split-by") == Some(rule.name());
    let rule = *SplitBy::ALL.iter().find(is_named).unwrap_or(&SplitBy::Both);
    Ok((size, has_puzzles.then_some(rule)))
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
