//! A dataset's file, hashed while it is being written rather than afterwards.

use std::io::{self, Write};

use sudoku_program::output::Partial;

use super::conveyor::Conveyor;
use super::twin::Twin;
use crate::checksum::Checksum;

pub(super) struct HashedFile {
    /// First, so that it stops before an unfinished file is removed.
    conveyor: Conveyor,
    pub(super) partial: Partial,
    pub(super) twin: Option<Twin>,
}

impl HashedFile {
    /// `checksum` is that of the file's present content.
    pub(super) fn new(partial: Partial, checksum: Checksum) -> io::Result<Self> {
        let file = partial.file().try_clone();
        let conveyor = file.and_then(|file| Conveyor::new(file, checksum));
        Ok(Self {
            conveyor: conveyor.map_err(|error| partial.error(&error))?,
            partial,
            twin: None,
        })
    }

    /// The checksum of all bytes so far, once they are in the file.
    pub(super) fn checksum(&mut self) -> io::Result<Checksum> {
        self.flush()?;
        Ok(self.conveyor.checksum().clone())
    }

    /// Says that the file is complete.
    pub(super) fn end(&mut self) -> io::Result<()> {
        self.twin.as_mut().map_or(Ok(()), Twin::ends)?;
        self.convey(Conveyor::end)
    }

    fn convey(&mut self, act: impl FnOnce(&mut Conveyor) -> io::Result<()>) -> io::Result<()> {
        act(&mut self.conveyor).map_err(|error| self.partial.error(&error))
    }
}

impl Write for HashedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(twin) = &mut self.twin {
            twin.goes_on_with(bytes)?;
        }
        self.convey(|conveyor| conveyor.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.convey(Conveyor::flush)
    }
}
