//! Where a dataset lives, and which rows go to which of its files.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Where a dataset lives. Names are within `folder`.
pub(crate) struct Place {
    /// Empty for the current folder.
    pub(crate) folder: PathBuf,
    /// The file name that `-o` gave, unless it named the folder.
    pub(crate) output: Option<String>,
    pub(crate) manifest: String,
    pub(crate) journal: String,
}

impl Place {
    pub(crate) fn path(&self) -> PathBuf {
        self.output
            .as_ref()
            .map_or(self.folder.clone(), |name| self.folder.join(name))
    }

    pub(super) fn manifest_path(&self) -> PathBuf {
        self.folder.join(&self.manifest)
    }

    /// Whether anything has this name, even a link that leads nowhere.
    pub(super) fn has(&self, name: impl AsRef<Path>) -> bool {
        self.folder.join(name).symlink_metadata().is_ok()
    }

    /// The named file, or a folder between ours and it, if that is a symbolic link.
    pub(crate) fn link_on_the_way(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        let steps = name.as_ref().ancestors().filter(|step| *step != "");
        steps
            .map(|step| self.folder.join(step))
            .find(|path| path.is_symlink())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().display().fmt(f)
    }
}

/// Consecutive rows, and the files that hold them.
pub(crate) struct Piece {
    /// Which of the run's selections the rows are from.
    pub(crate) selection: usize,
    /// Which of its encoders writes them: each selection has one, and a dataset card comes last.
    pub(crate) encoder: usize,
    pub(crate) split: Option<String>,
    pub(crate) ids: Range<u64>,
    pub(crate) paths: Vec<String>,
}

impl Piece {
    pub(crate) fn rows(&self) -> u64 {
        self.ids.end - self.ids.start
    }
}
