//! Parquet, with a row group for each block. Workers encode and compress the column chunks, and
//! the writer only splices them in.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;
use itertools::Itertools;
use parquet::basic::Repetition;
use parquet::column::writer::{ColumnWriter, get_column_writer, get_typed_column_writer_mut};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{SchemaDescriptor, TypePtr};
use sudoku_dataset::lines::{Field, Table};
use sudoku_dataset::{Length, Type, Values, Width, push_marks};

use super::encoder::{Block, Container, Encoder, Scratch};
use super::npy;
use super::row_groups::{self, RowGroups, write_optional};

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
        let mut properties = row_groups::properties()
            .set_data_page_size_limit(PAGE_BYTES)
            .set_dictionary_page_size_limit(DICTIONARY_BYTES);
        let mut fields = Vec::new();
        for members in table.objects() {
            let nodes = members.iter().map(nodes).flatten_ok().try_collect()?;
            match members[0].object() {
                Some(name) => fields.push(row_groups::object(name, nodes)?),
                None => fields.extend(nodes),
            }
        }
        let schema = SchemaDescriptor::new(row_groups::schema(fields)?);
        let owners = (table.fields.iter()).flat_map(|it| iter::repeat_n(it, leaves(it)));
        for (leaf, owner) in schema.columns().iter().zip(owners) {
            let (has_dictionary, has_statistics) = match owner.stored_as {
                Type::Board(_) | Type::Text(Length::About(_)) => (leaf.name() == "role", false),
                Type::Cells(..) | Type::Text(_) => (true, false),
                Type::Integer(width) => (width != Width::U64, true),
                Type::Tenths => (true, true),
            };
            let path = || leaf.path().clone();
            properties = properties.set_column_dictionary_enabled(path(), has_dictionary);
            if !has_statistics {
                properties =
                    properties.set_column_statistics_enabled(path(), EnabledStatistics::None);
            }
        }
        let has_floats = (table.fields.iter()).any(|field| field.stored_as == Type::Tenths);
        Ok(Self {
            table,
            schema,
            properties: Arc::new(properties.build()),
            version: has_floats.then_some(PLAIN_ORDERS),
        })
    }
}

/// What a field is in the schema.
fn nodes(field: &Field) -> Result<Vec<TypePtr>> {
    let repetition = match field.stored_as {
        Type::Tenths => Repetition::OPTIONAL,
        _ => Repetition::REQUIRED,
    };
    let node = |name: &String| match field.roles {
        [] => row_groups::field(name, field.stored_as, repetition),
        _ => row_groups::messages(name, field.stored_as),
    };
    field.flat_names().iter().map(node).collect()
}

/// How many of Parquet's columns a field takes: one for each cell, or for roles and contents.
fn leaves(field: &Field) -> usize {
    field.flat_names().len() + usize::from(!field.roles.is_empty())
}

/// Writes one leaf's share of the values that [`Encoder::encode`] left in `buffer`.
fn write_buffer(to: &mut ColumnWriter, field: &Field, buffer: &Bytes, leaf: usize) -> Result<()> {
    let text = |text: &[u8]| ByteArray::from(buffer.slice_ref(text));
    let boards = |side: usize| buffer.chunks_exact(side * side);
    match field.stored_as {
        Type::Integer(Width::U8) => write::<Int32Type>(to, buffer.iter().map(|&byte| byte.into())),
        Type::Integer(Width::U16) => {
            write::<Int32Type>(to, words(buffer).map(u16::from_le_bytes).map(i32::from))
        }
        Type::Integer(Width::U32) => write::<Int32Type>(to, words(buffer).map(i32::from_le_bytes)),
        Type::Integer(Width::U64) => write::<Int64Type>(to, words(buffer).map(i64::from_le_bytes)),
        Type::Cells(side, _) => write::<Int32Type>(to, boards(side).map(|it| it[leaf].into())),
        Type::Board(side) => write::<ByteArrayType>(to, boards(side).map(text)),
        Type::Text(_) => {
            let texts = buffer[..buffer.len() - 1].split(|&byte| byte == TEXT_END);
            let roles = texts.clone().zip(field.roles.iter().cycle());
            match (field.roles.len(), leaf) {
                (0, _) => write::<ByteArrayType>(to, texts.map(text)),
                (length, 0) => write_lists(to, length, roles.map(|(_, &role)| role.into())),
                (length, _) => write_lists(to, length, texts.map(text)),
            }
        }
        Type::Tenths => {
            let number = |word| Some(f64::from_le_bytes(word)).filter(|it| !it.is_nan());
            write_optional::<DoubleType>(get_typed_column_writer_mut(to), words(buffer).map(number))
        }
    }
}

fn words<const BYTES: usize>(buffer: &[u8]) -> impl Iterator<Item = [u8; BYTES]> {
    buffer.as_chunks().0.iter().copied()
}

fn write<T: DataType>(to: &mut ColumnWriter, mut values: impl Iterator<Item = T::T>) -> Result<()> {
    let writer = get_typed_column_writer_mut::<T>(to);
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

/// Writes a list of this `length` for each row.
fn write_lists(
    to: &mut ColumnWriter,
    length: usize,
    items: impl Iterator<Item = ByteArray>,
) -> Result<()> {
    let writer = get_typed_column_writer_mut::<ByteArrayType>(to);
    for batch in &items.chunks(length * WRITE_ROWS) {
        let batch = Vec::from_iter(batch);
        let goes_on = Vec::from_iter((0..batch.len()).map(|at| i16::from(at % length > 0)));
        writer.write_batch(&batch, Some(&vec![1; batch.len()]), Some(&goes_on))?;
    }
    Ok(())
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
                (Values::Boards(boards), Type::Board(side)) => {
                    // Doubling all the way to a block makes the allocator give back and fault in memory.
                    let block = self.block_rows().unwrap_or(0) as usize * side * side;
                    if buffer.len() > block / 4 {
                        buffer.reserve_exact(block.saturating_sub(buffer.len()));
                    }
                    let blank = self.table.blank;
                    boards.for_each_with(
                        blank,
                        #[inline(always)]
                        |board, blank| push_marks(board, blank, buffer),
                    );
                }
                (Values::Texts(texts) | Values::Messages(_, texts), _) => {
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
        for (column, place) in self.table.fields.iter().zip(&mut block.buffers) {
            let buffer = Bytes::from(std::mem::take(place));
            for leaf in 0..leaves(column) {
                let mut pages = TrackedWrite::new(Vec::new());
                let page_writer = Box::new(SerializedPageWriter::new(&mut pages));
                let field = self.schema.column(chunks.len());
                let mut writer = get_column_writer(field, self.properties.clone(), page_writer);
                write_buffer(&mut writer, column, &buffer, leaf)?;
                let summary = writer.close()?;
                chunks.push((pages.into_inner()?.into(), summary));
            }
            *place = buffer.into();
            place.clear();
        }
        Ok(())
    }

    fn container(&self, _rows: u64, _scratch: Scratch<'_>) -> Result<Option<Box<dyn Container>>> {
        let (schema, properties) = (self.schema.root_schema_ptr(), self.properties.clone());
        let groups = RowGroups::new(schema, properties, self.version == Some(PLAIN_ORDERS))?;
        Ok(Some(Box::new(groups)))
    }
}
