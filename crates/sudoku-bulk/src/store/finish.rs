//! Gives the last files their names, and writes the manifest.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use sudoku_program::output::{Partial, folder_of, remove, sync_folder, working_path};
use sudoku_read::manifest::{Entry, Manifest, Origin};

use super::Store;
use super::losses::check_replaceable;
use super::salvage::Saved;

impl Store<'_> {
    /// The manifest of the new files, once all are written.
    pub(crate) fn manifest(&self, origin: Origin) -> Result<Manifest> {
        let mut entries = Vec::new();
        for (piece, saved) in self.pieces.iter().zip(&self.saved) {
            let Saved::Complete(files) = saved else {
                bail!("{} was never written", piece.paths[0]);
            };
            entries.extend(piece.paths.iter().zip(files).map(|(name, file)| Entry {
                path: name.clone(),
                split: piece.split.clone(),
                first_id: piece.ids.start,
                rows: piece.rows(),
                bytes: file.bytes,
                digest: file.digest.clone(),
            }));
        }
        Ok(Manifest::new(origin, self.place.output.clone(), entries))
    }

    /// Completes the dataset. The old manifest goes before the first old file, and the new one
    /// comes after the last new file, so that a manifest never stands beside files that differ.
    pub(crate) fn finish(&mut self, manifest: &Manifest) -> Result<()> {
        // All that is slow, or needs room on the disk, comes before anything goes.
        let mut superseded = Vec::new();
        for old in &self.losses.superseded {
            let path = self.place.folder.join(&old.path);
            let unchanged = old.describes(&path);
            let unchanged = unchanged.with_context(|| format!("can't read {}", path.display()))?;
            superseded.extend(unchanged.then_some(path));
        }
        let new_manifest = self.stage(manifest)?;

        if new_manifest.is_some() && self.found.has_manifest {
            remove(&self.place.manifest_path())?;
            sync_folder(self.folder());
        }
        for name in &self.losses.outdated {
            let path = self.place.folder.join(name);
            remove(&path)?;
            sync_folder(folder_of(&path));
        }
        superseded.iter().try_for_each(|path| remove(path))?;
        for (path, is_published) in self.complete_files() {
            match is_published {
                // An interrupted attempt to make the file again may have left one.
                true => remove(&working_path(&path))?,
                false => Partial::reopen(&path, self.inputs)?.publish(self.flags.force)?,
            }
        }
        new_manifest.map_or(Ok(()), |file| file.publish(true))?;
        self.keeps_journal = false;
        Ok(())
    }

    /// Whether the new files are all still waiting, because something else is at the output.
    pub(crate) fn would_replace(&self) -> bool {
        self.waits
    }

    /// Gives up the files that are waiting, and leaves the output as it was.
    pub(crate) fn discard(&mut self) -> Result<()> {
        self.complete_files()
            .try_for_each(|(path, _)| remove(&working_path(&path)))?;
        self.keeps_journal = false;
        Ok(())
    }

    /// Each file's path, and whether it has that name yet.
    fn complete_files(&self) -> impl Iterator<Item = (PathBuf, bool)> {
        let files = self
            .pieces
            .iter()
            .zip(&self.saved)
            .flat_map(|(piece, saved)| {
                piece.paths.iter().zip(match saved {
                    Saved::Complete(files) => &files[..],
                    _ => &[],
                })
            });
        files.map(|(name, file)| (self.place.folder.join(name), file.is_published))
    }

    /// Writes the manifest under its working name, unless the one that is there stays.
    fn stage(&self, manifest: &Manifest) -> Result<Option<Partial>> {
        let path = self.place.manifest_path();
        if self.keeps_manifest() || self.found.manifest.as_ref() == Some(manifest) {
            return remove(&working_path(&path)).map(|()| None);
        }
        check_replaceable(&path)?;
        let mut partial = Partial::create(&path, self.inputs)?;
        let written = partial
            .file()
            .as_ref()
            .write_all(manifest.to_json()?.as_bytes());
        written.map_err(|error| partial.error(&error))?;
        if let Ok(old) = path.metadata() {
            // Some file systems have no permissions to set.
            let _ = partial.file().set_permissions(old.permissions());
        }
        partial.close()?;
        Ok(Some(partial))
    }
}
