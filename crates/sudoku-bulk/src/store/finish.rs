//! Gives the last files their names, and writes the manifest.

use std::collections::HashSet;
use std::fs;
use std::io::Write;

use anyhow::{Result, bail};
use sudoku_program::output::{Partial, working_path};

use super::Store;
use super::salvage::Saved;
use crate::format::Format;
use crate::manifest::{Entry, Manifest, Origin};

impl Store<'_> {
    /// Completes the dataset and returns its manifest. If that is the very manifest that the
    /// result is `expected` to match, it stays as it is, so that a difference remains visible.
    pub(crate) fn finish(
        &mut self,
        origin: Origin,
        expected: Option<&Manifest>,
    ) -> Result<Manifest> {
        let mut entries = Vec::new();
        let mut unpublished = Vec::new();
        for (piece, saved) in self.pieces.iter().zip(&self.saved) {
            let Saved::Complete(files) = saved else {
                bail!("{} was never written", piece.paths[0]);
            };
            for (name, file) in piece.paths.iter().zip(files) {
                let path = self.place.folder.join(name);
                if file.is_published {
                    // An interrupted attempt to replace the file with its like may have left one.
                    let _ = fs::remove_file(working_path(&path));
                } else {
                    unpublished.push(path);
                }
                entries.push(Entry {
                    path: name.clone(),
                    split: piece.split.clone(),
                    first_id: piece.ids.start,
                    rows: piece.rows(),
                    bytes: file.checksum.bytes(),
                    sha256: file.checksum.sha256(),
                });
            }
        }
        let manifest = Manifest::new(origin, self.place.output.clone(), entries);

        // Everything that needs room on the disk comes before the first old file is replaced.
        let stored = expected
            .filter(|_| expected == self.old_manifest.as_ref())
            .unwrap_or(&manifest);
        let manifest_file = self.stage(stored)?;
        for path in unpublished {
            Partial::reopen(&path, self.inputs)?.publish(self.flags.force)?;
        }
        self.remove_superseded(&manifest);
        manifest_file.map_or(Ok(()), |file| file.publish(true))?;
        self.keeps_journal = false;
        Ok(manifest)
    }

    /// Writes the manifest under its working name, unless it is there already.
    fn stage(&self, manifest: &Manifest) -> Result<Option<Partial>> {
        let partial = Partial::create(&self.place.folder.join(&self.place.manifest), self.inputs)?;
        if self.old_manifest.as_ref() == Some(manifest) {
            return Ok(None);
        }
        let written = partial.file().write_all(manifest.to_json()?.as_bytes());
        written.map_err(|error| partial.error(&error))?;
        Ok(Some(partial))
    }

    /// Removes the replaced dataset's surplus parts and splits, which a reader of `*.csv` would
    /// take for new ones. Files of another format, and files that were changed since, stay.
    fn remove_superseded(&self, manifest: &Manifest) {
        fn extension(path: &str) -> &str {
            Format::split_name(path).1
        }
        let paths: HashSet<_> = manifest
            .files
            .iter()
            .map(|file| file.path.as_str())
            .collect();
        let extensions: HashSet<_> = paths.iter().map(|path| extension(path)).collect();
        let surplus = self.old_files.iter().filter(|old| {
            !paths.contains(old.path.as_str()) && extensions.contains(extension(&old.path))
        });
        for old in surplus.filter(|_| self.flags.force) {
            let path = self.place.folder.join(&old.path);
            if old.describes(&path).is_some() {
                let _ = fs::remove_file(path);
            }
        }
    }
}
