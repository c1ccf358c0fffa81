//! Arrays side by side as a table: one `.npy`, those in an `.npz`, or those of an HRM split.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::array::{Array, ArrayKind};
use super::rows::{LeftOut, Need, TypedRows};
use crate::board::Shape;
use crate::fields::Fields;
use crate::roles::columns::{is_board_name, plain_name};
use crate::{foreign, hrm};

/// Each is read through a file handle of its own.
const MAX_ARRAYS: usize = 100;

/// Arrays that aren't a value for each board, such as settings, are left out.
fn side_by_side(
    mut arrays: Vec<Array>,
    mut left_out: Vec<LeftOut>,
    mut groups: Option<Groups>,
    shape: Shape,
) -> Result<TypedRows> {
    let holding = |kind| arrays.iter().filter(move |array| array.kind == kind);
    let Some(first) = holding(ArrayKind::Boards)
        .chain(holding(ArrayKind::Text))
        .chain(holding(ArrayKind::Samples))
        .next()
    else {
        let all = shape.cells();
        let why = left_out
            .first()
            .map(|array| format!("; {}", array.why))
            .unwrap_or_default();
        bail!(
            "has no array of boards, which is numbers as N×{all} or N×{shape}, or N strings{why}"
        );
    };
    let (name, count) = (&first.name, first.rows);
    if let Some(other) = holding(ArrayKind::Boards).find(|other| other.rows != count) {
        bail!(
            "{name:?} has {count} boards, but {:?} has {}",
            other.name,
            other.rows
        );
    }
    let others = arrays.extract_if(.., |array| array.rows != count);
    left_out.extend(others.map(|array| LeftOut {
        why: format!("it has {} rows, not {count}", array.rows),
        name: array.name,
        sizes: vec![array.rows],
        has_wrong_length: false,
    }));
    for array in &mut left_out {
        array.has_wrong_length = matches!(array.sizes[..], [rows, length] if rows == count && length != shape.cells() as u64);
    }
    let elements = |array: &LeftOut| {
        array
            .sizes
            .iter()
            .fold(1, |all, &size| size.saturating_mul(all))
    };
    let could_be_boards = |array: &&LeftOut| {
        (array.sizes.len() > 1 && elements(array) / count.max(1) >= shape.side() as u64)
            || is_board_name(&plain_name(&array.name))
    };
    let names = arrays
        .iter()
        .chain(groups.as_ref().map(|groups| &groups.starts));
    let names = names.map(|array| array.name.clone().into()).collect();
    let mut rows = 0..count;
    let next_row = Box::new(move |fields: &mut Fields, _: &Need| {
        let Some(row) = rows.next() else {
            return arrays
                .iter_mut()
                .try_for_each(Array::check_end)
                .map(|()| false);
        };
        for array in &mut arrays {
            array.push_field(fields)?;
        }
        if let Some(groups) = &mut groups {
            fields.push(groups.of(row)?.to_string());
        }
        Ok(true)
    });
    let mut rows = TypedRows::new(names, next_row);
    let unreadable = left_out.iter().filter(could_be_boards);
    rows.unreadable = unreadable
        .map(|array| (array.name.clone(), array.why.clone()))
        .collect();
    left_out.retain(|array| !array.sizes.is_empty());
    rows.left_out = left_out;
    Ok(rows)
}

pub(super) fn npy(path: &Path, shape: Shape) -> Result<TypedRows> {
    let is_hrm = path.ends_with(hrm::INPUTS) || path.ends_with(hrm::LABELS);
    match Array::new("board", File::open(path)?, shape)? {
        Ok(mut array) => {
            array.blank = is_hrm.into();
            side_by_side(vec![array], Vec::new(), None, shape)
        }
        Err(array) => side_by_side(Vec::new(), vec![array], None, shape),
    }
}

pub(super) fn hrm_split(folder: &Path, shape: Shape) -> Result<TypedRows> {
    let open = |file: &'static str, name, kind| -> Result<Option<Array>> {
        let array = Array::new(name, File::open(folder.join(file)).context(file)?, shape);
        Ok(array.context(file)?.ok().filter(|array| array.kind == kind))
    };
    let mut boards = Vec::new();
    for (file, name) in [(hrm::INPUTS, "puzzle"), (hrm::LABELS, "solution")] {
        let Some(mut array) = open(file, name, ArrayKind::Boards)? else {
            bail!("its arrays are not N×{}, as Sudoku's are", shape.cells());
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
    side_by_side(boards, Vec::new(), Some(groups), shape)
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

pub(super) fn npz(path: &Path, shape: Shape) -> Result<TypedRows> {
    let mut archive = ZipArchive::new(File::open(path)?).context("is damaged or cut short")?;
    let (mut arrays, mut unreadable) = (Vec::new(), Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        ensure!(
            !entry.name_raw().ends_with(foreign::TORCH_ENTRY),
            foreign::TORCH
        );
        let Some(name) = entry
            .name_raw()
            .strip_suffix(b".npy")
            .map(String::from_utf8_lossy)
        else {
            continue;
        };
        ensure!(
            arrays.len() + unreadable.len() < MAX_ARRAYS,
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
        match Array::new(&name, checked, shape).with_context(|| format!("{name:?}"))? {
            Ok(array) => arrays.push(array),
            Err(array) => unreadable.push(array),
        }
    }
    ensure!(
        arrays.len() + unreadable.len() > 0,
        "is a zip archive without NumPy arrays; unpack it first"
    );
    side_by_side(arrays, unreadable, None, shape)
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
