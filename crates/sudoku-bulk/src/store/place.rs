//! Where a dataset lives, and which rows go to which of its files.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result};
use sudoku_program::output::folder_of;
use sudoku_read::manifest::{IN_FOLDER, Manifest, Origin, SUFFIX};

use super::journal::unfinished_origin;

const JOURNAL_SUFFIX: &str = ".resume";
const JOURNAL_IN_FOLDER: &str = "dataset.resume";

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
    /// That of a dataset which is one file of `folder`, or its parts, or else the whole folder.
    pub(crate) fn new(folder: PathBuf, output: Option<&str>) -> Self {
        let named = |suffix, in_folder: &str| {
            output.map_or(in_folder.to_owned(), |name| format!("{name}{suffix}"))
        };
        Self {
            folder,
            output: output.map(str::to_owned),
            manifest: named(SUFFIX, IN_FOLDER),
            journal: named(JOURNAL_SUFFIX, JOURNAL_IN_FOLDER),
        }
    }

    /// The place whose manifest or journal has this path.
    pub(crate) fn marked_by(path: &Path) -> Option<Self> {
        let output = match path.file_name()?.to_str()? {
            IN_FOLDER | JOURNAL_IN_FOLDER => None,
            name => Some((name.strip_suffix(SUFFIX)).or(name.strip_suffix(JOURNAL_SUFFIX))?),
        };
        Some(Self::new(path.with_file_name(""), output))
    }

    /// How the unfinished run here was made, or else the finished dataset.
    pub(crate) fn origin(&self) -> Option<Origin> {
        let manifest = Some(self.manifest_path()).filter(|path| path.is_file());
        unfinished_origin(&self.folder.join(&self.journal))
            .or_else(|| Some(Manifest::read(&manifest?).ok()?.origin))
    }

    pub(crate) fn path(&self) -> PathBuf {
        (self.output.as_ref()).map_or(self.folder.clone(), |name| self.folder.join(name))
    }

    pub(crate) fn manifest_path(&self) -> PathBuf {
        self.folder.join(&self.manifest)
    }

    /// Whether anything has this name, even a link that leads nowhere.
    pub(crate) fn has(&self, name: impl AsRef<Path>) -> bool {
        self.folder.join(name).symlink_metadata().is_ok()
    }

    /// The named file, or a folder between ours and it, if that is a symbolic link.
    pub(crate) fn link_on_the_way(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        let steps = name.as_ref().ancestors().filter(|step| *step != "");
        (steps.map(|step| self.folder.join(step))).find(|path| path.is_symlink())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().display().fmt(f)
    }
}

/// Consecutive rows, and the files that hold them.
pub(crate) struct Piece {
    /// Which of the run's selections the rows are from. A dataset card comes after the last.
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

/// The folders that a run has made. When this is dropped, those that are empty go again.
#[derive(Default)]
pub(super) struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub(super) fn make_for(&mut self, file: &Path) -> Result<()> {
        let folder = folder_of(file);
        match fs::create_dir(folder).map(|()| self.0.push(folder.to_owned())) {
            Err(_) if folder.is_dir() => Ok(()),
            made => made.with_context(|| format!("can't make the folder {}", folder.display())),
        }
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|it| _ = fs::remove_dir(it));
    }
}
