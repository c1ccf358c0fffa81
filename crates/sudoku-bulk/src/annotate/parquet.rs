//! Annotated rows as Parquet. The columns of a Parquet file are copied as they are stored, so they
//! keep their types; those of any other file are text.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parquet::basic::{Compression, Repetition};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, ColumnWriterImpl};
use parquet::data_type::DataType;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type as Node;
use sudoku_dataset::{Length, Type};
use sudoku_support::panics;

use super::entry::{Entry, utf8};
use super::plan::Plan;
use crate::format::{Container, RowGroups, parquet_field};

/// A row group waits in memory, with all its entries.
const GROUP_ENTRIES: usize = 1 << 18;
/// It ends sooner with this much text, since the steps of one puzzle can take megabytes.
const GROUP_TEXT: usize = 64 << 20;

pub(super) struct Original(File, ParquetMetaData);

impl Original {
    /// The file, if it is Parquet. If it is damaged, the reader says how.
    pub(super) fn open(path: &Path) -> Option<Self> {
        let file = path.is_file().then(|| File::open(path).ok()).flatten()?;
        let metadata =
            panics::contain(|| ParquetMetaDataReader::new().parse_and_finish(&file).ok())??;
        Some(Self(file, metadata))
    }

    pub(super) fn names(&self) -> Vec<Vec<u8>> {
        self.fields()
            .iter()
            .map(|field| field.name().into())
            .collect()
    }

    fn fields(&self) -> &[Arc<Node>] {
        self.1.file_metadata().schema().get_fields()
    }
}

pub(super) struct Writer {
    original: Option<Original>,
    groups: RowGroups,
    waiting: VecDeque<Vec<Entry>>,
    /// The bytes of text that have come since the last row group.
    text: usize,
    /// How many entries a row has.
    width: usize,
}

impl Writer {
    pub(super) fn new(original: Option<Original>, plan: &Plan<'_>) -> Result<Self> {
        let mut fields = original
            .as_ref()
            .map_or(Vec::new(), |file| file.fields().to_vec());
        let own = plan
            .own
            .iter()
            .map(|name| Ok((utf8(name)?, Type::Text(Length::About(0)))));
        let added = plan
            .added
            .iter()
            .map(|(name, stored_as)| anyhow::Ok((name.as_str(), *stored_as)));
        for column in own.chain(added) {
            let (name, stored_as) = column?;
            fields.push(Arc::new(parquet_field(
                name,
                stored_as,
                Repetition::OPTIONAL,
            )?));
        }
        let schema = Node::group_type_builder("schema")
            .with_fields(fields)
            .build()?;
        let properties = WriterProperties::builder()
            .set_created_by("sudoku-bulk".to_owned())
            .set_compression(Compression::ZSTD(Default::default()))
            .set_offset_index_disabled(true)
            .set_statistics_enabled(parquet::file::properties::EnabledStatistics::Chunk);
        let writer =
            SerializedFileWriter::new(Vec::new(), schema.into(), properties.build().into())?;
        Ok(Self {
            original,
            groups: RowGroups {
                writer,
                has_plain_orders: true,
            },
            waiting: VecDeque::new(),
            text: 0,
            width: plan.own.len() + plan.added.len(),
        })
    }

    pub(super) fn add(&mut self, rows: Vec<Vec<Entry>>, out: &mut dyn Write) -> Result<()> {
        for entry in rows.iter().flatten() {
            if let Entry::Text(text) = entry {
                self.text += text.len();
            }
        }
        self.waiting.extend(rows);
        while let Some(rows) = self
            .next_group_rows()
            .filter(|&rows| rows <= self.waiting.len())
        {
            self.write_group(rows, out)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self, out: &mut dyn Write) -> Result<()> {
        if self.original.is_some() {
            let is_whole = self.waiting.is_empty() && self.next_group_rows().is_none();
            ensure!(is_whole, "the file has another number of rows than it says");
        } else if !self.waiting.is_empty() {
            self.write_group(self.waiting.len(), out)?;
        }
        Box::new(self.groups).finish(out)
    }

    /// The original's row groups stay as they are.
    fn next_group_rows(&self) -> Option<usize> {
        let Some(Original(_, metadata)) = &self.original else {
            return Some(match self.text < GROUP_TEXT {
                true => GROUP_ENTRIES.div_ceil(self.width),
                false => self.waiting.len(),
            });
        };
        let written = self.groups.writer.flushed_row_groups().len();
        Some(metadata.row_groups().get(written)?.num_rows() as usize)
    }

    fn write_group(&mut self, count: usize, out: &mut dyn Write) -> Result<()> {
        let rows = Vec::from_iter(self.waiting.drain(..count));
        self.text = 0;
        let number = self.groups.writer.flushed_row_groups().len();
        let mut group = self.groups.writer.next_row_group()?;
        if let Some(Original(file, metadata)) = &self.original {
            for chunk in metadata.row_group(number).columns() {
                let copy = ColumnCloseResult {
                    bytes_written: chunk.compressed_size() as u64,
                    rows_written: count as u64,
                    // The new footer may name other orders than the statistics were taken in.
                    metadata: chunk.clone().into_builder().clear_statistics().build()?,
                    bloom_filter: None,
                    column_index: None,
                    offset_index: None,
                };
                group.append_column(file, copy)?;
            }
        }
        for index in 0..self.width {
            let mut column = group.next_column()?.context("the schema lacks a column")?;
            let entries = rows.iter().map(|row| &row[index]);
            let number = |entry: &Entry| match *entry {
                Entry::Integer(number) => Some(number),
                Entry::Tenths(tenths) => Some(tenths.into()),
                _ => None,
            };
            let numbers = entries.clone().map(number);
            match column.untyped() {
                ColumnWriter::Int32ColumnWriter(to) => write(to, numbers.map(|n| Some(n? as i32)))?,
                ColumnWriter::Int64ColumnWriter(to) => write(to, numbers.map(|n| Some(n? as i64)))?,
                ColumnWriter::DoubleColumnWriter(to) => {
                    write(to, numbers.map(|n| Some(n? as f64 / 10.0)))?
                }
                ColumnWriter::ByteArrayColumnWriter(to) => {
                    let text = |entry: &Entry| {
                        entry.text().map(|text| Ok(utf8(&text)?.into())).transpose()
                    };
                    write(to, entries.map(text).collect::<Result<Vec<_>>>()?)?
                }
                _ => unreachable!("our columns are numbers and texts"),
            }
            column.close()?;
        }
        group.close()?;
        self.groups.hand_over(out)
    }
}

fn write<T: DataType>(
    column: &mut ColumnWriterImpl<'_, T>,
    values: impl IntoIterator<Item = Option<T::T>>,
) -> Result<()> {
    let mut is_defined = Vec::new();
    let note = |value: &Option<_>| is_defined.push(value.is_some().into());
    let defined = Vec::from_iter(values.into_iter().inspect(note).flatten());
    Ok(column
        .write_batch(&defined, Some(&is_defined), None)
        .map(drop)?)
}
