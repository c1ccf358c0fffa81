//! Arrays side by side as a table: one `.npy`, those in an `.npz`, or those of an HRM split.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::array::{Array, ArrayKind};
use super::rows::{Need, Table, TypedRows};
use crate::decode::foreign;
use crate::hrm;
use crate::row::{LeftOut, Row};
use sudoku_sizes::Size;

/// Each is read through a file handle of its own.
const MAX_ARRAYS: usize = 100;

/// Arrays that aren't a value for each board, such as settings, are left out.
fn side_by_side(
    mut arrays: Vec<Array>,
    mut left_out: Vec<LeftOut>,
    mut groups: Option<Groups>,
    size: Size,
) -> Result<Table> {
    let holding = |kind| arrays.iter().filter(move |array| array.kind == kind);
    let kinds = [ArrayKind::Boards, ArrayKind::Text, ArrayKind::Samples];
    let Some(first) = kinds.into_iter().flat_map(holding).next() else {
        let why = String::from_iter(left_out.first().map(|array| format!("; {}", array.why)));
        let all = size.cells();
        bail!("has no array of boards, which is numbers as N×{all} or N×{size}, or N strings{why}");
    };
    let (own, count) = (&first.name, first.rows);
    if let Some(Array { name, rows, .. }) = holding(ArrayKind::Boards).find(|it| it.rows != count) {
        bail!("{own:?} has {count} boards, but {name:?} has {rows}");
    }
    let others = arrays.extract_if(.., |array| array.rows != count);
    left_out.extend(others.map(|array| LeftOut {
        why: format!("it has {} rows, not {count}", array.rows),
        name: array.name,
        sizes: vec![array.rows],
        has_wrong_length: false,
    }));
    for array in &mut left_out {
        array.has_wrong_length = matches!(array.sizes[..], [rows, length] if rows == count && length != size.cells() as u64);
    }
    let all = arrays.iter().chain(groups.as_ref().map(|it| &it.starts));
    let names = all.map(|array| array.name.clone().into()).collect();
    let mut rows = 0..count;
    let next_row = Box::new(move |fields: &mut Row, need: &Need| {
        let Some(row) = rows.next() else {
            arrays.iter_mut().try_for_each(Array::check_end)?;
            return Ok(false);
        };
        for (at, array) in arrays.iter_mut().enumerate() {
            match need {
                Need::Only(wanted) if !wanted.contains(&at) => array.skip_field(fields)?,
                _ => array.push_field(fields)?,
            }
        }
        if let Some(groups) = &mut groups {
            fields.push(groups.of(row)?.to_string());
        }
        Ok(true)
    });
    Ok((TypedRows::new(next_row), names, left_out))
}

pub(crate) fn npy(path: &Path, size: Size) -> Result<Table> {
    let is_hrm = path.ends_with(hrm::INPUTS) || path.ends_with(hrm::LABELS);
    match Array::new("board", File::open(path)?, size)? {
        Ok(mut array) => {
            array.blank = is_hrm.into();
            side_by_side(vec![array], Vec::new(), None, size)
        }
        Err(array) => side_by_side(Vec::new(), vec![array], None, size),
    }
}

pub(crate) fn hrm_split(folder: &Path, size: Size) -> Result<Table> {
    let open = |file: &'static str, name, kind| -> Result<Option<Array>> {
        let array = Array::new(name, File::open(folder.join(file)).context(file)?, size);
        Ok(array.context(file)?.ok().filter(|array| array.kind == kind))
    };
    let mut boards = Vec::new();
    for (file, name) in [(hrm::INPUTS, "puzzle"), (hrm::LABELS, "solution")] {
        let Some(mut array) = open(file, name, ArrayKind::Boards)? else {
            bail!("its arrays are not N×{}, as Sudoku's are", size.cells());
        };
        array.blank = 1;
        boards.push(array);
    }
    let Some(starts) = open(hrm::GROUP_INDICES, "group", ArrayKind::Numbers)? else {
        bail!("{} is not a list of numbers", hrm::GROUP_INDICES);
    };
    let groups = Groups {
        starts,
        starts_read: 0,
        next_start: 0.0,
    };
    side_by_side(boards, Vec::new(), Some(groups), size)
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

pub(crate) fn npz(mut archive: ZipArchive<File>, path: &Path, size: Size) -> Result<Table> {
    let (mut arrays, mut unreadable) = (Vec::new(), Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let (raw_name, is_full) = (
            entry.name_raw(),
            arrays.len() + unreadable.len() == MAX_ARRAYS,
        );
        ensure!(!raw_name.ends_with(foreign::TORCH_ENTRY), foreign::TORCH);
        let Some(name) = raw_name.strip_suffix(b".npy").map(String::from_utf8_lossy) else {
            continue;
        };
        ensure!(!is_full, "has more than {MAX_ARRAYS} arrays");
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
        match Array::new(&name, checked, size).with_context(|| format!("{name:?}"))? {
            Ok(array) => arrays.push(array),
            Err(array) => unreadable.push(array),
        }
    }
    ensure!(
        arrays.len() + unreadable.len() > 0,
        "is a zip archive without NumPy arrays; unpack it first"
    );
    side_by_side(arrays, unreadable, None, size)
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
