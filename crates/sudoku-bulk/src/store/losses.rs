//! All that a run would replace or delete. One list serves the refusal and the deed.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::{Itertools, chain};
use sudoku_program::output::{outdated_manifests, working_path};
use sudoku_read::manifest::Manifest;

use super::Store;
use super::journal::Mark;
use crate::format::Format;

/// An unfinished run that took this long isn't thrown away for want of a flag.
const PRECIOUS_SECONDS: u64 = 60;

/// Names are within the dataset's folder.
#[derive(Default)]
pub(super) struct Losses {
    /// Files under the names of new ones.
    replaced: Vec<String>,
    /// The manifest, unless it stays as it is.
    manifest: Option<String>,
    /// An earlier dataset's surplus parts and splits, which a reader of `*.csv` would take for new
    /// ones. Each goes only if its hash shows that it is unchanged.
    pub(super) superseded: Vec<Mark>,
    /// The manifests of other datasets, all of whose files are replaced.
    pub(super) outdated: Vec<PathBuf>,
    /// The working files of an unfinished run that isn't resumed.
    pub(super) abandoned: Vec<PathBuf>,
    /// Other working files, which a fresh run takes over for its own.
    leftovers: Vec<PathBuf>,
}

impl Losses {
    /// Whether they include more than working files and the manifest.
    pub(super) fn has_files(&self) -> bool {
        !(self.replaced.is_empty() && self.superseded.is_empty() && self.outdated.is_empty())
    }

    /// Everything that goes, and what becomes of it.
    fn all(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let replaced = chain(&self.replaced, &self.manifest).map(|it| ("replace", it.as_ref()));
        let superseded = self.superseded.iter().map(|old| Path::new(&old.path));
        let others = chain!(&self.outdated, &self.abandoned, &self.leftovers).map(AsRef::as_ref);
        let deleted = BTreeSet::from_iter(superseded.chain(others));
        replaced.chain(deleted.into_iter().map(|name| ("delete", name)))
    }
}

impl Store<'_> {
    /// Lists the losses, and refuses if the run would touch one of its inputs. The files that are
    /// `ours` are already as this run would make them.
    pub(super) fn survey(&mut self, ours: &HashSet<&String>) -> Result<()> {
        let (place, is_fresh) = (self.place, !self.args.resume);
        let new = Vec::from_iter(self.pieces.iter().flat_map(|piece| &piece.paths));
        let given_up = (self.unfinished.iter().filter(|_| is_fresh)).flat_map(|run| &run.marks);
        let superseded = self.surplus(&new, given_up.clone());
        let replaced = new.iter().filter(|it| place.has(it) && !ours.contains(*it));
        let abandoned = given_up.map(|mark| working_path(mark.path.as_ref()));
        let is_here = |name: &PathBuf| place.has(name) && place.link_on_the_way(name).is_none();
        let written = new.iter().copied().chain([&place.manifest]);
        let working = Vec::from_iter(written.map(|name| working_path(name.as_ref())));
        let journal = self.unfinished.iter().map(|_| (&place.journal).into());
        let leftovers = working.iter().cloned().chain(journal);
        self.losses = Losses {
            replaced: replaced.map(|name| name.to_string()).collect(),
            manifest: (self.has_manifest && !self.keeps_manifest()).then(|| place.manifest.clone()),
            outdated: self.outdated(superseded.iter().map(|old| &old.path).chain(new))?,
            superseded,
            abandoned: abandoned.unique().filter(is_here).collect(),
            leftovers: leftovers.filter(|it| is_fresh && place.has(it)).collect(),
        };
        let lost = self.losses.all().map(|(_, name)| name);
        let mut touched = lost.chain(working.iter().map(AsRef::as_ref));
        touched.try_for_each(|name| self.inputs.check(&place.folder.join(name)))
    }

    /// The files of earlier runs that look like the `new` ones, but have none of their names.
    fn surplus<'m>(&self, new: &[&String], given_up: impl Iterator<Item = &'m Mark>) -> Vec<Mark> {
        let names = HashSet::<_>::from_iter(new);
        let extensions = HashSet::<_>::from_iter(new.iter().map(|it| Format::split_name(it).1));
        let is_surplus = |old: &Mark| {
            !names.contains(&&old.path)
                && extensions.contains(Format::split_name(&old.path).1)
                && self.place.link_on_the_way(&old.path).is_none()
                && old.fits(&self.place.folder.join(&old.path))
        };
        let old_files = chain!(
            (self.finished.iter().flat_map(|old| &old.files)).map(Mark::from),
            (self.unfinished.iter()).flat_map(|run| run.superseded.clone()),
            given_up.filter(|mark| mark.complete).cloned(),
        );
        // A resumed run finds the same file in the old manifest and in its journal.
        let distinct = old_files.unique_by(|old| (old.path.clone(), old.digest.clone()));
        distinct.filter(is_surplus).collect()
    }

    /// The manifests of other datasets that list these files.
    fn outdated<'n>(&self, names: impl Iterator<Item = &'n String>) -> Result<Vec<PathBuf>> {
        let (folder, own) = (&self.place.folder, self.place.manifest_path());
        let files = Vec::from_iter(names.map(|name| folder.join(name)));
        let is_own = |path: &Path| {
            let is_remade = |remade| Manifest::read(path).is_ok_and(|it| &it == remade);
            path.canonicalize().ok() == own.canonicalize().ok()
                || self.remade.is_some_and(is_remade)
        };
        let name = |path: PathBuf| path.strip_prefix(folder).unwrap_or(&path).to_owned();
        let outdated = outdated_manifests(&files, is_own)?;
        Ok(outdated.into_iter().map(name).collect())
    }

    /// The files under the names of new ones, but for those that may prove equal.
    pub(super) fn really_replaced(&self) -> impl Iterator<Item = &String> {
        (self.losses.replaced.iter()).filter(|name| !self.twins.contains(*name))
    }

    /// Refuses the losses, unless `--force` allows them.
    pub(super) fn check_losses(&self) -> Result<()> {
        let (place, losses, is_fresh) = (self.place, &self.losses, !self.args.resume);
        // A resumed run mostly finds that the manifest is the one that it would write.
        let manifest = (losses.manifest.iter()).filter(|_| is_fresh || self.finished.is_none());
        for name in self.really_replaced().chain(manifest) {
            check_replaceable(&place.folder.join(name))?;
        }
        if self.args.force {
            return Ok(());
        }
        let unfinished = self.unfinished.as_ref().filter(|_| is_fresh);
        ensure!(
            unfinished.is_none_or(|run| run.seconds < PRECIOUS_SECONDS),
            "{place} has an unfinished run; add --resume to continue it or --force to start again\n{}",
            self.list_losses()
        );
        let listed = (self.finished.iter().filter(|_| is_fresh)).flat_map(|old| &old.files);
        let files = chain!(
            self.really_replaced(),
            losses.superseded.iter().map(|old| &old.path),
            listed.map(|file| &file.path).filter(|name| place.has(name)),
            // Our own manifest alone is in nobody's way once its files are deleted.
            losses.manifest.iter().filter(|_| self.finished.is_none()),
        );
        let Some(name) = chain(files.map(PathBuf::from), losses.outdated.clone()).next() else {
            return Ok(());
        };
        let or_resume = unfinished.map_or("", |_| ", or --resume to continue the unfinished run");
        bail!(
            "{} already exists; add --force to replace it{or_resume}\n{}",
            place.folder.join(name).display(),
            self.list_losses()
        )
    }

    /// The end of a refusal.
    pub(super) fn list_losses(&self) -> String {
        let path = |name: &Path| self.place.folder.join(name);
        let line = |(verb, name)| format!("\n  {verb} {}", path(name).display());
        format!("--force would:{}", self.losses.all().map(line).join(""))
    }
}

/// Refuses what even `--force` doesn't replace.
pub(super) fn check_replaceable(path: &Path) -> Result<()> {
    let name = path.display();
    match path.symlink_metadata() {
        Ok(found) if found.is_symlink() => {
            bail!("{name} is a link, which is never replaced; remove it, or write elsewhere")
        }
        Ok(found) if !found.is_file() => bail!("{name} is in the way, and is not a regular file"),
        _ => Ok(()),
    }
}
