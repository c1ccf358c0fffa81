//! Starts a run, or takes up an earlier one.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use sudoku_program::output::{check_renaming, remove};
use sudoku_read::manifest::Origin;

use super::Store;
use super::journal::{Mark, Unfinished};
use super::salvage::{Marks, Reached, Saved};

impl Store<'_> {
    /// How the run to resume was made, which settles what the command leaves open.
    pub(crate) fn origin_to_resume(&self) -> Option<&Origin> {
        let unfinished = self.unfinished.as_ref().map(|run| &run.origin);
        let finished = self.finished.as_ref().map(|old| &old.origin);
        unfinished.or(finished).filter(|_| self.args.resume)
    }

    /// Starts or resumes the run. Returns the pieces left to write, with the rows saved of each.
    pub(crate) fn begin(&mut self, origin: &Origin) -> Result<Vec<(usize, Reached)>> {
        self.hash = origin.hash();
        if self.args.resume {
            // Without a check, other arguments may just be damage.
            let is_damaged = |run: &Unfinished| !run.is_checked && run.origin != *origin;
            if self.args.force && self.unfinished.as_ref().is_some_and(is_damaged) {
                self.args.resume = false;
                self.survey(&HashSet::new())?;
            } else {
                self.salvage(origin)?;
            }
            self.check_losses()?;
        }
        let replaces = self.really_replaced().next().is_some();
        check_renaming(&self.place.manifest_path(), replaces, self.inputs)?;

        if !self.args.resume || self.unfinished.is_none() {
            self.unfinished = None;
            for name in &self.losses.abandoned {
                remove(&self.place.folder.join(name))?;
            }
            self.journal.restart(origin)?;
        }
        self.journal.add_superseded(&self.losses.superseded)?;

        let left = |(piece, saved): (usize, &Saved)| match saved {
            Saved::Nothing => Some((piece, Reached::default())),
            Saved::Rows(reached, _) => Some((piece, *reached)),
            Saved::Complete(_) => None,
        };
        Ok(self.saved.iter().enumerate().filter_map(left).collect())
    }

    /// Finds what earlier runs left of each piece, and which files must prove to be ours.
    fn salvage(&mut self, origin: &Origin) -> Result<()> {
        let (place, mut marks) = (self.place, Vec::new());
        if let Some(run) = &self.unfinished {
            ensure!(
                run.origin == *origin,
                "{place} has an unfinished run with other arguments; repeat them, or start again \
                 with --force and without --resume\n  then: {}\n  now:  {origin}",
                run.origin
            );
            marks.extend_from_slice(&run.marks);
        }
        // A finished dataset's manifest serves as marks too, so that its missing files are made again.
        let same = self.finished.iter().filter(|old| old.origin == *origin);
        marks.extend(same.flat_map(|old| &old.files).map(Mark::from));
        let marks = Marks::new(&place.folder, marks);

        // Files get their names in order, so the first speaks for a run whose journal is lost.
        let had_run = self.journal.is_kept || place.has(&self.pieces[0].paths[0]);
        let may_lack_marks = had_run && !self.has_manifest;
        let mut ours = HashSet::new();
        for (piece, saved) in self.pieces.iter().zip(&mut self.saved) {
            *saved = marks.salvage(piece, self.hash);
            for (index, name) in piece.paths.iter().enumerate() {
                if let Saved::Complete(files) = saved {
                    ours.extend(files[index].is_published.then_some(name));
                } else if !self.args.force
                    && place.folder.join(name).is_file()
                    && (may_lack_marks && matches!(saved, Saved::Nothing)
                        || marks.complete(name).is_some_and(|file| file.is_published))
                {
                    self.twins.insert(name.clone());
                    *saved = Saved::Nothing;
                }
            }
        }
        self.survey(&ours)?;
        if let Some(old) = &self.finished
            && old.origin != *origin
            && !self.args.force
            && old.files.iter().any(|file| place.has(&file.path))
        {
            bail!(
                "{place} has a finished dataset with other arguments; add --force to replace it\n  \
                 then: {}\n  now:  {origin}\n{}",
                old.origin,
                self.list_losses()
            );
        }
        Ok(())
    }
}
