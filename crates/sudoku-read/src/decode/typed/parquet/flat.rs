//! Columns of plain texts and numbers, read from any row on. The crate's own rows, which serve for
//! all others, cost several allocations each.

use std::ops::Range;
use std::sync::Arc;
use std::vec;

use anyhow::{Context, Result, ensure};
use parquet::basic::{ConvertedType, Type as Physical};
use parquet::column::page::PageReader;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::record::Field;
use parquet::schema::types::ColumnDescPtr;

use super::leaves::Leaves;
use super::values::{push_single, push_text};
use crate::row::Row;

/// Each value of a batch keeps its page in memory.
pub(super) const BATCH_ROWS: usize = 128;

pub(super) struct Flat {
    leaves: Leaves,
    columns: Vec<Box<dyn Column>>,
    /// The rows at which the group and the batch end.
    group_end: u64,
    batch_end: u64,
}

impl Flat {
    pub(super) fn new(leaves: Leaves) -> Self {
        Self {
            leaves,
            columns: Vec::new(),
            group_end: 0,
            batch_end: 0,
        }
    }

    /// Readies the first of `rows`, which follows any earlier one, and unpacks none after them.
    /// Returns whether the file has it.
    #[inline]
    pub(super) fn advance(&mut self, rows: Range<u64>) -> Result<bool> {
        if rows.start < self.batch_end {
            return Ok(true);
        } else if rows.start >= self.group_end {
            let Some((group, own)) = self.leaves.groups.starting_at(rows.start).next() else {
                return Ok(false);
            };
            let open = |&leaf: &usize| {
                let (about, pages) = (
                    group.schema_descr().column(leaf),
                    self.leaves.pages(group, leaf)?,
                );
                let skipped = (rows.start - own.start) as usize;
                match about.physical_type() {
                    Physical::INT32 => Typed::<Int32Type>::open(about, pages, skipped),
                    Physical::INT64 => Typed::<Int64Type>::open(about, pages, skipped),
                    Physical::DOUBLE => Typed::<DoubleType>::open(about, pages, skipped),
                    _ => Typed::<ByteArrayType>::open(about, pages, skipped),
                }
            };
            self.columns = self.leaves.places.iter().map(open).collect::<Result<_>>()?;
            self.group_end = own.end;
        }
        self.batch_end = (rows.start + BATCH_ROWS as u64).min(rows.end.min(self.group_end));
        let count = (self.batch_end - rows.start) as usize;
        self.columns.iter_mut().try_for_each(|it| it.load(count))?;
        Ok(true)
    }

    /// Adds the row's value in the `nth` column.
    #[inline]
    pub(super) fn push(&mut self, nth: usize, fields: &mut Row) -> Result<()> {
        self.columns[nth].push(fields)
    }
}

trait Column: Send {
    fn load(&mut self, rows: usize) -> Result<()>;

    fn push(&mut self, fields: &mut Row) -> Result<()>;
}

struct Typed<T: DataType> {
    about: ColumnDescPtr,
    reader: ColumnReaderImpl<T>,
    /// For each row of the batch, 0 if it is null. A column without nulls has none.
    levels: vec::IntoIter<i16>,
    values: vec::IntoIter<T::T>,
}

impl<T: DataType<T: Value>> Typed<T> {
    fn open(
        about: ColumnDescPtr,
        pages: Box<dyn PageReader>,
        skipped: usize,
    ) -> Result<Box<dyn Column>> {
        let mut reader = ColumnReaderImpl::<T>::new(Arc::clone(&about), pages);
        ensure!(reader.skip_records(skipped)? == skipped, TOO_SHORT);
        Ok(Box::new(Self {
            about,
            reader,
            levels: Default::default(),
            values: Default::default(),
        }))
    }
}

const TOO_SHORT: &str = "a column has fewer values than its row group has rows";

impl<T: DataType<T: Value>> Column for Typed<T> {
    fn load(&mut self, rows: usize) -> Result<()> {
        let (mut levels, mut values) = (Vec::new(), Vec::with_capacity(rows));
        let read = (self.reader).read_records(rows, Some(&mut levels), None, &mut values)?;
        ensure!(read.0 == rows, TOO_SHORT);
        (self.levels, self.values) = (levels.into_iter(), values.into_iter());
        Ok(())
    }

    fn push(&mut self, fields: &mut Row) -> Result<()> {
        match self.levels.next() {
            Some(0) => fields.push(""),
            _ => (self.values.next().context(TOO_SHORT)?).push(&self.about, fields)?,
        }
        Ok(())
    }
}

trait Value {
    fn push(self, about: &ColumnDescPtr, fields: &mut Row) -> Result<()>;
}

impl Value for ByteArray {
    fn push(self, about: &ColumnDescPtr, fields: &mut Row) -> Result<()> {
        match about.converted_type() {
            ConvertedType::UTF8 if self.data().is_ascii() => push_text(self.data(), fields),
            _ => push_single(&Field::convert_byte_array(about, self)?, fields),
        }
        Ok(())
    }
}

macro_rules! numbers {
    ($($number:ty: $convert:ident),*) => {$(
        impl Value for $number {
            fn push(self, about: &ColumnDescPtr, fields: &mut Row) -> Result<()> {
                push_single(&Field::$convert(about, self), fields);
                Ok(())
            }
        }
    )*};
}

numbers!(i32: convert_int32, i64: convert_int64, f64: convert_double);
