//! One NumPy array, read a row at a time.

use std::io::{self, BufReader, Read, Write};

use anyhow::{Context, Result, bail, ensure};

use super::{end_field, push_text};
use crate::MAX_LINE;

/// NumPy itself refuses longer headers.
const MAX_HEADER: usize = 10_000;
/// Stands for a number that is no cell, so that the row is reported as damaged.
const NO_CELL: u8 = b'!';

/// An element type such as `<i4`.
#[derive(Clone, Copy)]
struct Dtype {
    is_big_endian: bool,
    kind: u8,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Boards,
    Numbers,
    Text,
    /// Nothing that fits a field.
    Other,
}

pub(super) struct Array {
    pub(super) name: String,
    pub(super) rows: u64,
    pub(super) content: Content,
    /// What stands for a blank; digits follow on from it.
    pub(super) blank: u8,
    dtype: Dtype,
    row: Vec<u8>,
    source: BufReader<Box<dyn Read + Send>>,
}

impl Array {
    pub(super) fn new(name: &str, source: impl Read + Send + 'static) -> Result<Self> {
        let mut source = BufReader::with_capacity(super::BUFFER_BYTES, Box::new(source) as Box<_>);
        let header = read_header(&mut source).context("the NumPy header is damaged")?;
        let (shape, descr) = shape(&header)
            .zip(after(&header, "'descr':"))
            .context("the NumPy header is damaged")?;
        let dtype = dtype(descr);
        let is_text = dtype.is_some_and(|dtype| b"SU".contains(&dtype.kind));
        let (rows, content) = match (shape.as_slice(), is_text) {
            _ if dtype.is_none() => (0, Content::Other),
            (&[rows, 81] | &[rows, 9, 9], false) => (rows, Content::Boards),
            (&[9, 9], false) => (1, Content::Boards),
            (&[rows], false) => (rows, Content::Numbers),
            (&[rows], true) => (rows, Content::Text),
            _ => (0, Content::Other),
        };
        ensure!(
            content != Content::Boards || !header.contains("'fortran_order': True"),
            "the array is stored column by column; save np.ascontiguousarray(array) instead"
        );
        let dtype = dtype.unwrap_or(Dtype {
            is_big_endian: false,
            kind: b'V',
            bytes: 0,
        });
        let elements = if content == Content::Boards { 81 } else { 1 };
        let row = vec![0; elements * dtype.bytes];
        Ok(Self {
            name: name.to_owned(),
            rows,
            content,
            blank: 0,
            dtype,
            row,
            source,
        })
    }

    fn read_row(&mut self) -> Result<()> {
        match self.source.read_exact(&mut self.row) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                bail!("the array {:?} is cut short", self.name)
            }
            result => Ok(result?),
        }
    }

    /// The next value of an array of numbers.
    pub(super) fn next_number(&mut self) -> Result<f64> {
        self.read_row()?;
        Ok(self.dtype.number(&self.row))
    }

    /// Adds the next row to a line of CSV.
    pub(super) fn push_field(&mut self, line: &mut Vec<u8>) -> Result<()> {
        self.read_row()?;
        let Self {
            dtype, row, blank, ..
        } = self;
        let ascii = |value: u8| match value.wrapping_sub(*blank) {
            digit @ 0..=9 => b'0' + digit,
            _ => NO_CELL,
        };
        match (self.content, dtype.kind) {
            (Content::Boards, _) if dtype.bytes == 1 => line.extend(row.iter().copied().map(ascii)),
            (Content::Boards, _) => line.extend(row.chunks(dtype.bytes).map(|element| {
                let number = dtype.number(element);
                if f64::from(number as u8) == number {
                    ascii(number as u8)
                } else {
                    NO_CELL
                }
            })),
            (_, b'S') => {
                push_text(
                    line,
                    row.split(|&byte| byte == 0).next().unwrap_or_default(),
                );
                return Ok(());
            }
            (_, b'U') => {
                let codes = row
                    .chunks(4)
                    .map(|code| dtype.bits(code) as u32)
                    .take_while(|&code| code != 0);
                let text: String = codes
                    .map(|code| char::from_u32(code).unwrap_or('\u{fffd}'))
                    .collect();
                push_text(line, text.as_bytes());
                return Ok(());
            }
            (_, b'f') if dtype.number(row).is_nan() => {}
            (_, b'f') => write!(line, "{:?}", dtype.number(row))?,
            (_, b'i') => write!(line, "{}", dtype.signed(row))?,
            _ => write!(line, "{}", dtype.bits(row))?,
        }
        end_field(line);
        Ok(())
    }

    /// Reads past the last row, which lets an archive check the array's CRC.
    pub(super) fn check_end(&mut self) -> Result<()> {
        let is_over = self.source.read(&mut [0])? == 0;
        ensure!(
            is_over,
            "the array {:?} has more data than its header says",
            self.name
        );
        Ok(())
    }
}

impl Dtype {
    fn bits(self, bytes: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| (bits << 8) | u64::from(byte);
        match self.is_big_endian {
            true => bytes.iter().fold(0, push),
            false => bytes.iter().rev().fold(0, push),
        }
    }

    fn signed(self, bytes: &[u8]) -> i64 {
        let unused = 64 - 8 * bytes.len();
        (self.bits(bytes) << unused) as i64 >> unused
    }

    fn number(self, bytes: &[u8]) -> f64 {
        match (self.kind, self.bytes) {
            (b'f', 4) => f32::from_bits(self.bits(bytes) as u32).into(),
            (b'f', _) => f64::from_bits(self.bits(bytes)),
            (b'i', _) => self.signed(bytes) as f64,
            _ => self.bits(bytes) as f64,
        }
    }
}

/// The Python dictionary that follows the magic string, the version and its own length.
fn read_header(source: &mut impl Read) -> Result<String> {
    let (mut magic, mut length) = ([0; 8], [0; 4]);
    source.read_exact(&mut magic)?;
    ensure!(
        magic.starts_with(b"\x93NUMPY"),
        "it doesn't start as one does"
    );
    source.read_exact(&mut length[..if magic[6] == 1 { 2 } else { 4 }])?;
    let length = u32::from_le_bytes(length) as usize;
    ensure!(length <= MAX_HEADER, "it is longer than {MAX_HEADER} bytes");
    let mut header = vec![0; length];
    source.read_exact(&mut header)?;
    Ok(String::from_utf8_lossy(&header).into_owned())
}

fn after<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(header.split_once(key)?.1.trim_start())
}

fn shape(header: &str) -> Option<Vec<u64>> {
    let (sizes, _) = after(header, "'shape':")?
        .strip_prefix('(')?
        .split_once(')')?;
    let sizes = sizes
        .split(',')
        .map(str::trim)
        .filter(|size| !size.is_empty());
    sizes.map(|size| size.parse().ok()).collect()
}

/// The type at the start of `descr`, if it is a number or text.
fn dtype(descr: &str) -> Option<Dtype> {
    let (code, _) = descr.strip_prefix('\'')?.split_once('\'')?;
    let (&[order, kind, ..], size) = (code.as_bytes(), code.get(2..)?.parse::<usize>().ok()?)
    else {
        return None;
    };
    let bytes = match (kind, size) {
        (b'b', 1) | (b'u' | b'i', 1 | 2 | 4 | 8) | (b'f', 4 | 8) | (b'S', 1..=MAX_LINE) => size,
        (b'U', 1..=MAX_LINE) => 4 * size,
        _ => return None,
    };
    Some(Dtype {
        is_big_endian: order == b'>',
        kind,
        bytes,
    })
}
