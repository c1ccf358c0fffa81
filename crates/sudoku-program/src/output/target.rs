//! What an output path really is.

use std::fmt;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail, ensure};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What `-o` points to.
#[derive(Clone, Debug)]
pub enum Target {
    /// Standard output.
    Stdout,
    /// A device, a named pipe or an open descriptor, which must never be renamed or replaced.
    Special(PathBuf),
    /// A regular file, perhaps not there yet. Links are resolved, so replacing it keeps them.
    File(PathBuf),
}

impl Target {
    /// What `path` is. `None` and `-` are standard output.
    pub fn resolve(path: Option<&Path>) -> Result<Self> {
        let Some(given) = path.filter(|path| *path != "-") else {
            return Ok(Self::Stdout);
        };
        let text = given.to_string_lossy();
        ensure!(
            !text.ends_with(path::is_separator) && !given.is_dir(),
            "{text} is a folder; -o needs the name of a file"
        );
        let is_special = given.metadata().is_ok_and(|found| !found.is_file());
        let mut path = given.to_owned();
        for _ in 0..MAX_LINKS {
            let folder = folder_of(&path);
            ensure!(
                folder.is_dir(),
                "can't write to {text}: there is no folder {}",
                folder.display()
            );
            if is_special || holds_descriptors(folder) {
                return Ok(Self::Special(given.to_owned()));
            }
            match fs::read_link(&path) {
                Ok(next) => path = path.with_file_name("").join(next),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        bail!("can't write to {text}: too many levels of symbolic links")
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdout => f.write_str("standard output"),
            Self::Special(path) | Self::File(path) => path.display().fmt(f),
        }
    }
}

/// The folder that a path is in, which for a bare name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != "");
    parent.unwrap_or(Path::new("."))
}

/// `/dev/stdout` looks like a regular file when the shell has redirected it to one.
fn holds_descriptors(folder: &Path) -> bool {
    let real = |path: &Path| fs::canonicalize(path).ok();
    real(folder).is_some_and(|folder| Some(folder) == real(Path::new("/dev/fd")))
}
