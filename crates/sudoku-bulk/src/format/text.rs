//! Formats with a row to a line, which may be compressed.

use std::ops::Range;

use anyhow::Result;
use sudoku_dataset::Values;
use sudoku_dataset::lines::Lines;

use super::compress::Compression;
use super::encoder::{Block, Encoder, Unpacked};

/// Random digits have no distant repeats, so larger blocks would compress no better.
const BLOCK_BYTES: u64 = 256 << 10;

struct Text {
    lines: Lines,
    compression: Option<Compression>,
}

pub(super) fn packed(lines: Lines, compression: Option<Compression>) -> Box<dyn Encoder> {
    Box::new(Text { lines, compression })
}

impl Encoder for Text {
    fn heads(&self, _rows: u64) -> Result<Block> {
        let mut head = Block::of([self.lines.header().into()]);
        self.seal(&mut head)?;
        let opening = self.compression.map_or(&[][..], Compression::opening);
        head.buffers[0] = [opening, &head.buffers[0]].concat();
        Ok(head)
    }

    fn tail(&self, unpacked: Unpacked) -> Vec<u8> {
        (self.compression).map_or(Vec::new(), |it| it.tail(unpacked))
    }

    fn block_rows(&self) -> Option<u64> {
        (self.compression).map(|_| (BLOCK_BYTES / self.lines.row_bytes).next_power_of_two())
    }

    fn seal(&self, block: &mut Block) -> Result<()> {
        if let Some(compression) = self.compression {
            block.unpacked = compression.pack(&mut block.buffers[0])?;
        }
        Ok(())
    }

    fn encode(&self, columns: &[Values<'_>], rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        self.lines.push(columns, rows.count(), &mut buffers[0]);
    }
}
