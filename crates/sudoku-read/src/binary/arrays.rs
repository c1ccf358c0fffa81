//! Arrays side by side as a table: one `.npy`, those in an `.npz`, or those of an HRM split.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::Table;
use super::array::{Array, Content};
use crate::hrm;

/// Each is read through a file handle of its own.
const MAX_ARRAYS: usize = 100;

pub(super) struct Arrays {
    arrays: Vec<Array>,
    groups: Option<Groups>,
    rows: u64,
    rows_read: u64,
}

impl Arrays {
    /// Arrays that aren't a value for each board, such as settings, are left out.
    fn new(mut arrays: Vec<Array>) -> Result<Self> {
        let holding = |content| arrays.iter().filter(move |array| array.content == content);
        let first = holding(Content::Boards)
            .chain(holding(Content::Text))
            .next();
        let first = first
            .context("has no array of boards, which is numbers as N×81 or N×9×9, or N strings")?;
        let rows = first.rows;
        if let Some(other) = holding(Content::Boards).find(|other| other.rows != rows) {
            bail!(
                "{:?} has {rows} boards, but {:?} has {}",
                first.name,
                other.name,
                other.rows
            );
        }
        arrays.retain(|array| array.content != Content::Other && array.rows == rows);
        Ok(Self {
            arrays,
            groups: None,
            rows,
            rows_read: 0,
        })
    }
}

impl Table for Arrays {
    fn names(&self) -> Vec<String> {
        let names = self.arrays.iter().map(|array| array.name.clone());
        names
            .chain(self.groups.as_ref().map(|_| "group".to_owned()))
            .collect()
    }

    fn next_row(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        if self.rows_read == self.rows {
            self.arrays.iter_mut().try_for_each(Array::check_end)?;
            return Ok(false);
        }
        for array in &mut self.arrays {
            array.push_field(line)?;
        }
        if let Some(groups) = &mut self.groups {
            write!(line, "{},", groups.of(self.rows_read)?)?;
        }
        self.rows_read += 1;
        Ok(true)
    }
}

pub(super) fn npy(path: &Path) -> Result<Arrays> {
    let mut array = Array::new("board", File::open(path)?)?;
    let is_hrm = path
        .file_name()
        .is_some_and(|name| name == hrm::INPUTS || name == hrm::LABELS);
    array.blank = is_hrm.into();
    Arrays::new(vec![array])
}

pub(super) fn hrm_split(folder: &Path) -> Result<Arrays> {
    let open = |file: &'static str, name| {
        let array = File::open(folder.join(file))
            .map_err(Into::into)
            .and_then(|file| Array::new(name, file));
        array.context(file)
    };
    let mut boards = vec![open(hrm::INPUTS, "puzzle")?, open(hrm::LABELS, "solution")?];
    for array in &mut boards {
        ensure!(
            array.content == Content::Boards,
            "its arrays are not N×81, as Sudoku's are"
        );
        array.blank = 1;
    }
    let starts = open(hrm::GROUP_INDICES, "group")?;
    ensure!(
        starts.content == Content::Numbers,
        "{} is not a list of numbers",
        hrm::GROUP_INDICES
    );
    let groups = Some(Groups {
        starts,
        starts_read: 0,
        next_start: 0.0,
    });
    Ok(Arrays {
        groups,
        ..Arrays::new(boards)?
    })
}

/// Follows the list of rows at which groups start.
struct Groups {
    starts: Array,
    starts_read: u64,
    next_start: f64,
}

impl Groups {
    fn of(&mut self, row: u64) -> Result<u64> {
        while self.next_start <= row as f64 {
            self.next_start = self.starts.next_number()?;
            self.starts_read += 1;
        }
        // Both this group's start and the next one's have been read.
        Ok(self.starts_read.saturating_sub(2))
    }
}

pub(super) fn npz(path: &Path) -> Result<Arrays> {
    let mut archive = ZipArchive::new(File::open(path)?).context("is damaged or cut short")?;
    let mut arrays = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let Some(name) = entry
            .name_raw()
            .strip_suffix(b".npy")
            .map(String::from_utf8_lossy)
        else {
            continue;
        };
        ensure!(
            arrays.len() < MAX_ARRAYS,
            "has more than {MAX_ARRAYS} arrays"
        );
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(entry.data_start().context("is damaged")?))?;
        let data = file.take(entry.compressed_size());
        let data: Box<dyn Read + Send> = match entry.compression() {
            CompressionMethod::STORE => Box::new(data),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(data)),
            _ => bail!("{name:?} is compressed in a way that NumPy doesn't use"),
        };
        let checked = Checked {
            data: CrcReader::new(data),
            crc: entry.crc32(),
        };
        arrays.push(Array::new(&name, checked).with_context(|| format!("{name:?}"))?);
    }
    ensure!(
        !arrays.is_empty(),
        "is a zip archive without NumPy arrays; unpack it first"
    );
    Arrays::new(arrays)
}

/// Fails at the end of the data if its CRC is another.
struct Checked<R> {
    data: CrcReader<R>,
    crc: u32,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.data.read(buffer)? {
            0 if self.data.crc().sum() != self.crc => {
                Err(io::Error::other("an array's CRC is wrong"))
            }
            count => Ok(count),
        }
    }
}
