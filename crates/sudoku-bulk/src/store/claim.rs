//! Locks the output, and decides whether what is there may go. Nothing is changed yet.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use sudoku_program::output::{Inputs, folder_of, outdated_manifests, working_path};
use sudoku_read::checksum::Hash;
use sudoku_read::manifest::Manifest;

use super::journal::Journal;
use super::losses::{Found, Losses, check_replaceable};
use super::salvage::Saved;
use super::{Flags, Piece, Place, Store, make_folder};

/// An unfinished run that took this long isn't thrown away for want of a flag.
const PRECIOUS_SECONDS: u64 = 60;

impl<'a> Store<'a> {
    pub(crate) fn claim(
        place: &'a Place,
        pieces: &'a [Piece],
        flags: Flags,
        inputs: &'a Inputs,
        remade: Option<&'a Manifest>,
    ) -> Result<Self> {
        // This is the longest name of all, and otherwise wouldn't be tried until the end.
        let probe = working_path(&place.manifest_path()).symlink_metadata();
        ensure!(
            !probe.is_err_and(|error| error.kind() == ErrorKind::InvalidFilename),
            "can't write to {place}: the name is too long to have a manifest beside it"
        );
        let journal_path = place.folder.join(&place.journal);
        let mut new_folders = Vec::new();
        make_folder(folder_of(&journal_path), &mut new_folders)?;
        let journal = Journal::lock(journal_path, &place.path(), inputs)?;
        let mut store = Self {
            place,
            pieces,
            flags,
            inputs,
            found: Found::default(),
            keeps_journal: !journal.is_empty(),
            journal,
            remade,
            losses: Losses::default(),
            waits: false,
            twins: HashSet::new(),
            saved: vec![Saved::Nothing; pieces.len()],
            hash: Hash::default(),
            open: BTreeMap::new(),
            new_folders,
            started: Instant::now(),
            earlier_seconds: 0,
            next_save: Duration::ZERO,
        };
        store.found = Found {
            unfinished: store.journal.read(flags.force)?,
            manifest: read_manifest(place)?,
            has_manifest: place.has(&place.manifest),
        };
        // What a resumed run loses depends on its arguments, which may lack their seed so far.
        if !flags.resume {
            store.survey(|_| false)?;
            store.check_losses()?;
        }
        Ok(store)
    }

    /// Whether the manifest here is the one that is being remade, which stays as it is.
    pub(super) fn keeps_manifest(&self) -> bool {
        self.remade.is_some_and(|remade| {
            remade.output == self.place.output && self.found.manifest.as_ref() == Some(remade)
        })
    }

    /// Lists the losses, and refuses if the run would touch one of its inputs.
    pub(super) fn survey(&mut self, is_ours: impl Fn(&str) -> bool) -> Result<()> {
        let Self { place, pieces, .. } = *self;
        self.losses = Losses::survey(place, pieces, &self.found, self.flags.resume, is_ours);
        if self.keeps_manifest() {
            self.losses.manifest = None;
        }
        self.losses.outdated = self.outdated_manifests()?;
        for (_, name) in self.losses.all() {
            self.inputs.check(&place.folder.join(name))?;
        }
        let new = pieces.iter().flat_map(|piece| &piece.paths);
        (new.chain([&place.manifest]))
            .try_for_each(|name| self.inputs.check(&working_path(&place.folder.join(name))))
    }

    fn outdated_manifests(&self) -> Result<Vec<PathBuf>> {
        let (folder, own) = (&self.place.folder, self.place.manifest_path());
        let new = self.pieces.iter().flat_map(|piece| &piece.paths);
        let names = new.chain(self.losses.superseded.iter().map(|old| &old.path));
        let files = Vec::from_iter(names.map(|name| folder.join(name)));
        let real = |path: &Path| path.canonicalize().ok();
        let is_remade = |path: &Path| {
            (self.remade).is_some_and(|remade| Manifest::read(path).is_ok_and(|it| it == *remade))
        };
        let outdated = outdated_manifests(&files, |it| real(it) == real(&own) || is_remade(it))?;
        let name = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).to_owned();
        Ok(outdated.iter().map(name).collect())
    }

    /// Refuses the losses, unless `--force` allows them.
    pub(super) fn check_losses(&self) -> Result<()> {
        let Self {
            place,
            flags,
            found,
            losses,
            ..
        } = self;
        let replaced = || {
            losses
                .replaced
                .iter()
                .filter(|name| !self.twins.contains(*name))
        };
        // A resumed run mostly finds that the manifest is the one that it would write.
        let is_resumed = flags.resume && found.manifest.is_some();
        for name in replaced().chain(losses.manifest.iter().filter(|_| !is_resumed)) {
            check_replaceable(&place.folder.join(name))?;
        }
        if flags.force {
            return Ok(());
        }
        let unfinished = found.unfinished.as_ref().filter(|_| !flags.resume);
        ensure!(
            unfinished.is_none_or(|run| run.seconds() < PRECIOUS_SECONDS),
            "{place} has an unfinished run; add --resume to continue it or --force to start again\n{}",
            losses.list(place)
        );
        let superseded = losses.superseded.iter().map(|old| &old.path);
        // Our own manifest alone is in nobody's way once its files are deleted.
        let old = found.manifest.iter().filter(|_| !flags.resume);
        let listed = old.flat_map(|old| &old.files).map(|file| &file.path);
        let foreign = losses.manifest.iter().filter(|_| found.manifest.is_none());
        let mut in_the_way = (replaced().chain(superseded))
            .chain(listed.filter(|name| place.has(name)))
            .chain(foreign)
            .map(Path::new)
            .chain(losses.outdated.iter().map(AsRef::as_ref));
        let Some(name) = in_the_way.next() else {
            return Ok(());
        };
        let or_resume = unfinished.map_or("", |_| ", or --resume to continue the unfinished run");
        bail!(
            "{} already exists; add --force to replace it{or_resume}\n{}",
            place.folder.join(name).display(),
            losses.list(place)
        )
    }
}

/// A file that is no manifest is just in the way, but one that can't be read may list anything.
fn read_manifest(place: &Place) -> Result<Option<Manifest>> {
    let path = place.manifest_path();
    match path.is_file().then(|| Manifest::read(&path)).transpose() {
        Err(error) if !error.is::<io::Error>() => Ok(None),
        result => result,
    }
}
