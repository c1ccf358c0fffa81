//! What all our Parquet files share: their types and settings, and a row group at a time.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::ColumnWriterImpl;
use parquet::data_type::DataType;
use parquet::file::properties::{
    EnabledStatistics, WriterProperties, WriterPropertiesBuilder, WriterPropertiesPtr,
};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{Type as Node, TypePtr};
use sudoku_dataset::{Type, Width};

use super::compress::LEVEL;
use super::encoder::{Block, Container, Remake};

/// The members of the union `ColumnOrder` in parquet.thrift, in Thrift's compact protocol: the
/// field's number and type, the end of its empty struct, and the end of the union.
const TYPE_ORDER: [u8; 3] = [0x1c, 0, 0];
const IEEE_754_TOTAL_ORDER: [u8; 3] = [0x2c, 0, 0];
/// After the column orders come the end of the metadata, its length and `PAR1`.
const TAIL_BYTES: usize = 1 + 4 + 4;

pub(crate) fn field(name: &str, stored_as: Type, repetition: Repetition) -> Result<TypePtr> {
    let unsigned = |bits| Some(LogicalType::integer(bits, false));
    let (physical, logical) = match stored_as {
        Type::Cells(..) => (Physical::INT32, unsigned(8)),
        Type::Integer(Width::U64) => (Physical::INT64, unsigned(64)),
        Type::Integer(bytes) => (Physical::INT32, unsigned(8 * bytes as i8)),
        Type::Tenths => (Physical::DOUBLE, None),
        Type::Board(_) | Type::Text(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let field = Node::primitive_type_builder(name, physical).with_logical_type(logical);
    Ok(field.with_repetition(repetition).build()?.into())
}

pub(super) fn object(name: &str, members: Vec<TypePtr>) -> Result<TypePtr> {
    let object = Node::group_type_builder(name).with_fields(members);
    Ok(object.with_repetition(Repetition::REQUIRED).build()?.into())
}

/// A list of objects with a `role` and a `content`, in the three levels that Parquet's lists have.
pub(super) fn messages(name: &str, text: Type) -> Result<TypePtr> {
    let member = |name| field(name, text, Repetition::REQUIRED);
    let element = object("element", vec![member("role")?, member("content")?])?;
    let items = Node::group_type_builder("list").with_fields(vec![element]);
    let items = items.with_repetition(Repetition::REPEATED).build()?;
    let list = Node::group_type_builder(name).with_fields(vec![items.into()]);
    let list = list.with_logical_type(Some(LogicalType::List));
    Ok(list.with_repetition(Repetition::REQUIRED).build()?.into())
}

pub(crate) fn schema(fields: Vec<TypePtr>) -> Result<TypePtr> {
    let root = Node::group_type_builder("schema").with_fields(fields);
    Ok(root.build()?.into())
}

pub(crate) fn properties() -> WriterPropertiesBuilder {
    let level = ZstdLevel::try_new(LEVEL).expect("zstd has this level");
    WriterProperties::builder()
        // The default names the library's version, which would change our bytes with it.
        .set_created_by("sudoku-bulk".to_owned())
        .set_compression(Compression::ZSTD(level))
        .set_offset_index_disabled(true)
        .set_statistics_enabled(EnabledStatistics::Chunk)
}

pub(crate) fn write_optional<T: DataType>(
    column: &mut ColumnWriterImpl<'_, T>,
    values: impl IntoIterator<Item = Option<T::T>>,
) -> Result<()> {
    let mut is_defined = Vec::new();
    let note = |value: &Option<_>| is_defined.push(value.is_some().into());
    let defined = Vec::from_iter(values.into_iter().inspect(note).flatten());
    column.write_batch(&defined, Some(&is_defined), None)?;
    Ok(())
}

pub(crate) struct RowGroups {
    /// It writes to a vector, which is emptied into the file after each row group.
    pub(crate) writer: SerializedFileWriter<Vec<u8>>,
    has_plain_orders: bool,
}

impl RowGroups {
    pub(crate) fn new(
        schema: TypePtr,
        properties: WriterPropertiesPtr,
        has_plain_orders: bool,
    ) -> Result<Self> {
        Ok(Self {
            writer: SerializedFileWriter::new(Vec::new(), schema, properties)?,
            has_plain_orders,
        })
    }

    /// Moves the row groups so far to the file.
    pub(crate) fn hand_over(&mut self, file: &mut dyn Write) -> Result<()> {
        self.writer.flush()?;
        file.write_all(self.writer.inner())?;
        self.writer.inner_mut().clear();
        Ok(())
    }

    pub(crate) fn close(self, file: &mut dyn Write) -> Result<()> {
        let columns = self.writer.schema_descr().num_columns();
        let mut footer = self.writer.into_inner()?;
        if self.has_plain_orders {
            make_orders_plain(&mut footer, columns)?;
        }
        Ok(file.write_all(&footer)?)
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

    fn finish(self: Box<Self>, file: &mut dyn Write, _remake: Remake<'_>) -> Result<()> {
        self.close(file)
    }
}

/// The library has no choice but the IEEE order for floats, and polars up to 1.42 refuses a file
/// that names it. The orders differ only in NaN and −0, neither of which we write.
fn make_orders_plain(footer: &mut [u8], columns: usize) -> Result<()> {
    const UNKNOWN: &str = "the Parquet library wrote an unknown footer";
    let end = footer.len().checked_sub(TAIL_BYTES).context(UNKNOWN)?;
    let (_, orders) = footer[..end].as_rchunks_mut();
    for order in orders.iter_mut().rev().take(columns) {
        ensure!([TYPE_ORDER, IEEE_754_TOTAL_ORDER].contains(order), UNKNOWN);
        *order = TYPE_ORDER;
    }
    Ok(())
}
