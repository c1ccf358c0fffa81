//! What every format does.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use crc32fast::Hasher;
use serde::{Deserialize, Serialize};
use sudoku_dataset::Values;

/// The length and checksum of some text before it was compressed, with which a gzip file ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Unpacked {
    pub(crate) bytes: u64,
    pub(crate) crc32: u32,
}

impl Unpacked {
    pub(crate) fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    /// Adds the text that follows.
    pub(crate) fn add(&mut self, next: Self) {
        let [mut sum, more] =
            [*self, next].map(|part| Hasher::new_with_initial_len(part.crc32, part.bytes));
        sum.combine(&more);
        (self.bytes, self.crc32) = (self.bytes + next.bytes, sum.finalize());
    }
}

/// Consecutive rows, encoded.
#[derive(Default)]
pub(crate) struct Block {
    /// Runs of bytes that end up in different places: in different files, or as different
    /// columns of one.
    pub(crate) buffers: Vec<Vec<u8>>,
    pub(crate) unpacked: Unpacked,
    /// What Parquet makes of the buffers.
    #[cfg(feature = "parquet")]
    pub(super) column_chunks: Vec<(bytes::Bytes, parquet::column::writer::ColumnCloseResult)>,
}

impl Block {
    pub(super) fn of(buffers: impl Into<Vec<Vec<u8>>>) -> Self {
        Self {
            buffers: buffers.into(),
            ..Self::default()
        }
    }

    /// What the rows take in their files.
    pub(crate) fn bytes(&self) -> usize {
        let lengths = self.buffers.iter().map(Vec::len);
        #[cfg(feature = "parquet")]
        let lengths = lengths.chain(self.column_chunks.iter().map(|(pages, _)| pages.len()));
        lengths.sum()
    }
}

/// A format. Unless it has a [`Container`], each of its files is a head, one buffer of every
/// block and a tail, and so can be appended to after an interruption.
pub(crate) trait Encoder: Sync {
    fn buffers(&self) -> usize {
        1
    }

    /// Which form the files get, if not that of the first release.
    fn version(&self) -> Option<u32> {
        None
    }

    /// Takes up the form of an earlier release, to remake or resume its files.
    fn revert_to(&mut self, _version: Option<u32>) {}

    /// How each file starts, in a piece of this many rows.
    fn heads(&self, _rows: u64) -> Result<Block> {
        Ok(Block::default())
    }

    /// How the first file ends, given what its head and all its blocks unpack to.
    fn tail(&self, _unpacked: Unpacked) -> Vec<u8> {
        Vec::new()
    }

    /// Appends the piece's `rows`, counted from 0, given their columns. The bytes must not depend
    /// on how rows are cut into calls.
    fn encode(&self, columns: &[Values<'_>], rows: Range<u64>, buffers: &mut [Vec<u8>]);

    /// The rows in a block, if [`Encoder::seal`] makes its size show in the bytes.
    fn block_rows(&self) -> Option<u64> {
        None
    }

    /// Finishes a whole block, on a worker thread.
    fn seal(&self, _block: &mut Block) -> Result<()> {
        Ok(())
    }

    /// Starts a file of this many rows, if the format is more than buffers laid end to end.
    fn container(&self, _rows: u64, _scratch: Scratch<'_>) -> Result<Option<Box<dyn Container>>> {
        Ok(None)
    }
}

/// How a container can come back to earlier blocks.
#[derive(Clone, Copy)]
pub(crate) struct Scratch<'a> {
    /// Where to put temporary files.
    pub(crate) folder: &'a Path,
    /// Whether making boards again takes less time than storing them.
    pub(crate) remakes_boards: bool,
}

/// Makes all blocks again, and writes one buffer of each.
pub(crate) type Remake<'a> = &'a dyn Fn(usize, &mut dyn Write) -> Result<()>;

/// One file being assembled from blocks.
pub(crate) trait Container {
    fn add(&mut self, block: &mut Block, file: &mut dyn Write) -> Result<()>;

    fn finish(self: Box<Self>, file: &mut dyn Write, remake: Remake<'_>) -> Result<()>;
}
