//! A file under its working name.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::inputs::Inputs;
use super::locked::open_locked;
use super::network::{sync, sync_folder};
use super::target::folder_of;
use crate::closing::close;

/// `NAME.partial`, which is removed when dropped unless it has been published as `NAME`.
pub struct Partial {
    /// Shared rather than duplicated: on a bucket mount, closing any copy ends the writing.
    file: Arc<File>,
    is_closed: bool,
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
            file: Arc::new(open_locked(&path, final_path, inputs)?),
            is_closed: false,
            path,
            final_path: final_path.to_owned(),
            remove_on_drop: false,
        })
    }

    /// Drops all but the first `length` bytes, and writes on from there.
    pub fn cut_at(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length).map_err(self.error())?;
        let position = self.file.seek(SeekFrom::Start(length));
        position.map(drop).map_err(self.error())
    }

    /// From now on the file is worth resuming, so dropping this leaves it.
    pub fn keep(&mut self) {
        self.remove_on_drop = false;
    }

    /// Names the file in an error.
    pub fn error(&self) -> impl FnOnce(io::Error) -> io::Error {
        write_error(self.final_path.display())
    }

    /// The open file. Whoever shares it must let go before it is closed.
    pub fn file(&self) -> &Arc<File> {
        &self.file
    }

    /// Syncs and closes the file, which is when a full disk may first show. The lock stays.
    pub fn close(&mut self) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let closed = sync(&self.file).and_then(|()| {
            let lock = Arc::new(self.file.try_clone()?);
            let written = Arc::into_inner(std::mem::replace(&mut self.file, lock));
            close(written.expect("the writing is over"))
        });
        self.is_closed = closed.is_ok();
        closed.map_err(self.error())
    }

    /// Takes over the permissions of the file that it will replace, if the file system has any.
    pub fn inherit_permissions(&self) {
        if let Ok(replaced) = self.final_path.metadata() {
            let _ = self.file.set_permissions(replaced.permissions());
        }
    }

    /// Closes the file and gives it its name.
    pub fn publish(mut self, force: bool) -> Result<()> {
        self.close()?;
        let name = self.final_path.display();
        check_free(&self.final_path, force)?;
        self.inherit_permissions();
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
            remove_open(&self.file, &self.path);
        }
    }
}

/// Deletes a working file, if it can, while its lock is still held.
pub fn remove_open(mut file: &File, path: &Path) {
    // A bucket mount deletes no file before storing it, which it does on closing one that has bytes.
    if file.metadata().is_ok_and(|found| found.len() == 0) {
        let _ = file.write_all(b"\n");
    }
    drop(file.try_clone());
    let _ = fs::remove_file(path);
}

/// Deletes a file, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("can't delete {}", path.display())),
    }
}

/// Renames a file of one byte beside `path`, so that a run that could never end doesn't start. Some
/// mounts only refuse if that `replaces` a file. The caller holds the output's lock.
pub fn check_renaming(path: &Path, replaces: bool, inputs: &Inputs) -> Result<()> {
    // These are no longer than the working name.
    let [from, to] = ["probe-1", "probe-2"].map(|ending| path.with_added_extension(ending));
    let clear = || remove(&from).and(remove(&to));
    let make = |probe| {
        let mut file = File::create_new(probe)?;
        // A bucket mount is in no hurry to store an empty file.
        file.write_all(b"\n")?;
        close(file)
    };
    inputs.check(&from).and(inputs.check(&to))?;
    clear()?;
    let made = make(&from).and_then(|()| if replaces { make(&to) } else { Ok(()) });
    let renamed = made.map(|()| fs::rename(&from, &to));
    let cleared = clear();
    if let Err(error) = renamed.map_err(write_error(path.display()))? {
        bail!(
            "files in the folder {} can't be renamed{}: {error}\n\
             a file gets its name when it is complete, so write to another disk and copy it",
            folder_of(path).display(),
            if replaces { " over others" } else { "" }
        );
    }
    cleared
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
pub fn write_error(name: impl Display) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("can't write to {name}: {error}"))
}

/// The name that a file has until it is complete.
pub fn working_path(final_path: &Path) -> PathBuf {
    final_path.with_added_extension("partial")
}
