//! Where a dataset lives, and which rows go to which of its files.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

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
    pub(crate) split: Option<String>,
    pub(crate) ids: Range<u64>,
    pub(crate) paths: Vec<String>,
}

impl Piece {
    pub(crate) fn rows(&self) -> u64 {
        self.ids.end - self.ids.start
    }
}
