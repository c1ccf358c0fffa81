//! A dataset's file, hashed while it is being written rather than afterwards.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use sudoku_program::output::Partial;
use sudoku_read::checksum::{Checksum, Digest};

use super::conveyor::{Conveyor, lock};

/// Up to this length, a file isn't worth a conveyor's threads and buffers.
const SMALL_BYTES: u64 = 1 << 20;

pub(super) struct HashedFile {
    /// First, so that it stops before an unfinished file is removed.
    conveyor: Option<Conveyor>,
    checksum: Arc<Mutex<Checksum>>,
    /// How many threads make its rows.
    workers: usize,
    pub(super) partial: Partial,
    /// A file that a resumed run may have written, though no journal says so. It is compared as
    /// the run goes, so a stranger's file is refused at its first bytes.
    twin: Option<(BufReader<File>, PathBuf)>,
}

impl HashedFile {
    /// `checksum` is that of the file's present content.
    pub(super) fn new(
        partial: Partial,
        checksum: Checksum,
        twin: Option<PathBuf>,
        workers: usize,
    ) -> Result<Self> {
        let open = |path: PathBuf| {
            let file = File::open(&path).with_context(|| format!("can't read {}", path.display()));
            file.map(|file| (BufReader::new(file), path))
        };
        Ok(Self {
            conveyor: None,
            checksum: Arc::new(checksum.into()),
            workers,
            partial,
            twin: twin.map(open).transpose()?,
        })
    }

    pub(super) fn has_twin(&self) -> bool {
        self.twin.is_some()
    }

    /// Appends the bytes, and may leave another buffer in their place.
    pub(super) fn take(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        match self.conveyor.as_mut().filter(|_| self.twin.is_none()) {
            Some(conveyor) => conveyor.take(bytes).map_err(self.partial.error()),
            None => self.write_all(bytes),
        }
    }

    /// That of all bytes so far, once they are in the file.
    pub(super) fn digest(&mut self) -> io::Result<Digest> {
        self.flush().map(|()| lock(&self.checksum).digest())
    }

    /// Says that the file is complete, and closes it unless its twin stays in its place.
    pub(super) fn end(&mut self) -> io::Result<()> {
        (self.conveyor.take().map_or(Ok(()), Conveyor::end)).map_err(self.partial.error())?;
        match self.has_twin() {
            true => self.compare(1, &[]),
            false => self.partial.close(),
        }
    }

    /// Reads up to `length` more bytes of any twin, which must be the `expected` ones.
    fn compare(&mut self, length: usize, expected: &[u8]) -> io::Result<()> {
        let Some((file, path)) = &mut self.twin else {
            return Ok(());
        };
        let mut found = Vec::with_capacity(length);
        file.take(length as u64).read_to_end(&mut found)?;
        if found == expected {
            return Ok(());
        }
        let refusal = format!(
            "{} already exists, and is not what this run makes; add --force to replace it",
            path.display()
        );
        Err(io::Error::new(ErrorKind::AlreadyExists, refusal))
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Some(conveyor) = &mut self.conveyor {
            return conveyor.write_all(bytes);
        }
        let file = self.partial.file();
        if lock(&self.checksum).bytes() + bytes.len() as u64 <= SMALL_BYTES {
            lock(&self.checksum).add(bytes);
            return file.as_ref().write_all(bytes);
        }
        let conveyor = Conveyor::new(Arc::clone(file), Arc::clone(&self.checksum), self.workers)?;
        self.conveyor.insert(conveyor).write_all(bytes)
    }
}

impl Write for HashedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.compare(bytes.len(), bytes)?;
        self.append(bytes).map_err(self.partial.error())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        (self.conveyor.as_mut().map_or(Ok(()), Conveyor::flush)).map_err(self.partial.error())
    }
}
