//! The rows of a Parquet file.

use std::cell::Cell;
use std::fs::File;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Context, Result, anyhow};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;

use super::{Table, end_field, push_text};

pub(super) struct Rows {
    names: Vec<String>,
    rows: RowIter<'static>,
}

pub(super) fn open(file: File) -> Result<Rows> {
    let reader =
        contain_panic(|| SerializedFileReader::new(file))?.context("is damaged or cut short")?;
    let fields = reader.metadata().file_metadata().schema().get_fields();
    let names = fields.iter().map(|field| field.name().to_owned()).collect();
    Ok(Rows {
        names,
        rows: reader.into_iter(),
    })
}

/// The parquet crate answers some damaged files with a panic, which must be a plain error here.
fn contain_panic<T>(read: impl FnOnce() -> T) -> Result<T> {
    thread_local!(static IS_READING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_READING.get() {
                report(info);
            }
        }));
    });
    IS_READING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    IS_READING.set(false);
    result.map_err(|_| anyhow!("the Parquet data is damaged, or of a type that isn't supported"))
}

impl Table for Rows {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn next_row(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        let Some(row) = contain_panic(|| self.rows.next())?.transpose()? else {
            return Ok(false);
        };
        for (_, field) in row.get_column_iter() {
            match field {
                Field::Null => end_field(line),
                Field::Str(text) => push_text(line, text.as_bytes()),
                Field::Bytes(bytes) => push_text(line, bytes.data()),
                Field::UByte(number) => write!(line, "{number},")?,
                Field::ULong(number) => write!(line, "{number},")?,
                other => push_text(line, other.to_string().as_bytes()),
            }
        }
        Ok(true)
    }
}
