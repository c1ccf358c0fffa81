//! The rows of a Parquet file, of which only the needed columns are unpacked.

mod flat;
mod leaves;
mod pages;
mod values;

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::schema::types::{Type, TypePtr};
use sudoku_support::panics;

use super::rows::{self, Need, Source, Stretches, TypedRows, UNREAD};
use crate::limits::MAX_LINE;
use crate::row::Row;
use flat::{BATCH_ROWS, Flat};
use leaves::{Groups, Leaves, is_flat};
use pages::CheckedPages;
use values::Values;

/// The parquet crate answers some damaged files with a panic.
const PANICKED: &str = "the Parquet data is damaged, or of a type that isn't supported";
/// The items in an average row of lists, which leaves room for one-hot boards.
const ITEMS_A_ROW: i64 = 4096;

#[derive(Clone)]
struct Column {
    schema: TypePtr,
    /// Its fields, of which a struct has several.
    fields: Range<usize>,
    is_bulky: bool,
    has_long_lists: bool,
    is_read: bool,
}

struct Table {
    file: Arc<CheckedPages>,
    groups: Arc<Groups>,
    columns: Vec<Column>,
    rows: Option<(Need, Rows)>,
    /// Those that may yet be asked for.
    left: Range<u64>,
    values: Values,
}

enum Rows {
    Flat(Flat),
    Any(Box<RowIter<'static>>),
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
    let table = Table::new(file, Arc::new(Groups::new(metadata.clone())), columns);
    Ok((TypedRows::new(Box::new(table)), names, Vec::new()))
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

impl Source for Table {
    fn push_row(&mut self, fields: &mut Row, need: &Need) -> Result<bool> {
        panics::contain(|| self.push_next(fields, need)).context(PANICKED)?
    }

    fn stretches(&self, file: File) -> Option<Stretches> {
        let leaves = self.flat_leaves(Arc::new(CheckedPages(file)))?;
        Some(leaves.stretches(self.left.start))
    }

    fn fork(&self, file: File) -> Box<dyn Source> {
        Box::new(Self::new(
            file,
            Arc::clone(&self.groups),
            self.columns.clone(),
        ))
    }

    fn go_to(&mut self, rows: Range<u64>) {
        self.rows.take_if(|_| rows.start != self.left.start);
        self.left = rows;
    }
}

impl Table {
    fn new(file: File, groups: Arc<Groups>, columns: Vec<Column>) -> Self {
        Self {
            file: Arc::new(CheckedPages(file)),
            groups,
            columns,
            rows: None,
            left: 0..u64::MAX,
            values: Values::default(),
        }
    }

    fn push_next(&mut self, fields: &mut Row, need: &Need) -> Result<bool> {
        let rows = match &mut self.rows {
            Some((met, rows)) if met == need => rows,
            _ => {
                let rows = self.start(need)?;
                &mut self.rows.insert((need.clone(), rows)).1
            }
        };
        match rows {
            Rows::Flat(flat) => {
                if !flat.advance(self.left.clone())? {
                    return Ok(false);
                }
                push_each(&self.columns, fields, |nth, _, to| flat.push(nth, to))?;
            }
            Rows::Any(rows) => {
                let Some(row) = rows.next().transpose()? else {
                    return Ok(false);
                };
                let mut values = row.get_column_iter();
                push_each(&self.columns, fields, |_, column, to| {
                    let (_, value) = values.next().context(PANICKED)?;
                    self.values.push(&column.schema, value, to)
                })?;
            }
        }
        self.left.start += 1;
        Ok(true)
    }

    /// The columns that are read, if all of them are flat.
    fn flat_leaves(&self, file: Arc<CheckedPages>) -> Option<Leaves> {
        let schema = self.groups.metadata.file_metadata().schema_descr();
        let is_read = |&leaf: &usize| self.columns[schema.get_column_root_idx(leaf)].is_read;
        let places = Vec::from_iter((0..schema.num_columns()).filter(is_read));
        let are_flat = places.iter().all(|&leaf| is_flat(&schema.column(leaf)))
            && places.len() == self.columns.iter().filter(|it| it.is_read).count();
        let groups = Arc::clone(&self.groups);
        are_flat.then_some(Leaves {
            file,
            groups,
            places,
        })
    }

    /// Goes on from the next row, with the columns that are needed now.
    fn start(&mut self, need: &Need) -> Result<Rows> {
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
        if let Some(leaves) = self.flat_leaves(Arc::clone(&self.file)) {
            return Ok(Rows::Flat(Flat::new(leaves)));
        }
        let reader = reader(&self.file.0)?;
        let read = self.columns.iter().filter(|column| column.is_read);
        let projection =
            Type::group_type_builder(reader.metadata().file_metadata().schema().name())
                .with_fields(read.map(|column| column.schema.clone()).collect())
                .build()?;
        let rows = RowIter::from_file_into(Box::new(reader)).project(Some(projection))?;
        let mut rows = rows.with_batch_size(BATCH_ROWS);
        (rows.by_ref().take(self.left.start as usize)).try_for_each(|row| row.map(drop))?;
        Ok(Rows::Any(Box::new(rows)))
    }
}

/// Has `push` add the value of each column that is read, given its place among those.
fn push_each(
    columns: &[Column],
    fields: &mut Row,
    mut push: impl FnMut(usize, &Column, &mut Row) -> Result<()>,
) -> Result<()> {
    let mut nth = 0;
    for column in columns {
        match column.is_read {
            true => push(nth, column, fields)?,
            false => column.fields.clone().for_each(|_| fields.push(UNREAD)),
        }
        nth += usize::from(column.is_read);
    }
    Ok(())
}
