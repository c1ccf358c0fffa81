//! A dataset's file, hashed and synced while it is being written rather than afterwards.

use std::io::{self, Write};
use std::thread::{self, JoinHandle};

use sudoku_program::output::{Partial, sync};

use super::twin::Twin;
use crate::manifest::Checksum;

/// From this size on, a write takes much longer than starting a thread to hash it meanwhile.
const PARALLEL_BYTES: usize = 256 << 10;
/// The disk is set to work this often, so that little is left for the last sync.
const SYNC_BYTES: u64 = 32 << 20;

pub(super) struct HashedFile {
    pub(super) partial: Partial,
    pub(super) checksum: Checksum,
    pub(super) twin: Option<Twin>,
    synced_bytes: u64,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl HashedFile {
    /// `checksum` is that of the file's present content.
    pub(super) fn new(partial: Partial, checksum: Checksum) -> Self {
        Self {
            partial,
            synced_bytes: checksum.bytes(),
            checksum,
            twin: None,
            syncing: None,
        }
    }

    /// Says that the file is complete.
    pub(super) fn end(&mut self) -> io::Result<()> {
        self.twin.as_mut().map_or(Ok(()), Twin::ends)?;
        self.flush()
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.partial.file();
        if bytes.len() < PARALLEL_BYTES {
            self.checksum.add(bytes);
            file.write_all(bytes)?;
        } else {
            thread::scope(|scope| {
                let writing =
                    thread::Builder::new().spawn_scoped(scope, || file.write_all(bytes))?;
                self.checksum.add(bytes);
                writing.join().expect("writing doesn't panic")
            })?;
        }

        let is_due = self.checksum.bytes() - self.synced_bytes >= SYNC_BYTES;
        if is_due && self.syncing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.wait_for_sync()?;
            let file = self.partial.file().try_clone()?;
            self.syncing = Some(thread::Builder::new().spawn(move || sync(&file))?);
            self.synced_bytes = self.checksum.bytes();
        }
        Ok(())
    }

    /// The system reports a failed write to one sync only, so no sync's result may be dropped.
    fn wait_for_sync(&mut self) -> io::Result<()> {
        self.syncing
            .take()
            .map_or(Ok(()), |sync| sync.join().expect("syncing doesn't panic"))
    }
}

impl Write for HashedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(twin) = &mut self.twin {
            twin.goes_on_with(bytes)?;
        }
        self.append(bytes)
            .map_err(|error| self.partial.error(&error))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.wait_for_sync()
            .map_err(|error| self.partial.error(&error))
    }
}
