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

use anyhow::{Context, Result, ensure};

use crate::closing::close;
use crate::progress::Progress;
pub use extension::promises_a_format;
pub use inputs::Inputs;
pub use listed::{locate_manifest, outdated_manifests};
pub use locked::open_locked;
pub use network::{sync, sync_folder};
pub use partial::{
    Partial, check_renaming, remove, remove_open, with_suffix, working_path, write_error,
};
use target::Stream;
pub use target::{Target, folder_of};

/// Where `-o` points: standard output, a device or pipe, or a file.
///
/// A file is written as `NAME.partial` and renamed by [`Output::finish`]. Dropped before that, it
/// is removed, and an earlier file of its name stays as it was. Writes are not buffered, and
/// their errors name the output.
pub struct Output {
    target: Target,
    writer: Writer,
}

enum Writer {
    Stdout,
    Special(File),
    File {
        partial: Partial,
        force: bool,
        /// Those that describe the file which is replaced, and go with it.
        manifests: Vec<PathBuf>,
    },
}

impl Writer {
    /// The first name is the file's own, and any other is a link to it.
    fn file(names: &[PathBuf], force: bool, inputs: &Inputs) -> Result<Self> {
        let path = &names[0];
        inputs.check(path)?;
        let manifests = outdated_manifests(names, |_| false)?;
        for manifest in &manifests {
            inputs.check(manifest)?;
            ensure!(
                force,
                "{} already exists as a dataset; add --force to replace it and delete {}",
                path.display(),
                manifest.display()
            );
        }
        partial::check_free(path, force)?;
        let partial = Partial::create(path, inputs)?;
        check_renaming(path, path.exists(), inputs)?;
        Ok(Self::File {
            partial,
            force,
            manifests,
        })
    }
}

impl Output {
    /// Opens `path`, or standard output for `None` or `-`. An existing file needs `force`.
    pub fn create(path: Option<&Path>, force: bool, inputs: &Inputs) -> Result<Self> {
        Self::open_as(Target::resolve(path)?, path, force, inputs)
    }

    /// Like [`Output::create`], for a path that is resolved already.
    pub fn open(target: Target, force: bool, inputs: &Inputs) -> Result<Self> {
        Self::open_as(target, None, force, inputs)
    }

    fn open_as(target: Target, given: Option<&Path>, force: bool, inputs: &Inputs) -> Result<Self> {
        let writer = match &target {
            Target::Stream(Stream::Stdout) => inputs.check_stdout().map(|()| Writer::Stdout)?,
            Target::Stream(Stream::Special(path)) => {
                inputs.check(path)?;
                // Appending keeps what a shell's `>>` has behind a descriptor.
                let file = File::options().append(true).open(path);
                Writer::Special(file.with_context(|| format!("can't write to {target}"))?)
            }
            Target::File(path) => {
                let names = [path, given.unwrap_or(path)].map(Path::to_owned);
                Writer::file(&names, force, inputs)?
            }
        };
        Ok(Self { target, writer })
    }

    /// Whether this is standard output.
    pub fn is_stdout(&self) -> bool {
        self.target.is_stdout()
    }

    /// Counts what is written here, without garbling a terminal that shows the output too.
    pub fn progress(&self, noun: &'static str, total: Option<u64>, quiet: bool) -> Progress {
        match self.is_stdout() {
            true => Progress::beside_stdout(noun, total, quiet),
            false => Progress::new(noun, total, quiet),
        }
    }

    /// Finishes the output, and then says what was written to it.
    pub fn finish_after(self, progress: Progress) -> Result<()> {
        let place = format!("to {self}");
        self.finish().map(|()| progress.summarize("wrote", place))
    }

    /// Flushes and closes the output, and gives a file its name.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer {
            // It is closed when the program ends.
            Writer::Stdout => Ok(()),
            Writer::Special(file) => {
                Ok(close(file).map_err(|error| write_error(&self.target, &error))?)
            }
            Writer::File {
                mut partial,
                force,
                manifests,
            } => {
                partial.close()?;
                for manifest in &manifests {
                    remove(manifest)?;
                    sync_folder(folder_of(manifest));
                }
                partial.publish(force)
            }
        }
    }

    fn attempt<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.writer {
            Writer::Stdout => act(&mut io::stdout()),
            Writer::Special(file) => act(file),
            Writer::File { partial, .. } => act(&mut &**partial.file()),
        };
        result.map_err(|error| write_error(&self.target, &error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write(bytes))
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.attempt(|writer| writer.write_all(bytes))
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
