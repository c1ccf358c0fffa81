//! The files as they were. Each compressed block was a whole gzip member, or a zstd frame that
//! states its size. Without a format version, Parquet kept the library's order of floats.

use std::io::Write;
use std::ops::Range;

use anyhow::Result;
use flate2::write::GzEncoder;
use sudoku_dataset::Values;
use sudoku_dataset::options::Selection;

use super::Released;
use super::columns::Columns;
use crate::format::{Block, Compression, Container, Encoder, Scratch};
use crate::spec::Spec;

const LEVEL: u8 = 1;

struct Files {
    /// Today's encoder, without compression.
    plain: Box<dyn Encoder>,
    columns: Columns,
    compression: Option<Compression>,
    block_rows: Option<u64>,
}

impl Released {
    pub(crate) fn encoder(&self, spec: &Spec, selection: &Selection) -> Result<Box<dyn Encoder>> {
        let (table, mut spec) = (self.columns.table(spec), spec.clone());
        let block_rows = spec.encoder(selection, table.clone())?.block_rows();
        let compression = (spec.form.format.as_mut()).and_then(|format| format.compression.take());
        let mut plain = spec.encoder(selection, table)?;
        plain.revert_to(self.origin.format_version);
        Ok(Box::new(Files {
            plain,
            columns: self.columns.clone(),
            compression,
            block_rows,
        }))
    }
}

impl Files {
    fn compress(&self, bytes: &mut Vec<u8>) -> Result<()> {
        *bytes = match self.compression {
            None => return Ok(()),
            Some(Compression::Gzip) => {
                let level = flate2::Compression::new(LEVEL.into());
                let mut encoder = GzEncoder::new(Vec::new(), level);
                encoder.write_all(bytes)?;
                encoder.finish()?
            }
            Some(Compression::Zstd) => {
                let mut compressor = zstd::bulk::Compressor::new(LEVEL.into())?;
                compressor.include_checksum(true)?;
                compressor.compress(bytes)?
            }
        };
        Ok(())
    }
}

impl Encoder for Files {
    fn buffers(&self) -> usize {
        self.plain.buffers()
    }

    fn version(&self) -> Option<u32> {
        self.plain.version()
    }

    fn heads(&self, rows: u64) -> Result<Block> {
        let mut heads = self.plain.heads(rows)?;
        heads.buffers.resize(heads.buffers.len().max(1), Vec::new());
        if !heads.buffers[0].is_empty() || rows == 0 {
            self.compress(&mut heads.buffers[0])?;
        }
        Ok(heads)
    }

    fn encode(&self, columns: &[Values<'_>], rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        (self.columns).restore(columns, |columns| self.plain.encode(columns, rows, buffers));
    }

    fn block_rows(&self) -> Option<u64> {
        self.block_rows
    }

    fn seal(&self, block: &mut Block) -> Result<()> {
        self.plain.seal(block)?;
        self.compress(&mut block.buffers[0])
    }

    fn container(&self, rows: u64, scratch: Scratch<'_>) -> Result<Option<Box<dyn Container>>> {
        self.plain.container(rows, scratch)
    }
}
