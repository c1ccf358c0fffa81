//! Annotated rows as Parquet. The columns of a Parquet file are copied as they are stored, so they
//! keep their types; those of any other file are text.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use parquet::basic::Repetition;
use parquet::column::writer::{ColumnCloseResult, ColumnWriter};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use sudoku_dataset::{Length, Type};
use sudoku_read::Detail;
use sudoku_support::panics;

use super::plan::{Annotation, Plan, Unsolved};
use super::value::Value;
use crate::format::row_groups::{self, RowGroups, write_optional};
use crate::rewrite::Row;
use crate::rewrite::style::utf8;

/// A row group waits in memory, with all its values.
const GROUP_VALUES: usize = 1 << 18;
/// It ends sooner with this much text, since the steps of one puzzle can take megabytes.
const GROUP_TEXT: usize = 64 << 20;

pub(crate) fn write(annotation: &Annotation<'_>, out: &mut dyn Write) -> Result<Unsolved> {
    let original = open(&annotation.files.file);
    let (mut fields, detail) = match &original {
        Some((_, it)) => (
            it.file_metadata().schema().get_fields().to_vec(),
            Detail::Puzzle,
        ),
        None => (Vec::new(), Detail::Source),
    };
    let (name, first, records) = annotation.files.read(annotation.size, detail)?;
    if original.is_none() {
        for name in Row::of(&first)?.names() {
            let text = Type::Text(Length::About(0));
            fields.push(row_groups::field(utf8(&name)?, text, Repetition::OPTIONAL)?);
        }
    }
    let names = Vec::from_iter(fields.iter().map(|field| field.name().into()));
    let plan = Plan {
        style: None,
        added: annotation.name_columns(&names, true),
        own: if original.is_some() { vec![] } else { names },
    };
    for (name, stored_as) in &plan.added {
        fields.push(row_groups::field(name, *stored_as, Repetition::OPTIONAL)?);
    }
    let (schema, properties) = (row_groups::schema(fields)?, row_groups::properties());
    let mut writer = Writer {
        original,
        groups: RowGroups::new(schema, properties.build().into(), true)?,
        waiting: VecDeque::new(),
        text: 0,
        width: plan.own.len() + plan.added.len(),
    };
    let unsolved = annotation.run(&plan, &name, records, |done| {
        writer.add(&mut done.rows, out)
    })?;
    writer.finish(out).map(|()| unsolved)
}

/// The file, if it is Parquet. If it is damaged, the reader says how.
fn open(path: &Path) -> Option<(File, ParquetMetaData)> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let metadata = panics::contain(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
    Some((file, metadata.ok()?))
}

struct Writer {
    original: Option<(File, ParquetMetaData)>,
    groups: RowGroups,
    waiting: VecDeque<Vec<Value>>,
    /// The bytes of text that have come since the last row group.
    text: usize,
    /// How many values a row has.
    width: usize,
}

impl Writer {
    fn add(&mut self, rows: &mut Vec<Vec<Value>>, out: &mut dyn Write) -> Result<()> {
        for value in rows.iter().flatten() {
            if let Value::Text(text) = value {
                self.text += text.len();
            }
        }
        self.waiting.extend(rows.drain(..));
        while let Some(rows) = self.next_group_rows()
            && rows <= self.waiting.len()
        {
            self.write_group(rows, out)?;
        }
        Ok(())
    }

    fn finish(mut self, out: &mut dyn Write) -> Result<()> {
        if self.original.is_some() {
            let is_whole = self.waiting.is_empty() && self.next_group_rows().is_none();
            ensure!(is_whole, "the file has another number of rows than it says");
        } else if !self.waiting.is_empty() {
            self.write_group(self.waiting.len(), out)?;
        }
        self.groups.close(out)
    }

    /// The original's row groups stay as they are.
    fn next_group_rows(&self) -> Option<usize> {
        let written = self.groups.writer.flushed_row_groups().len();
        match &self.original {
            Some((_, metadata)) => Some(metadata.row_groups().get(written)?.num_rows() as usize),
            None if self.text < GROUP_TEXT => Some(GROUP_VALUES.div_ceil(self.width)),
            None => Some(self.waiting.len()),
        }
    }

    fn write_group(&mut self, count: usize, out: &mut dyn Write) -> Result<()> {
        let rows = Vec::from_iter(self.waiting.drain(..count));
        self.text = 0;
        let number = self.groups.writer.flushed_row_groups().len();
        let mut group = self.groups.writer.next_row_group()?;
        if let Some((file, metadata)) = &self.original {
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
            write_column(column.untyped(), rows.iter().map(|row| &row[index]))?;
            column.close()?;
        }
        group.close()?;
        self.groups.hand_over(out)
    }
}

fn write_column<'a>(
    writer: &mut ColumnWriter<'_>,
    values: impl Iterator<Item = &'a Value>,
) -> Result<()> {
    let integer = |value: &Value| match *value {
        Value::Integer(number) => Some(number),
        _ => None,
    };
    match writer {
        ColumnWriter::Int32ColumnWriter(to) => {
            write_optional(to, values.map(|it| Some(integer(it)? as i32)))
        }
        ColumnWriter::Int64ColumnWriter(to) => {
            write_optional(to, values.map(|it| Some(integer(it)? as i64)))
        }
        ColumnWriter::DoubleColumnWriter(to) => {
            write_optional(to, values.map(|it| utf8(&it.text()?).ok()?.parse().ok()))
        }
        ColumnWriter::ByteArrayColumnWriter(to) => {
            let text = |it: &Value| it.text().map(|text| Ok(utf8(&text)?.into())).transpose();
            write_optional(to, values.map(text).collect::<Result<Vec<_>>>()?)
        }
        _ => unreachable!("our columns are numbers and texts"),
    }
}
