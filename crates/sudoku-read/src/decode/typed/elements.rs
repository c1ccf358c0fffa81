//! The header of a NumPy array, and the bytes of its elements.

use std::borrow::Cow;
use std::io::Read;

use anyhow::{Context, Result, ensure};
use npyz::{Endianness, NpyHeader, TypeChar, TypeStr};
use sudoku_support::panics;

use crate::value::{FieldValue, cell_of_number};

/// NumPy itself refuses longer headers.
const MAX_HEADER: u32 = 10_000;
/// npyz takes twice as long for each level of brackets in a header.
const MAX_HEADER_DEPTH: u32 = 8;

/// An array's type.
pub(super) struct Element(pub(super) TypeStr);

impl Element {
    pub(super) fn size(&self) -> usize {
        self.0.num_bytes().unwrap_or_default()
    }

    pub(super) fn bits(&self, bytes: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| (bits << 8) | u64::from(byte);
        match self.0.endianness() {
            Endianness::Big => bytes.iter().fold(0, push),
            _ => bytes.iter().rev().fold(0, push),
        }
    }

    pub(super) fn signed(&self, bytes: &[u8]) -> i64 {
        let unused = 64 - 8 * bytes.len();
        (self.bits(bytes) << unused) as i64 >> unused
    }

    pub(super) fn number(&self, bytes: &[u8]) -> f64 {
        match (self.0.type_char(), bytes.len()) {
            (TypeChar::Float, 2) => half::f16::from_bits(self.bits(bytes) as u16).into(),
            (TypeChar::Float, 4) => f32::from_bits(self.bits(bytes) as u32).into(),
            (TypeChar::Float, _) => f64::from_bits(self.bits(bytes)),
            (TypeChar::Int, _) => self.signed(bytes) as f64,
            _ => self.bits(bytes) as f64,
        }
    }

    pub(super) fn text<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        if self.0.type_char() == TypeChar::ByteStr {
            return String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or(bytes));
        }
        let codes = bytes.chunks(4).map(|code| self.bits(code) as u32);
        let text = codes.map(|code| char::from_u32(code).unwrap_or('\u{fffd}'));
        text.take_while(|&mark| mark != '\0').collect()
    }

    /// Turns elements into cells, in place.
    pub(super) fn to_cells(&self, bytes: &mut Vec<u8>) {
        match (self.0.type_char(), self.size()) {
            (TypeChar::Int, 1) => bytes
                .iter_mut()
                .for_each(|byte| *byte *= u8::from(*byte != 255)),
            (_, 1) => {}
            (_, size) => {
                let count = bytes.len() / size;
                for index in 0..count {
                    bytes[index] = cell_of_number(self.number(&bytes[index * size..][..size]));
                }
                bytes.truncate(count);
            }
        }
    }

    /// What a row is, if its NaN or −1 make it more than plain cells.
    pub(super) fn odd_row(&self, bytes: &[u8]) -> Option<FieldValue> {
        let kind = self.0.type_char();
        let may_be_odd = kind == TypeChar::Float || (kind == TypeChar::Int && bytes.contains(&255));
        let numbers = bytes.chunks(self.size()).map(|it| self.number(it));
        (may_be_odd.then(|| FieldValue::of_numbers(numbers)))
            .filter(|it| matches!(it, FieldValue::Text(_)))
    }
}

/// npyz allocates whatever length a header claims, and multiplies its sizes unchecked.
pub(super) fn read_header(source: &mut impl Read) -> Result<NpyHeader> {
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
