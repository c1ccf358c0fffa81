//! Gives the last files their names, and writes the manifest.

use std::io::Write;

use anyhow::{Context, Result};
use sudoku_program::output::{Partial, remove, remove_manifest, working_path};
use sudoku_read::manifest::{Entry, Manifest, Origin};

use super::losses::check_replaceable;
use super::salvage::{Complete, Saved};
use super::{Piece, Store};

impl Store<'_> {
    /// The new files, once all are written.
    fn files(&self) -> impl Iterator<Item = (&Piece, &String, &Complete)> {
        self.pieces
            .iter()
            .zip(&self.saved)
            .flat_map(|(piece, saved)| {
                let Saved::Complete(files) = saved else {
                    unreachable!("{} was never written", piece.paths[0]);
                };
                (piece.paths.iter().zip(files)).map(move |(name, file)| (piece, name, file))
            })
    }

    pub(crate) fn manifest(&self, origin: Origin) -> Manifest {
        let entries = self.files().map(|(piece, name, file)| Entry {
            path: name.clone(),
            split: piece.split.clone(),
            first_id: piece.ids.start,
            rows: piece.rows(),
            digest: file.digest.clone(),
        });
        Manifest::new(origin, self.place.output.clone(), entries.collect())
    }

    /// Completes the dataset. The old manifest goes before the first old file, and the new one
    /// comes after the last new file, so that a manifest never stands beside files that differ.
    pub(crate) fn finish(&mut self, manifest: &Manifest) -> Result<()> {
        // All that is slow, or needs room on the disk, comes before anything goes.
        let (folder, mut superseded) = (&self.place.folder, Vec::new());
        for old in &self.losses.superseded {
            let path = folder.join(&old.path);
            let unchanged = old.describes(&path);
            let unchanged = unchanged.with_context(|| format!("can't read {}", path.display()))?;
            superseded.extend(unchanged.then_some(path));
        }
        let new_manifest = self.stage(manifest)?;

        if new_manifest.is_some() && self.has_manifest {
            remove_manifest(&self.place.manifest_path())?;
        }
        (self.losses.outdated.iter()).try_for_each(|name| remove_manifest(&folder.join(name)))?;
        superseded.iter().try_for_each(|path| remove(path))?;
        for (_, name, file) in self.files() {
            let path = folder.join(name);
            match file.is_published {
                // An interrupted attempt to make the file again may have left one.
                true => remove(&working_path(&path))?,
                false => Partial::reopen(&path, self.inputs)?.publish(self.args.force)?,
            }
        }
        new_manifest.map_or(Ok(()), |file| file.publish(true))?;
        self.journal.is_kept = false;
        Ok(())
    }

    /// Gives up the files that are waiting, and leaves the output as it was.
    pub(crate) fn discard(&mut self) -> Result<()> {
        for (_, name, _) in self.files() {
            remove(&working_path(&self.place.folder.join(name)))?;
        }
        self.journal.is_kept = false;
        Ok(())
    }

    /// Writes the manifest under its working name, unless the one that is there stays.
    fn stage(&self, manifest: &Manifest) -> Result<Option<Partial>> {
        let path = self.place.manifest_path();
        if self.keeps_manifest() || self.finished.as_ref() == Some(manifest) {
            return remove(&working_path(&path)).map(|()| None);
        }
        check_replaceable(&path)?;
        let json = serde_json::to_string_pretty(manifest)? + "\n";
        let mut partial = Partial::create(&path, self.inputs)?;
        (partial.file().as_ref().write_all(json.as_bytes())).map_err(partial.error())?;
        partial.inherit_permissions();
        partial.close()?;
        Ok(Some(partial))
    }
}
