//! Refuses a page that is too large before it is unpacked, which the parquet crate has no option for.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use bytes::Bytes;
use parquet::errors::{ParquetError, Result};
use parquet::file::FOOTER_SIZE;
use parquet::file::reader::{ChunkReader, Length};

use crate::limits::{MAX_LINE, MAX_PAGE};

/// A page past the limit may have this much more for each value, as some writers never start another.
const BYTES_A_VALUE: u64 = 256;

/// The crate asks for a reader at each page's header, and at the end of the footer.
pub(super) struct CheckedPages(pub(super) File);

/// It checks at its first read, since the crate also asks for one after a header that it has peeked at.
pub(super) struct Header {
    bytes: BufReader<File>,
    is_unchecked: bool,
}

impl Read for Header {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.is_unchecked) {
            let (size, values) = size_and_values(self.bytes.fill_buf()?)
                .ok_or_else(|| io::Error::other("a page's header is damaged"))?;
            check(size, values).map_err(io::Error::other)?;
        }
        self.bytes.read(buffer)
    }
}

impl Length for CheckedPages {
    fn len(&self) -> u64 {
        self.0.len()
    }
}

impl ChunkReader for CheckedPages {
    type T = Header;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(Header {
            bytes: self.0.get_read(start)?,
            is_unchecked: start.saturating_add(FOOTER_SIZE as u64) < self.len(),
        })
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        match start.saturating_add(length as u64) <= self.len() {
            true => self.0.get_bytes(start, length),
            false => Err(ParquetError::EOF("a page ends after the file".into())),
        }
    }
}

fn check(size: u64, values: u64) -> std::result::Result<(), String> {
    if size / values.max(1) > 2 * MAX_LINE as u64 {
        let limit = MAX_LINE >> 20;
        Err(format!("a value is longer than the limit of {limit} MiB"))
    } else if size > MAX_PAGE + values * BYTES_A_VALUE {
        let limit = MAX_PAGE >> 20;
        Err(format!("a page is larger than the limit of {limit} MiB"))
    } else {
        Ok(())
    }
}

/// A `PageHeader`, in Thrift's compact protocol, starts with 32-bit numbers, of which the second is
/// the unpacked size. Then comes a struct, whose first number counts the values.
fn size_and_values(header: &[u8]) -> Option<(u64, u64)> {
    const STRUCT: u8 = 12;
    let (mut bytes, mut numbers) = (header.iter(), Vec::new());
    let mut is_inside = false;
    while numbers.len() < 5 {
        if bytes.next()? & 15 == STRUCT {
            is_inside = true;
            continue;
        }
        let length = bytes.clone().take(5).position(|&byte| byte < 128)? + 1;
        let digits = bytes.by_ref().take(length).enumerate();
        let zigzag: u64 = digits
            .map(|(at, &byte)| u64::from(byte & 127) << (7 * at))
            .sum();
        if is_inside {
            return Some((*numbers.get(1)?, zigzag / 2));
        }
        numbers.push(zigzag / 2);
    }
    None
}
