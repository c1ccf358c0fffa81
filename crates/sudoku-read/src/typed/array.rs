//! One NumPy array, read a row at a time.

use std::io::{self, BufReader, Read};

use anyhow::{Context, Result, bail, ensure};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr};
use sudoku_support::panics;

use crate::board::Shape;
use crate::fields::Fields;
use crate::limits::MAX_LINE;

/// NumPy itself refuses longer headers.
const MAX_HEADER: u32 = 10_000;
/// npyz takes twice as long for each level of brackets in a header.
const MAX_HEADER_DEPTH: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ArrayKind {
    Boards,
    Numbers,
    Text,
}

pub(super) struct Array {
    pub(super) name: String,
    pub(super) rows: u64,
    pub(super) kind: ArrayKind,
    /// What stands for a blank; digits follow on from it.
    pub(super) blank: u8,
    dtype: TypeStr,
    row: Vec<u8>,
    source: BufReader<Box<dyn Read + Send>>,
}

impl Array {
    /// Returns `None` if the array's rows are neither boards nor single values.
    pub(super) fn new(
        name: &str,
        source: impl Read + Send + 'static,
        shape: Shape,
    ) -> Result<Option<Self>> {
        let mut source = BufReader::with_capacity(64 << 10, Box::new(source) as Box<_>);
        let header = read_header(&mut source).context("the NumPy header is damaged")?;
        let DType::Plain(dtype) = header.dtype() else {
            return Ok(None);
        };
        let (side, cells) = (shape.side() as u64, shape.cells() as u64);
        let is_text = match (dtype.type_char(), dtype.size_field() as usize) {
            (TypeChar::ByteStr | TypeChar::UnicodeStr, 1..=MAX_LINE) => true,
            (TypeChar::Bool | TypeChar::Int | TypeChar::Uint, _) | (TypeChar::Float, 4 | 8) => {
                false
            }
            _ => return Ok(None),
        };
        let (rows, kind, elements) = match (header.shape(), is_text) {
            (&[rows], true) => (rows, ArrayKind::Text, 1),
            (&[rows], false) => (rows, ArrayKind::Numbers, 1),
            ([rows, board @ ..], false) if board == [cells] || board == [side, side] => {
                (*rows, ArrayKind::Boards, shape.cells())
            }
            (board, false) if board == [side, side] => (1, ArrayKind::Boards, shape.cells()),
            _ => return Ok(None),
        };
        ensure!(
            kind != ArrayKind::Boards || header.order() == Order::C,
            "the array is stored column by column; save np.ascontiguousarray(array) instead"
        );
        let row = vec![0; elements * dtype.num_bytes().unwrap_or_default()];
        Ok(Some(Self {
            name: name.to_owned(),
            rows,
            kind,
            blank: 0,
            dtype,
            row,
            source,
        }))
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
        Ok(self.number(&self.row))
    }

    /// Adds the next row as one field.
    pub(super) fn push_field(&mut self, fields: &mut Fields) -> Result<()> {
        self.read_row()?;
        let (row, blank, size) = (&self.row, self.blank, self.dtype.size_field() as usize);
        match (self.kind, self.dtype.type_char()) {
            (ArrayKind::Boards, _) if size == 1 && blank == 0 => {
                fields.push_cells(row.iter().copied())
            }
            (ArrayKind::Boards, _) if size == 1 => {
                fields.push_cells(row.iter().map(|value| value.wrapping_sub(blank)));
            }
            (ArrayKind::Boards, _) => fields.push_cells(row.chunks(size).map(|element| {
                let number = self.number(element);
                let is_byte = f64::from(number as u8) == number;
                if is_byte { number as u8 } else { u8::MAX }.wrapping_sub(blank)
            })),
            (_, TypeChar::ByteStr) => {
                fields.push(row.split(|&byte| byte == 0).next().unwrap_or(row))
            }
            (_, TypeChar::UnicodeStr) => {
                let codes = row.chunks(4).map(|code| self.bits(code) as u32);
                let text = codes.map(|code| char::from_u32(code).unwrap_or('\u{fffd}'));
                fields.push(text.take_while(|&mark| mark != '\0').collect::<String>());
            }
            (_, TypeChar::Float) if self.number(row).is_nan() => fields.push(""),
            (_, TypeChar::Float) => fields.push(format!("{:?}", self.number(row))),
            (_, TypeChar::Int) => fields.push(self.signed(row).to_string()),
            _ => fields.push(self.bits(row).to_string()),
        }
        Ok(())
    }

    /// Reads past the last row, which lets an archive check the array's CRC.
    pub(super) fn check_end(&mut self) -> Result<()> {
        let (is_over, name) = (self.source.read(&mut [0])? == 0, &self.name);
        ensure!(
            is_over,
            "the array {name:?} has more data than its header says"
        );
        Ok(())
    }

    fn bits(&self, bytes: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| (bits << 8) | u64::from(byte);
        match self.dtype.endianness() {
            Endianness::Big => bytes.iter().fold(0, push),
            _ => bytes.iter().rev().fold(0, push),
        }
    }

    fn signed(&self, bytes: &[u8]) -> i64 {
        let unused = 64 - 8 * bytes.len();
        (self.bits(bytes) << unused) as i64 >> unused
    }

    fn number(&self, bytes: &[u8]) -> f64 {
        match (self.dtype.type_char(), bytes.len()) {
            (TypeChar::Float, 4) => f32::from_bits(self.bits(bytes) as u32).into(),
            (TypeChar::Float, _) => f64::from_bits(self.bits(bytes)),
            (TypeChar::Int, _) => self.signed(bytes) as f64,
            _ => self.bits(bytes) as f64,
        }
    }
}

/// npyz allocates whatever length a header claims, and multiplies its sizes unchecked.
fn read_header(source: &mut impl Read) -> Result<NpyHeader> {
    let mut header = vec![0; 12];
    source.read_exact(&mut header)?;
    ensure!(
        header.starts_with(b"\x93NUMPY"),
        "it doesn't start as one does"
    );
    // In version 1 the length has two bytes, and the other two belong to the text.
    let rest = match u32::from_le_bytes(header[8..].try_into()?) {
        length if header[6] == 1 => (length & 0xffff).saturating_sub(2),
        length => length,
    };
    ensure!(rest <= MAX_HEADER, "it is longer than {MAX_HEADER} bytes");
    source.take(rest.into()).read_to_end(&mut header)?;
    let depth = header[10..]
        .iter()
        .try_fold(0u32, |depth, byte| match byte {
            b'(' | b'[' | b'{' => (depth < MAX_HEADER_DEPTH).then_some(depth + 1),
            b')' | b']' | b'}' => Some(depth.saturating_sub(1)),
            _ => Some(depth),
        });
    ensure!(depth.is_some(), "it is nested too deeply");
    let parsed = panics::contain(|| NpyHeader::from_reader(header.as_slice()).ok());
    parsed.flatten().context("it doesn't describe an array")
}
