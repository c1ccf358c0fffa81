//! A file under its working name.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::inputs::Inputs;
use super::locked::open_locked;
use super::network::{sync, sync_folder};
use super::target::folder_of;

/// `NAME.partial`, which is removed when dropped unless it has been published as `NAME`.
pub struct Partial {
    file: File,
    path: PathBuf,
    final_path: PathBuf,
    remove_on_drop: bool,
}

impl Partial {
    /// Starts an empty file, in place of any that a killed run left.
    pub fn create(final_path: &Path, inputs: &Inputs) -> Result<Self> {
        let mut partial = Self::reopen(final_path, inputs)?;
        partial.cut_at(0)?;
        partial.remove_on_drop = true;
        Ok(partial)
    }

    /// Opens the file as an earlier run left it, to be kept even if this run fails.
    pub fn reopen(final_path: &Path, inputs: &Inputs) -> Result<Self> {
        let path = working_path(final_path);
        Ok(Self {
            file: open_locked(&path, final_path, inputs)?,
            path,
            final_path: final_path.to_owned(),
            remove_on_drop: false,
        })
    }

    /// Drops all but the first `length` bytes, and writes on from there.
    pub fn cut_at(&mut self, length: u64) -> io::Result<()> {
        let cut = self.file.set_len(length);
        cut.and_then(|()| self.file.seek(SeekFrom::Start(length)).map(drop))
            .map_err(|error| self.error(&error))
    }

    /// From now on the file is worth resuming, so dropping this leaves it.
    pub fn keep(&mut self) {
        self.remove_on_drop = false;
    }

    /// Names the file in an error.
    pub fn error(&self, error: &io::Error) -> io::Error {
        write_error(self.final_path.display(), error)
    }

    /// The open file.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Waits until the bytes are on the disk, which is when a full one may first show.
    pub fn sync(&self) -> io::Result<()> {
        sync(&self.file).map_err(|error| self.error(&error))
    }

    /// Syncs the file and gives it its name, and the permissions of a file that it replaces.
    pub fn publish(mut self, force: bool) -> Result<()> {
        self.sync()?;
        let name = self.final_path.display();
        check_free(&self.final_path, force)?;
        if let Ok(replaced) = self.final_path.metadata() {
            // Some file systems have no permissions to set.
            let _ = self.file.set_permissions(replaced.permissions());
        }
        fs::rename(&self.path, &self.final_path)
            .with_context(|| format!("can't rename {} to {name}", self.path.display()))?;
        self.remove_on_drop = false;
        sync_folder(folder_of(&self.final_path));
        Ok(())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        if self.remove_on_drop {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Refuses to replace a file without `force`.
pub fn check_free(path: &Path, force: bool) -> Result<()> {
    ensure!(
        force || path.symlink_metadata().is_err(),
        "{} already exists; add --force to replace it",
        path.display()
    );
    Ok(())
}

/// Adds the output's name and keeps the kind, by which a closed pipe is recognised.
pub fn write_error(name: impl Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("can't write to {name}: {error}"))
}

/// The name that a file has until it is complete.
pub fn working_path(final_path: &Path) -> PathBuf {
    with_suffix(final_path, ".partial")
}

/// The path with `suffix` added to its last name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
