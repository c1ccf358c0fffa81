//! Writing that loses nothing: a file gets its name only when it is complete, and no output
//! opens without the list of the inputs that it must spare.

mod extension;
mod inputs;
mod listed;
mod locked;
mod network;
mod partial;
mod target;

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::closing::close;
use crate::progress::Progress;
pub use extension::promises_a_format;
pub use inputs::Inputs;
pub use listed::{locate_manifest, outdated_manifests, remove_manifest};
pub use locked::open_locked;
pub use network::sync;
pub use partial::{Partial, check_renaming, remove, remove_open, working_path, write_error};
pub use target::{Target, folder_of};

/// Where `-o` points: standard output, a device or pipe, or a file.
///
/// A file is written as `NAME.partial` and renamed by [`Output::finish`]. Dropped before that, it
/// is removed, and an earlier file of its name stays as it was. Writes are not buffered, and
/// their errors name the output.
pub struct Output {
    target: Target,
    writer: Writer,
    force: bool,
    /// Those that describe the file which is replaced, and go with it.
    manifests: Vec<PathBuf>,
}

enum Writer {
    Stdout,
    Special(File),
    File(Partial),
}

impl Output {
    /// Opens `given`, or standard output for `None` or `-`. An existing file needs `force`.
    pub fn create(given: Option<&Path>, force: bool, inputs: &Inputs) -> Result<Self> {
        let (target, mut manifests) = (Target::resolve(given)?, Vec::new());
        let writer = match &target {
            Target::Stdout => inputs.check_stdout().map(|()| Writer::Stdout)?,
            Target::Special(path) => {
                inputs.check(path)?;
                // Appending keeps what a shell's `>>` has behind a descriptor.
                let file = File::options().append(true).open(path);
                Writer::Special(file.map_err(write_error(&target))?)
            }
            Target::File(path) => {
                inputs.check(path)?;
                let names = [path, given.unwrap_or(path)].map(Path::to_owned);
                manifests = outdated_manifests(&names, |_| false)?;
                for manifest in &manifests {
                    inputs.check(manifest)?;
                    ensure!(
                        force,
                        "{target} already exists as a dataset; add --force to replace it and delete {}",
                        manifest.display()
                    );
                }
                partial::check_free(path, force)?;
                let partial = Partial::create(path, inputs)?;
                check_renaming(path, path.exists(), inputs)?;
                Writer::File(partial)
            }
        };
        Ok(Self {
            target,
            writer,
            force,
            manifests,
        })
    }

    /// Counts what is written here, without garbling a terminal that shows the output too.
    pub fn progress(&self, noun: &'static str, total: Option<u64>, quiet: bool) -> Progress {
        match self.target {
            Target::Stdout => Progress::beside_stdout(noun, total, quiet),
            _ => Progress::new(noun, total, quiet),
        }
    }

    /// Finishes the output, and then says what was written to it.
    pub fn finish_after(self, progress: Progress) -> Result<()> {
        let place = format!("to {self}");
        self.finish().map(|()| progress.summarize("wrote", place))
    }

    /// Writes all of `text` and finishes. A reader that leaves early is no error, since that would
    /// turn a negative answer into a success.
    pub fn finish_with_verdict(mut self, text: &str) -> Result<()> {
        match self.write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.map_err(Into::into).and_then(|()| self.finish()),
        }
    }

    /// Flushes and closes the output, and gives a file its name.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer {
            // It is closed when the program ends.
            Writer::Stdout => Ok(()),
            Writer::Special(file) => Ok(close(file).map_err(write_error(&self.target))?),
            Writer::File(mut partial) => {
                partial.close()?;
                (self.manifests.iter()).try_for_each(|path| remove_manifest(path))?;
                partial.publish(self.force)
            }
        }
    }

    fn attempt<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.writer {
            Writer::Stdout => act(&mut io::stdout()),
            Writer::Special(file) => act(file),
            Writer::File(partial) => act(&mut &**partial.file()),
        };
        result.map_err(write_error(&self.target))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write_all(bytes).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|writer| writer.flush())
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.target.fmt(f)
    }
}
