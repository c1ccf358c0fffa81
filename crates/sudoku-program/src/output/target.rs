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
    /// Anything but a regular file.
    Stream(Stream),
    /// A regular file, perhaps not there yet. Links are resolved, so replacing it keeps them.
    File(PathBuf),
}

/// Something that takes bytes as they come, and that must never be renamed or replaced.
#[derive(Clone, Debug)]
pub enum Stream {
    /// Standard output.
    Stdout,
    /// A device, a named pipe or an open descriptor.
    Special(PathBuf),
}

impl Target {
    /// What `path` is. `None` and `-` are standard output.
    pub fn resolve(path: Option<&Path>) -> Result<Self> {
        let Some(given) = path.filter(|path| *path != "-") else {
            return Ok(Self::Stream(Stream::Stdout));
        };
        let text = given.to_string_lossy();
        let metadata = fs::metadata(given).ok();
        ensure!(
            !text.ends_with(path::is_separator) && !given.is_dir(),
            "{text} is a folder; -o needs the name of a file"
        );
        let special = Self::Stream(Stream::Special(given.to_owned()));
        if metadata.is_some_and(|metadata| !metadata.is_file()) {
            return Ok(special);
        }

        let mut path = given.to_owned();
        for _ in 0..MAX_LINKS {
            let folder = folder_of(&path);
            ensure!(
                folder.is_dir(),
                "can't write to {text}: there is no folder {}",
                folder.display()
            );
            if holds_descriptors(folder) {
                return Ok(special);
            }
            match fs::read_link(&path) {
                Ok(next) => path = path.with_file_name("").join(next),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        bail!("can't write to {text}: too many levels of symbolic links")
    }

    /// Whether this is standard output.
    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::Stream(Stream::Stdout))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stream(Stream::Stdout) => f.write_str("standard output"),
            Self::Stream(Stream::Special(path)) | Self::File(path) => path.display().fmt(f),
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
