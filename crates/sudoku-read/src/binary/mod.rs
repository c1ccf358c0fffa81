//! Parquet, NumPy files and HRM folders. Each is turned into CSV as it is read, so columns are
//! chosen, and damage is reported, exactly as for text.

mod array;
mod arrays;
#[cfg(feature = "parquet")]
mod parquet;

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::hrm;

const PARQUET: [u8; 4] = *b"PAR1";
const NPY: [u8; 4] = *b"\x93NUM";
const ZIP: [u8; 4] = *b"PK\x03\x04";
const BUFFER_BYTES: usize = 64 << 10;

pub(super) const NEEDS_A_FILE: &str =
    "Parquet, NumPy and zip data must be given as a file, not through a pipe";

pub(super) fn is_magic(head: [u8; 4]) -> bool {
    [PARQUET, NPY, ZIP].contains(&head)
}

/// Rows of fields.
trait Table: Send {
    fn names(&self) -> Vec<String>;

    /// Adds each of the next row's fields with [`end_field`]. Returns false after the last row.
    fn next_row(&mut self, line: &mut Vec<u8>) -> Result<bool>;
}

/// The content of `path` as CSV with a header, if it is in a binary format.
pub(super) fn as_csv(path: &Path) -> Result<Option<impl Read + Send + use<>>> {
    let Some(table) = open(path)? else {
        return Ok(None);
    };
    let mut header = Vec::new();
    for name in table.names() {
        push_text(&mut header, name.as_bytes());
    }
    end_line(&mut header);
    Ok(Some(Csv {
        table: Some(table),
        buffer: Cursor::new(header),
        error: None,
    }))
}

fn open(path: &Path) -> Result<Option<Box<dyn Table>>> {
    if path.join(hrm::INPUTS).is_file() {
        return Ok(Some(Box::new(arrays::hrm_split(path)?)));
    }
    if path.is_dir() {
        match files_in(path).first().filter(|inner| *inner != path) {
            Some(inner) => bail!(
                "is a folder; name a split in it, such as {}",
                inner.display()
            ),
            None => bail!(
                "is a folder, and has no {} as an HRM split does; name a file in it",
                hrm::INPUTS
            ),
        }
    }
    // Whatever keeps the file from being read is reported when it is opened as text.
    let Some(mut file) = path.is_file().then(|| File::open(path).ok()).flatten() else {
        return Ok(None);
    };
    let mut head = [0; 4];
    if file
        .read_exact(&mut head)
        .and_then(|()| file.rewind())
        .is_err()
    {
        return Ok(None);
    }
    Ok(Some(match head {
        NPY => Box::new(arrays::npy(path)?),
        ZIP => Box::new(arrays::npz(path)?),
        #[cfg(feature = "parquet")]
        PARQUET => Box::new(parquet::open(file)?),
        #[cfg(not(feature = "parquet"))]
        PARQUET => bail!("is Parquet, and this program was built without the parquet feature"),
        _ => return Ok(None),
    }))
}

/// The HRM splits in a folder. Any other path is returned as it is.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|inner| inner.join(hrm::INPUTS).is_file())
        .collect();
    found.sort();
    if found.is_empty() {
        vec![path.to_owned()]
    } else {
        found
    }
}

fn push_text(line: &mut Vec<u8>, text: &[u8]) {
    if memchr::memchr3(b',', b'"', b'\n', text)
        .or(memchr::memchr(b'\r', text))
        .is_none()
    {
        line.extend_from_slice(text);
    } else {
        line.push(b'"');
        for &byte in text {
            line.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'"')));
        }
        line.push(b'"');
    }
    end_field(line);
}

fn end_field(line: &mut Vec<u8>) {
    line.push(b',');
}

fn end_line(lines: &mut Vec<u8>) {
    lines.pop();
    lines.push(b'\n');
}

struct Csv {
    /// `None` once it has ended or failed.
    table: Option<Box<dyn Table>>,
    buffer: Cursor<Vec<u8>>,
    /// It waits until the rows before it have been read.
    error: Option<anyhow::Error>,
}

impl Csv {
    fn refill(&mut self) {
        self.buffer.set_position(0);
        let lines = self.buffer.get_mut();
        lines.clear();
        while let Some(table) = self.table.as_mut().filter(|_| lines.len() < BUFFER_BYTES) {
            let start = lines.len();
            match table.next_row(lines) {
                // A blank line would be skipped, where a missing board must be reported.
                Ok(true) if lines.len() == start + 1 => drop(lines.splice(start.., *b"null\n")),
                Ok(true) => end_line(lines),
                ended => {
                    lines.truncate(start);
                    (self.table, self.error) = (None, ended.err());
                }
            }
        }
    }
}

impl Read for Csv {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.buffer.position() == self.buffer.get_ref().len() as u64 {
            self.refill();
        }
        match self.error.take_if(|_| self.buffer.get_ref().is_empty()) {
            Some(error) => Err(io::Error::other(format!("{error:#}"))),
            None => self.buffer.read(out),
        }
    }
}
