//! Starts a run, or takes up an earlier one.

use std::collections::HashSet;

use anyhow::{Result, bail};
use sudoku_program::output::{check_renaming, remove};
use sudoku_read::manifest::Origin;

use super::Store;
use super::journal::{Mark, Unfinished};
use super::salvage::{Marks, Reached, Saved};

impl Store<'_> {
    /// How the run to resume was made, which settles what the command leaves open.
    pub(crate) fn origin_to_resume(&self) -> Option<&Origin> {
        let unfinished = self.found.unfinished.as_ref().map(|run| &run.origin);
        let finished = self.found.manifest.as_ref().map(|old| &old.origin);
        unfinished.or(finished).filter(|_| self.flags.resume)
    }

    /// Starts or resumes the run. Returns the pieces left to write, with the rows saved of each.
    pub(crate) fn begin(&mut self, origin: &Origin) -> Result<Vec<(usize, Reached)>> {
        self.hash = origin.hash();
        // Without a check, other arguments may just be damage.
        let is_other = |run: &Unfinished| !run.is_checked && run.origin != *origin;
        if self.flags.resume
            && self.flags.force
            && self.found.unfinished.as_ref().is_some_and(is_other)
        {
            self.flags.resume = false;
            self.survey(|_| false)?;
            self.check_losses()?;
        }
        if self.flags.resume {
            self.salvage(origin)?;
            self.check_finished_dataset(origin)?;
            self.check_losses()?;
        }
        let losses = &self.losses;
        self.waits = self.found.has_manifest
            || !losses.replaced.is_empty()
            || !losses.superseded.is_empty()
            || !losses.outdated.is_empty();
        let replaces = losses
            .replaced
            .iter()
            .any(|name| !self.twins.contains(name));
        check_renaming(&self.place.manifest_path(), replaces, self.inputs)?;

        match self.found.unfinished.take() {
            Some(run) if self.flags.resume => self.earlier_seconds = run.seconds(),
            _ => {
                for name in &losses.abandoned {
                    remove(&self.place.folder.join(name))?;
                }
                self.keeps_journal = false;
                self.journal.restart(origin)?;
            }
        }
        self.journal.add_superseded(&losses.superseded)?;

        let left = |(piece, saved): (usize, &Saved)| match saved {
            Saved::Nothing => Some((piece, Reached::default())),
            Saved::Rows(reached, _) => Some((piece, *reached)),
            Saved::Complete(_) => None,
        };
        Ok(self.saved.iter().enumerate().filter_map(left).collect())
    }

    /// Finds what earlier runs left of each piece, and which files must prove to be ours.
    fn salvage(&mut self, origin: &Origin) -> Result<()> {
        let (place, marks) = (self.place, Marks::new(self.marks_to_resume(origin)?));
        // Files get their names in order, so the first speaks for a run whose journal is lost.
        let had_run = self.keeps_journal || place.has(&self.pieces[0].paths[0]);
        let may_lack_marks = had_run && !self.found.has_manifest;
        let mut ours = HashSet::new();
        for (piece, saved) in self.pieces.iter().zip(&mut self.saved) {
            *saved = marks.salvage(&place.folder, piece, self.hash);
            for (index, name) in piece.paths.iter().enumerate() {
                if let Saved::Complete(files) = saved {
                    ours.extend(files[index].is_published.then_some(name.as_str()));
                } else if !self.flags.force
                    && place.folder.join(name).is_file()
                    && (may_lack_marks && matches!(saved, Saved::Nothing)
                        || marks.is_published(&place.folder, name))
                {
                    self.twins.insert(name.clone());
                    *saved = Saved::Nothing;
                }
            }
        }
        self.survey(|name| ours.contains(name))
    }

    /// A finished dataset's manifest serves as marks too, so that its missing files are made again.
    fn marks_to_resume(&self, origin: &Origin) -> Result<Vec<Mark>> {
        let mut marks = Vec::new();
        if let Some(run) = &self.found.unfinished {
            if run.origin != *origin {
                bail!(
                    "{} has an unfinished run with other arguments; repeat them, or start again \
                     with --force and without --resume\n  then: {}\n  now:  {origin}",
                    self.place,
                    run.origin
                );
            }
            marks.extend_from_slice(&run.marks);
        }
        let same = self
            .found
            .manifest
            .iter()
            .filter(|old| old.origin == *origin);
        marks.extend(same.flat_map(|old| &old.files).map(Mark::from));
        Ok(marks)
    }

    fn check_finished_dataset(&self, origin: &Origin) -> Result<()> {
        let place = self.place;
        if let Some(old) = &self.found.manifest
            && old.origin != *origin
            && !self.flags.force
            && old.files.iter().any(|file| place.has(&file.path))
        {
            bail!(
                "{place} has a finished dataset with other arguments; add --force to replace it\n  \
                 then: {}\n  now:  {origin}\n{}",
                old.origin,
                self.losses.list(place)
            );
        }
        Ok(())
    }
}
