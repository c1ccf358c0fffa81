//! The files that a command reads, which none of its outputs may touch.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::{Result, bail};
use same_file::Handle;

/// The files that a command reads, whatever names and links lead to them. No output opens without
/// this list. The default is for a command that reads nothing.
#[derive(Debug, Default)]
pub struct Inputs {
    /// By the hash of the file's handle, since a handle itself would keep each file open.
    names: HashMap<u64, String>,
    hasher: RandomState,
}

impl Inputs {
    /// `-` is standard input, and a folder stands for the arrays in it, as it does for the reader.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            let path = path.as_ref();
            if path == "-" {
                inputs.add(Handle::stdin().ok(), "standard input".to_owned());
                continue;
            }
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            let arrays = entries
                .map(|entry| entry.path())
                .filter(|inner| inner.extension().is_some_and(|found| found == "npy"));
            for file in arrays.chain([path.to_owned()]) {
                inputs.add(open(&file), file.display().to_string());
            }
        }
        inputs
    }

    /// Refuses to write, replace or delete `path` if it is an input.
    pub fn check(&self, path: &Path) -> Result<()> {
        match self.names.is_empty() {
            true => Ok(()),
            false => self.refuse(open(path), &path.to_string_lossy()),
        }
    }

    /// Refuses to print if the shell has sent standard output to an input.
    pub fn check_stdout(&self) -> Result<()> {
        self.refuse(Handle::stdout().ok(), "standard output")
    }

    fn add(&mut self, handle: Option<Handle>, name: String) {
        self.names.extend(self.key(handle).map(|key| (key, name)));
    }

    fn refuse(&self, handle: Option<Handle>, output: &str) -> Result<()> {
        match self.key(handle).and_then(|key| self.names.get(&key)) {
            Some(input) if input == output => {
                bail!("{output} is an input, and writing would destroy it; choose another output")
            }
            Some(input) => bail!(
                "{output} is the same file as {input}, which is an input; choose another output"
            ),
            None => Ok(()),
        }
    }

    /// Only regular files count: a terminal or `/dev/null` may well be both input and output.
    fn key(&self, handle: Option<Handle>) -> Option<u64> {
        let is_file = handle.as_ref()?.as_file().metadata().ok()?.is_file();
        is_file.then(|| self.hasher.hash_one(handle))
    }
}

/// Opening a named pipe would wait for its other end.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path))?.ok()
}
