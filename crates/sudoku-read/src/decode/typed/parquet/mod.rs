//! The rows of a Parquet file, of which only the needed columns are unpacked.

mod pages;
mod values;

use std::fs::File;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::schema::types::{Type, TypePtr};
use sudoku_support::panics;

use super::rows::{self, Need, TypedRows};
use crate::limits::MAX_LINE;
use crate::row::Row;
use pages::CheckedPages;
use values::Values;

/// The parquet crate answers some damaged files with a panic.
const PANICKED: &str = "the Parquet data is damaged, or of a type that isn't supported";
/// Stands for a value that wasn't unpacked. Like an image, it is no text.
const UNREAD: &[u8] = b"\xff";
/// The items in an average row of lists, which leaves room for one-hot boards.
const ITEMS_A_ROW: i64 = 4096;

struct Column {
    schema: TypePtr,
    /// Its fields, of which a struct has several.
    fields: Range<usize>,
    is_bulky: bool,
    has_long_lists: bool,
    is_read: bool,
}

struct Table {
    file: File,
    columns: Vec<Column>,
    rows: Option<(Need, RowIter<'static>)>,
    rows_read: usize,
    values: Values,
}

fn reader(file: &File) -> Result<SerializedFileReader<CheckedPages>> {
    let pages = CheckedPages(file.try_clone()?);
    let reader = panics::contain(|| SerializedFileReader::new(pages)).context(PANICKED)?;
    reader.context("is damaged or cut short")
}

pub(crate) fn open(file: File) -> Result<rows::Table> {
    let reader = reader(&file)?;
    let (metadata, mut names, mut columns) = (reader.metadata(), Vec::new(), Vec::new());
    let is_bulky = roots_where(metadata, |chunk, rows| {
        chunk.uncompressed_size() > rows.saturating_mul(4096).saturating_add(8 << 20)
    });
    let has_long_lists = roots_where(metadata, |chunk, rows| {
        chunk.num_values().saturating_sub(MAX_LINE as i64) > rows.saturating_mul(ITEMS_A_ROW)
    });
    let roots = metadata.file_metadata().schema().get_fields();
    for (index, schema) in roots.iter().enumerate() {
        let first = names.len();
        names.extend(values::names(schema).into_iter().map(String::into_bytes));
        columns.push(Column {
            schema: schema.clone(),
            fields: first..names.len(),
            is_bulky: is_bulky[index] || has_long_lists[index],
            has_long_lists: has_long_lists[index],
            is_read: false,
        });
    }
    ensure!(!names.is_empty(), "has no columns");
    let mut table = Table {
        file,
        columns,
        rows: None,
        rows_read: 0,
        values: Values::default(),
    };
    let next_row = move |fields: &mut Row, need: &Need| {
        panics::contain(|| table.push_row(fields, need)).context(PANICKED)?
    };
    Ok((TypedRows::new(Box::new(next_row)), names, Vec::new()))
}

/// For each column, whether any of its chunks, with the number of its rows, passes `test`.
fn roots_where(
    metadata: &ParquetMetaData,
    test: fn(&ColumnChunkMetaData, i64) -> bool,
) -> Vec<bool> {
    let schema = metadata.file_metadata().schema_descr();
    let mut passes = vec![false; schema.root_schema().get_fields().len()];
    for group in metadata.row_groups() {
        for (leaf, chunk) in (0..schema.num_columns()).zip(group.columns()) {
            passes[schema.get_column_root_idx(leaf)] |= test(chunk, group.num_rows());
        }
    }
    passes
}

impl Table {
    fn push_row(&mut self, fields: &mut Row, need: &Need) -> Result<bool> {
        let rows = match &mut self.rows {
            Some((met, rows)) if met == need => rows,
            _ => {
                let rows = self.start(need)?;
                &mut self.rows.insert((need.clone(), rows)).1
            }
        };
        let Some(row) = rows.next().transpose()? else {
            return Ok(false);
        };
        self.rows_read += 1;
        let mut values = row.get_column_iter();
        for column in &self.columns {
            match column.is_read.then(|| values.next()).flatten() {
                Some((_, value)) => self.values.push(&column.schema, value, fields)?,
                None => column.fields.clone().for_each(|_| fields.push(UNREAD)),
            }
        }
        Ok(true)
    }

    /// Goes on from the next row, with the columns that are needed now.
    fn start(&mut self, need: &Need) -> Result<RowIter<'static>> {
        self.rows = None;
        self.values.as_text = *need == Need::All;
        let are_all_bulky = self.columns.iter().all(|column| column.is_bulky);
        for column in &mut self.columns {
            let has_any = |fields: &[usize]| fields.iter().any(|at| column.fields.contains(at));
            column.is_read = match need {
                Need::All => true,
                Need::Likely(fields) => has_any(fields) || !column.is_bulky || are_all_bulky,
                Need::Only(fields) => has_any(fields),
            };
            let name = column.schema.name();
            ensure!(
                !(column.is_read && column.has_long_lists),
                "the lists in the column {name:?} are longer than the limit of {ITEMS_A_ROW} items"
            );
        }
        let reader = reader(&self.file)?;
        let read = self.columns.iter().filter(|column| column.is_read);
        let projection =
            Type::group_type_builder(reader.metadata().file_metadata().schema().name())
                .with_fields(read.map(|column| column.schema.clone()).collect())
                .build()?;
        // Each value of a batch keeps its page in memory.
        let rows = RowIter::from_file_into(Box::new(reader)).project(Some(projection))?;
        let mut rows = rows.with_batch_size(128);
        (rows.by_ref().take(self.rows_read)).try_for_each(|row| row.map(drop))?;
        Ok(rows)
    }
}
