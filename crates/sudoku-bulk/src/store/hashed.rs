//! A dataset's file, hashed while it is being written rather than afterwards.

use std::io::{self, Write};
use std::sync::Arc;

use sudoku_program::output::Partial;
use sudoku_read::checksum::Checksum;

use super::conveyor::Conveyor;
use super::twin::Twin;

/// Up to this length, a file isn't worth a conveyor's threads and buffers.
const SMALL_BYTES: u64 = 1 << 20;

pub(super) struct HashedFile {
    /// First, so that a conveyor stops before an unfinished file is removed.
    way: Way,
    pub(super) partial: Partial,
    pub(super) twin: Option<Twin>,
}

enum Way {
    OnTheSpot(Checksum),
    Conveyed(Conveyor),
}

impl HashedFile {
    /// `checksum` is that of the file's present content.
    pub(super) fn new(partial: Partial, checksum: Checksum) -> Self {
        Self {
            way: Way::OnTheSpot(checksum),
            partial,
            twin: None,
        }
    }

    /// The checksum of all bytes so far, once they are in the file.
    pub(super) fn checksum(&mut self) -> io::Result<Checksum> {
        self.flush()?;
        Ok(match &self.way {
            Way::OnTheSpot(checksum) => checksum.clone(),
            Way::Conveyed(conveyor) => conveyor.checksum().clone(),
        })
    }

    /// Says that the file is complete, and closes it unless its twin stays in its place.
    pub(super) fn end(&mut self) -> io::Result<()> {
        if let Way::Conveyed(conveyor) = &mut self.way {
            conveyor.end().map_err(|error| self.partial.error(&error))?;
        }
        // This makes the conveyor let go of the file.
        self.way = Way::OnTheSpot(self.checksum()?);
        match &mut self.twin {
            Some(twin) => twin.ends(),
            None => self.partial.close(),
        }
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let file = self.partial.file();
        match &mut self.way {
            Way::OnTheSpot(checksum) if checksum.bytes() + bytes.len() as u64 <= SMALL_BYTES => {
                checksum.add(bytes);
                file.as_ref().write_all(bytes)
            }
            Way::OnTheSpot(checksum) => {
                self.way = Way::Conveyed(Conveyor::new(Arc::clone(file), checksum.clone())?);
                self.append(bytes)
            }
            Way::Conveyed(conveyor) => conveyor.write_all(bytes),
        }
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
        match &mut self.way {
            Way::OnTheSpot(_) => Ok(()),
            Way::Conveyed(conveyor) => conveyor.flush().map_err(|error| self.partial.error(&error)),
        }
    }
}
