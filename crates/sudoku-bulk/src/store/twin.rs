//! A file that a resumed run may have written, though no journal says so. The run makes it again
//! and compares as it goes, so a stranger's file is refused at its first bytes.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::PathBuf;

pub(super) struct Twin {
    file: BufReader<File>,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Twin {
    pub(super) fn new(file: File, path: PathBuf) -> Self {
        Self {
            file: BufReader::new(file),
            path,
            bytes: Vec::new(),
        }
    }

    pub(super) fn goes_on_with(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.expect(bytes.len(), bytes)
    }

    pub(super) fn ends(&mut self) -> io::Result<()> {
        self.expect(1, &[])
    }

    fn expect(&mut self, length: usize, expected: &[u8]) -> io::Result<()> {
        self.bytes.clear();
        (&mut self.file)
            .take(length as u64)
            .read_to_end(&mut self.bytes)?;
        match self.bytes == expected {
            true => Ok(()),
            false => Err(io::Error::new(
                ErrorKind::AlreadyExists,
                format!(
                    "{} already exists, and is not what this run makes; add --force to replace it",
                    self.path.display()
                ),
            )),
        }
    }
}
