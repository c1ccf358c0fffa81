//! Parallel gzip and zstd. Each block is a complete member or frame, and both formats define a
//! file as any number of those in a row.

use std::io::{self, Write};
use std::ops::Range;

use anyhow::Result;
use flate2::write::GzEncoder;
use sudoku_dataset::Values;

use super::encoder::{Block, Encoder};

/// Random digits have no distant repeats, so larger blocks would compress no better.
const BLOCK_BYTES: u64 = 256 << 10;
/// For the same reason, higher levels would cost much and save little.
pub(super) const LEVEL: i32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    pub(crate) fn compress(self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let packed = match self {
            Self::Gzip => {
                let level = flate2::Compression::new(LEVEL as u32);
                let mut encoder = GzEncoder::new(Vec::with_capacity(bytes.len()), level);
                encoder.write_all(bytes)?;
                encoder.finish()?
            }
            Self::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(LEVEL)?;
                compressor.include_checksum(true)?;
                compressor.compress(bytes)?
            }
        };
        bytes.clear();
        bytes.extend_from_slice(&packed);
        Ok(())
    }
}

pub(super) struct Compressed {
    plain: Box<dyn Encoder>,
    compression: Compression,
    block_rows: u64,
}

impl Compressed {
    pub(super) fn new(plain: Box<dyn Encoder>, compression: Compression, row_bytes: u64) -> Self {
        let block_rows = (BLOCK_BYTES / row_bytes).next_power_of_two();
        Self {
            plain,
            compression,
            block_rows,
        }
    }
}

impl Encoder for Compressed {
    fn heads(&self, rows: u64) -> Result<Vec<Vec<u8>>> {
        let mut head = self.plain.heads(rows)?.concat();
        // A file of no bytes at all isn't valid in either format.
        if !head.is_empty() || rows == 0 {
            self.compression.compress(&mut head)?;
        }
        Ok(vec![head])
    }

    fn encode(&self, columns: &[Values<'_>], rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        self.plain.encode(columns, rows, buffers);
    }

    fn block_rows(&self) -> Option<u64> {
        Some(self.block_rows)
    }

    fn seal(&self, block: &mut Block) -> Result<()> {
        Ok(self.compression.compress(&mut block.buffers[0])?)
    }
}
