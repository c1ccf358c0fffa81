//! Writing that loses nothing: a file gets its name only when it is complete, and no output
//! opens without the list of the inputs that it must spare.

mod inputs;
mod locked;
mod network;
mod partial;
mod target;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use crate::progress::Progress;
pub use inputs::Inputs;
pub use locked::open_locked;
pub use network::{sync, sync_folder};
pub use partial::{Partial, with_suffix, working_path, write_error};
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
    Stream(Box<dyn Write + Send>),
    File { partial: Partial, force: bool },
}

impl Output {
    /// Opens `path`, or standard output for `None` or `-`. An existing file needs `force`.
    pub fn create(path: Option<&Path>, force: bool, inputs: &Inputs) -> Result<Self> {
        Self::open(Target::resolve(path)?, force, inputs)
    }

    /// Like [`Output::create`], for a path that is resolved already.
    pub fn open(target: Target, force: bool, inputs: &Inputs) -> Result<Self> {
        let writer = match &target {
            Target::Stream(stream) => Writer::Stream(stream.open(inputs)?),
            Target::File(path) => {
                inputs.check(path)?;
                partial::check_free(path, force)?;
                let partial = Partial::create(path, inputs)?;
                Writer::File { partial, force }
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

    /// Flushes the output and, for a file, syncs it and gives it its name.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer {
            Writer::Stream(_) => Ok(()),
            Writer::File { partial, force } => partial.publish(force),
        }
    }

    fn attempt<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.writer {
            Writer::Stream(stream) => act(stream),
            Writer::File { partial, .. } => act(&mut partial.file()),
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
