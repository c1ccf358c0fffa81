//! Parquet, with a row group for each block. Workers encode and compress the column chunks, and
//! the writer only splices them in.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::{ColumnWriter, get_column_writer, get_typed_column_writer_mut};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{SchemaDescriptor, Type as Node};
use sudoku_dataset::{Length, Type, Values, Width, push_marks};

use super::encoder::{Block, ColumnChunk, Container, Encoder};
use super::row_groups::RowGroups;
use super::table::Table;
use super::{compress, npy};

/// Readers like large row groups, but each worker holds one in memory.
const GROUP_ROWS: u64 = 1 << 16;
const GROUP_BYTES: u64 = 12 << 20;
const PAGE_BYTES: usize = 256 << 10;
/// Enough for a column of names or small numbers. Others soon fall back to plain values.
const DICTIONARY_BYTES: usize = 4 << 10;
const WRITE_ROWS: usize = 1024;
/// Ends each text in a buffer.
const TEXT_END: u8 = 0;
/// The version of files whose floats have the column order that every reader knows.
const PLAIN_ORDERS: u32 = 2;

pub(super) struct Parquet {
    table: Table,
    schema: SchemaDescriptor,
    properties: Arc<WriterProperties>,
    version: Option<u32>,
}

impl Parquet {
    pub(super) fn new(table: Table) -> Result<Self> {
        let mut properties = WriterProperties::builder()
            // The default names the library's version, which would change our bytes with it.
            .set_created_by("sudoku-bulk".to_owned())
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(compress::LEVEL)?))
            .set_data_page_size_limit(PAGE_BYTES)
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_offset_index_disabled(true)
            .set_statistics_enabled(EnabledStatistics::Chunk);
        let mut fields = Vec::new();
        for column in &table.fields {
            let (is_text, is_unique) = match column.stored_as {
                Type::Board(_) | Type::Text(Length::About(_)) => (true, true),
                Type::Text(_) => (true, false),
                Type::Integer(width) => (false, width == Width::U64),
                Type::Tenths | Type::Cells(..) => (false, false),
            };
            let repetition = match column.stored_as {
                Type::Tenths => Repetition::OPTIONAL,
                _ => Repetition::REQUIRED,
            };
            for name in column.flat_names() {
                fields.push(Arc::new(parquet_field(
                    &name,
                    column.stored_as,
                    repetition,
                )?));
                if is_unique {
                    properties =
                        properties.set_column_dictionary_enabled(name.as_str().into(), false);
                }
                if is_text || column.side().is_some() {
                    properties = properties
                        .set_column_statistics_enabled(name.into(), EnabledStatistics::None);
                }
            }
        }
        let root = Node::group_type_builder("schema")
            .with_fields(fields)
            .build()?;
        let has_floats = table
            .fields
            .iter()
            .any(|field| matches!(field.stored_as, Type::Tenths));
        Ok(Self {
            version: has_floats.then_some(PLAIN_ORDERS),
            table,
            schema: SchemaDescriptor::new(Arc::new(root)),
            properties: Arc::new(properties.build()),
        })
    }

    /// The pages of the schema's field number `field`, whose values `write` supplies.
    fn chunk(
        &self,
        field: usize,
        write: impl FnOnce(&mut ColumnWriter<'_>) -> Result<()>,
    ) -> Result<ColumnChunk> {
        let mut pages = TrackedWrite::new(Vec::new());
        let page_writer = Box::new(SerializedPageWriter::new(&mut pages));
        let mut writer = get_column_writer(
            self.schema.column(field),
            self.properties.clone(),
            page_writer,
        );
        write(&mut writer)?;
        let summary = writer.close()?;
        Ok((pages.into_inner()?.into(), summary))
    }
}

pub(crate) fn parquet_field(name: &str, stored_as: Type, repetition: Repetition) -> Result<Node> {
    let unsigned = |bits| Some(LogicalType::integer(bits, false));
    let (physical, logical) = match stored_as {
        Type::Integer(Width::U8) | Type::Cells(..) => (Physical::INT32, unsigned(8)),
        Type::Integer(Width::U16) => (Physical::INT32, unsigned(16)),
        Type::Integer(Width::U32) => (Physical::INT32, unsigned(32)),
        Type::Integer(Width::U64) => (Physical::INT64, unsigned(64)),
        Type::Tenths => (Physical::DOUBLE, None),
        Type::Board(_) | Type::Text(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let field = Node::primitive_type_builder(name, physical).with_logical_type(logical);
    Ok(field.with_repetition(repetition).build()?)
}

/// Writes the values that [`Encoder::encode`] left in `buffer`; for a field a cell, those of one `cell`.
fn write_buffer(
    writer: &mut ColumnWriter<'_>,
    stored_as: Type,
    buffer: &Bytes,
    cell: usize,
) -> Result<()> {
    let text = |text: &[u8]| ByteArray::from(buffer.slice_ref(text));
    match stored_as {
        Type::Integer(Width::U8) => {
            write::<Int32Type>(writer, buffer.iter().map(|&byte| byte.into()))
        }
        Type::Integer(Width::U16) => write::<Int32Type>(
            writer,
            words(buffer).map(|word| u16::from_le_bytes(word).into()),
        ),
        Type::Integer(Width::U32) => {
            write::<Int32Type>(writer, words(buffer).map(i32::from_le_bytes))
        }
        Type::Integer(Width::U64) => {
            write::<Int64Type>(writer, words(buffer).map(i64::from_le_bytes))
        }
        Type::Cells(side, _) => write::<Int32Type>(
            writer,
            buffer
                .chunks_exact(side * side)
                .map(|board| board[cell].into()),
        ),
        Type::Board(side) => {
            write::<ByteArrayType>(writer, buffer.chunks_exact(side * side).map(text))
        }
        Type::Text(_) => {
            let texts = buffer[..buffer.len() - 1].split(|&byte| byte == TEXT_END);
            write::<ByteArrayType>(writer, texts.map(text))
        }
        Type::Tenths => {
            let numbers = || words(buffer).map(f64::from_le_bytes);
            let is_defined: Vec<i16> = numbers()
                .map(|number| i16::from(!number.is_nan()))
                .collect();
            let defined: Vec<f64> = numbers().filter(|number| !number.is_nan()).collect();
            get_typed_column_writer_mut::<DoubleType>(writer).write_batch(
                &defined,
                Some(&is_defined),
                None,
            )?;
            Ok(())
        }
    }
}

fn words<const BYTES: usize>(buffer: &[u8]) -> impl Iterator<Item = [u8; BYTES]> {
    buffer.as_chunks().0.iter().copied()
}

fn write<T: DataType>(
    writer: &mut ColumnWriter<'_>,
    mut values: impl Iterator<Item = T::T>,
) -> Result<()> {
    let writer = get_typed_column_writer_mut::<T>(writer);
    let mut batch = Vec::with_capacity(WRITE_ROWS);
    loop {
        batch.clear();
        batch.extend(values.by_ref().take(WRITE_ROWS));
        if batch.is_empty() {
            return Ok(());
        }
        writer.write_batch(&batch, None, None)?;
    }
}

impl Encoder for Parquet {
    fn buffers(&self) -> usize {
        self.table.fields.len()
    }

    fn version(&self) -> Option<u32> {
        self.version
    }

    fn revert_to(&mut self, version: Option<u32>) {
        self.version = self.version.min(version);
    }

    fn encode(&self, columns: &[Values<'_>], _rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        for ((values, field), buffer) in columns.iter().zip(&self.table.fields).zip(buffers) {
            match (values, field.stored_as) {
                (Values::Boards(boards), Type::Board(_)) => {
                    let blank = self.table.blank;
                    boards.for_each_with(
                        blank,
                        #[inline(always)]
                        |board, blank| push_marks(board, blank, buffer),
                    );
                }
                (Values::Texts(texts), _) => {
                    for text in *texts {
                        buffer.extend_from_slice(text.as_bytes());
                        buffer.push(TEXT_END);
                    }
                }
                (numbers, stored_as) => npy::push_values(buffer, numbers, stored_as),
            }
        }
    }

    fn block_rows(&self) -> Option<u64> {
        Some(GROUP_ROWS.min(1 << (GROUP_BYTES / self.table.row_bytes()).ilog2()))
    }

    fn seal(&self, block: &mut Block) -> Result<()> {
        let chunks = &mut block.column_chunks;
        for (column, buffer) in self.table.fields.iter().zip(&mut block.buffers) {
            let buffer = Bytes::from(std::mem::take(buffer));
            for cell in 0..column.flat_names().len() {
                chunks.push(self.chunk(chunks.len(), |writer| {
                    write_buffer(writer, column.stored_as, &buffer, cell)
                })?);
            }
        }
        Ok(())
    }

    fn container(&self, _rows: u64, _scratch_folder: &Path) -> Result<Option<Box<dyn Container>>> {
        let (schema, properties) = (self.schema.root_schema_ptr(), self.properties.clone());
        let writer = SerializedFileWriter::new(Vec::new(), schema, properties)?;
        let has_plain_orders = self.version == Some(PLAIN_ORDERS);
        Ok(Some(Box::new(RowGroups {
            writer,
            has_plain_orders,
        })))
    }
}
