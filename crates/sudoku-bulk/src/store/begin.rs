//! Decides what becomes of whatever is at the output already.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use sudoku_program::output::working_path;
use sudoku_program::output::{Inputs, folder_of};

use super::journal::{Journal, Mark};
use super::salvage::{Marks, Saved};
use super::{Flags, Piece, Place, Store, make_folder};
use crate::manifest::{Manifest, Origin};

/// An unfinished run that took this long isn't thrown away for want of a flag.
const PRECIOUS_SECONDS: u64 = 60;

impl<'a> Store<'a> {
    /// Locks the output and looks at what is there, changing nothing.
    pub(crate) fn claim(
        place: &'a Place,
        pieces: &'a [Piece],
        flags: Flags,
        inputs: &'a Inputs,
        expected: Option<&Manifest>,
    ) -> Result<Self> {
        // This is the longest name of all, and otherwise wouldn't be tried until the end.
        let manifest_path = place.folder.join(&place.manifest);
        let probe = working_path(&manifest_path).symlink_metadata();
        ensure!(
            !probe.is_err_and(|error| error.kind() == ErrorKind::InvalidFilename),
            "can't write to {place}: the name is too long to have a manifest beside it"
        );
        let journal_path = place.folder.join(&place.journal);
        let mut new_folders = Vec::new();
        make_folder(folder_of(&journal_path), &mut new_folders)?;
        let journal = Journal::lock(journal_path, &place.path(), inputs)?;
        let store = Self {
            place,
            pieces,
            flags,
            inputs,
            unfinished: journal.read()?,
            keeps_journal: !journal.is_empty(),
            journal,
            old_manifest: manifest_path
                .is_file()
                .then(|| Manifest::read(&manifest_path).ok())
                .flatten(),
            old_files: Vec::new(),
            is_replacing: false,
            saved: vec![Saved::Nothing; pieces.len()],
            open_piece: 0,
            open_files: Vec::new(),
            new_folders,
            started: Instant::now(),
            earlier_seconds: 0,
            next_save: Duration::ZERO,
        };
        let new = pieces.iter().flat_map(|piece| &piece.paths);
        let old = store.old_manifest.iter().flat_map(|old| &old.files);
        let abandoned = store.unfinished.iter().flat_map(|run| &run.marks);
        for name in new
            .chain(old.map(|file| &file.path))
            .chain(abandoned.map(|mark| &mark.path))
        {
            let path = place.folder.join(name);
            inputs.check(&path)?;
            inputs.check(&working_path(&path))?;
        }
        inputs.check(&working_path(&manifest_path))?;
        // The manifest that is being remade stays as it is.
        if expected.is_none() || expected != store.old_manifest.as_ref() {
            inputs.check(&manifest_path)?;
        }
        if !flags.resume && !flags.force {
            let seconds = store.unfinished.as_ref().map_or(0, |run| run.seconds());
            ensure!(
                seconds < PRECIOUS_SECONDS,
                "{place} has an unfinished run; add --resume to continue it or --force to start again"
            );
            store.check_in_the_way(|_| false)?;
        }
        Ok(store)
    }

    /// The seed of the run to resume, for a command that gives none.
    pub(crate) fn seed_to_resume(&self) -> Option<u64> {
        let unfinished = self.unfinished.as_ref().map(|run| &run.origin);
        let finished = self.old_manifest.as_ref().map(|manifest| &manifest.origin);
        unfinished
            .or(finished)
            .filter(|_| self.flags.resume)?
            .seed()
    }

    /// Starts or resumes the run. Returns the pieces left to write, with the rows saved of each.
    pub(crate) fn begin(&mut self, origin: &Origin) -> Result<Vec<(usize, u64)>> {
        let marks = Marks::new(if self.flags.resume {
            self.marks_to_resume(origin)?
        } else {
            Vec::new()
        });
        let folder = &self.place.folder;
        self.saved = self
            .pieces
            .iter()
            .map(|piece| marks.salvage(folder, piece))
            .collect();
        let (mut published, mut to_redo) = (HashSet::new(), false);
        for (piece, saved) in self.pieces.iter().zip(&self.saved) {
            for (index, path) in piece.paths.iter().enumerate() {
                if let Saved::Complete(files) = saved {
                    published.extend(files[index].is_published.then_some(path.as_str()));
                } else if marks.is_published(folder, path) {
                    published.insert(path);
                    to_redo = true;
                }
            }
        }
        self.is_replacing = self.check_in_the_way(|path| published.contains(path))?;
        // The intact files of a piece that lost another are about to be replaced with their like.
        self.flags.force |= to_redo;

        let old_entries = self
            .old_manifest
            .iter()
            .flat_map(|manifest| &manifest.files);
        self.old_files = old_entries.map(Mark::from).collect();
        match self.unfinished.take() {
            Some(run) if self.flags.resume => self.earlier_seconds = run.seconds(),
            run => self.start_afresh(origin, run.map_or(Vec::new(), |run| run.marks))?,
        }

        let left = self
            .saved
            .iter()
            .enumerate()
            .filter_map(|(piece, saved)| match saved {
                Saved::Nothing => Some((piece, 0)),
                Saved::Rows(rows, _) => Some((piece, *rows)),
                Saved::Complete(_) => None,
            });
        Ok(left.collect())
    }

    /// A finished dataset's manifest serves as marks too, so that its missing files are made again.
    fn marks_to_resume(&self, origin: &Origin) -> Result<Vec<Mark>> {
        let refuse = |what: &str, other: &Origin, advice: &str| {
            let place = self.place;
            bail!(
                "{place} has {what} with other arguments; {advice}\n  then: {other}\n  now:  {origin}"
            )
        };
        let mut marks = Vec::new();
        if let Some(run) = &self.unfinished {
            if run.origin != *origin {
                return refuse(
                    "an unfinished run",
                    &run.origin,
                    "repeat them, or start again without --resume",
                );
            }
            marks.extend_from_slice(&run.marks);
        }
        match &self.old_manifest {
            Some(old) if old.origin == *origin => marks.extend(old.files.iter().map(Mark::from)),
            Some(old)
                if !self.flags.force && old.files.iter().any(|file| self.exists(&file.path)) =>
            {
                return refuse(
                    "a finished dataset",
                    &old.origin,
                    "add --force to replace it",
                );
            }
            _ => {}
        }
        Ok(marks)
    }

    /// Whether there are files to replace, other than those that `is_ours`. That needs `--force`.
    fn check_in_the_way(&self, is_ours: impl Fn(&str) -> bool) -> Result<bool> {
        let new = self.pieces.iter().flat_map(|piece| &piece.paths);
        let old = self
            .old_manifest
            .iter()
            .flat_map(|old| &old.files)
            .map(|file| &file.path);
        // Our own manifest alone is in nobody's way once its files are deleted.
        let foreign_manifest = self.old_manifest.is_none().then_some(&self.place.manifest);
        let mut is_replacing = false;
        for name in new.chain(old).chain(foreign_manifest) {
            if !self.exists(name) || is_ours(name) {
                continue;
            }
            let path = self.place.folder.join(name);
            let is_file = !path.exists() || path.is_file();
            ensure!(
                is_file,
                "{} is in the way, and is not a regular file",
                path.display()
            );
            let or_resume = match self.unfinished.is_some() && !self.flags.resume {
                true => ", or --resume to continue the unfinished run",
                false => "",
            };
            ensure!(
                self.flags.force,
                "{} already exists; add --force to replace it{or_resume}",
                path.display()
            );
            is_replacing = true;
        }
        Ok(is_replacing)
    }

    fn exists(&self, name: &str) -> bool {
        self.place.folder.join(name).symlink_metadata().is_ok()
    }

    fn start_afresh(&mut self, origin: &Origin, abandoned: Vec<Mark>) -> Result<()> {
        for mark in abandoned {
            let _ = fs::remove_file(working_path(&self.place.folder.join(&mark.path)));
            self.old_files.extend(mark.complete.then_some(mark));
        }
        self.keeps_journal = false;
        self.journal.restart(origin)
    }
}
