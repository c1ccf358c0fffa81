//! A Parquet file, assembled from row groups that are already encoded.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use parquet::file::writer::SerializedFileWriter;

use super::encoder::{Block, Container};

/// The members of the union `ColumnOrder` in parquet.thrift, in Thrift's compact protocol: the
/// field's number and type, the end of its empty struct, and the end of the union.
const TYPE_ORDER: [u8; 3] = [0x1c, 0, 0];
const IEEE_754_TOTAL_ORDER: [u8; 3] = [0x2c, 0, 0];
/// After the column orders come the end of the metadata, its length and `PAR1`.
const TAIL_BYTES: usize = 1 + 4 + 4;

pub(crate) struct RowGroups {
    /// It writes to a vector, which is emptied into the file after each row group.
    pub(crate) writer: SerializedFileWriter<Vec<u8>>,
    pub(crate) has_plain_orders: bool,
}

impl RowGroups {
    /// Moves the row groups so far to the file.
    pub(crate) fn hand_over(&mut self, file: &mut dyn Write) -> Result<()> {
        self.writer.flush()?;
        file.write_all(self.writer.inner())?;
        self.writer.inner_mut().clear();
        Ok(())
    }
}

impl Container for RowGroups {
    fn add(&mut self, block: &mut Block, file: &mut dyn Write) -> Result<()> {
        let mut group = self.writer.next_row_group()?;
        for (pages, summary) in block.column_chunks.drain(..) {
            group.append_column(&pages, summary)?;
        }
        group.close()?;
        self.hand_over(file)
    }

    fn finish(self: Box<Self>, file: &mut dyn Write) -> Result<()> {
        let columns = self.writer.schema_descr().num_columns();
        let mut footer = self.writer.into_inner()?;
        if self.has_plain_orders {
            make_orders_plain(&mut footer, columns)?;
        }
        Ok(file.write_all(&footer)?)
    }
}

/// The library has no choice but the IEEE order for floats, and polars up to 1.42 refuses a file
/// that names it. The orders differ only in NaN and −0, neither of which we write.
fn make_orders_plain(footer: &mut [u8], columns: usize) -> Result<()> {
    const UNKNOWN: &str = "the Parquet library wrote an unknown footer";
    let end = footer.len().checked_sub(TAIL_BYTES).context(UNKNOWN)?;
    for order in footer[..end]
        .as_rchunks_mut()
        .1
        .iter_mut()
        .rev()
        .take(columns)
    {
        ensure!([TYPE_ORDER, IEEE_754_TOTAL_ORDER].contains(order), UNKNOWN);
        *order = TYPE_ORDER;
    }
    Ok(())
}
