//! Parallel gzip and zstd, in forms that no common reader cuts short in silence.
//!
//! A gzip file is one member, as pigz writes it: each block is deflated alone and padded to a whole
//! byte. A zstd file has a frame for each block, since the library can't join blocks that were
//! compressed apart. No frame states its size, so readers that take only one frame refuse the file.

use std::io::{self, Write};

use flate2::write::DeflateEncoder;
use zstd::zstd_safe::CParameter;

use super::encoder::Unpacked;

/// Random digits have no distant repeats, so higher levels would cost much and save little.
pub(super) const LEVEL: i32 = 1;
/// RFC 1952: the magic number, deflate, no flags, no time, the fastest level, an unknown system.
const GZIP_HEAD: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 4, 255];
/// RFC 1951: a final block with the fixed codes and no data.
const LAST_DEFLATE_BLOCK: [u8; 2] = [3, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// Turns text into a run of bytes that can stand anywhere between a file's head and its tail.
    pub(crate) fn pack(self, bytes: &mut Vec<u8>) -> io::Result<Unpacked> {
        let mut unpacked = Unpacked::default();
        let packed = match self {
            Self::Gzip => {
                (unpacked.bytes, unpacked.crc32) = (bytes.len() as u64, crc32fast::hash(bytes));
                let level = flate2::Compression::new(LEVEL as u32);
                let mut encoder = DeflateEncoder::new(Vec::with_capacity(bytes.len()), level);
                encoder.write_all(bytes)?;
                encoder.flush_finish()?
            }
            Self::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(LEVEL)?;
                compressor.include_checksum(true)?;
                compressor.set_parameter(CParameter::ContentSizeFlag(false))?;
                compressor.compress(bytes)?
            }
        };
        bytes.clear();
        bytes.extend_from_slice(&packed);
        Ok(unpacked)
    }

    /// What stands before a file's first run.
    pub(crate) fn opening(self) -> &'static [u8] {
        match self {
            Self::Gzip => &GZIP_HEAD,
            Self::Zstd => &[],
        }
    }

    pub(crate) fn tail(self, Unpacked { bytes, crc32 }: Unpacked) -> Vec<u8> {
        let sums = [crc32, bytes as u32].map(u32::to_le_bytes);
        match self {
            Self::Gzip => [&LAST_DEFLATE_BLOCK, sums.as_flattened()].concat(),
            Self::Zstd => Vec::new(),
        }
    }
}
