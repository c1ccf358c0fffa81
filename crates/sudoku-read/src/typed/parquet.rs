//! The rows of a Parquet file.

use std::fs::File;

use anyhow::{Context, Result};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use sudoku_support::panics;

use super::rows::TypedRows;
use crate::fields::Fields;

/// The parquet crate answers some damaged files with a panic.
const PANICKED: &str = "the Parquet data is damaged, or of a type that isn't supported";

pub(super) fn open(file: File) -> Result<TypedRows> {
    let reader = panics::contain(|| SerializedFileReader::new(file)).context(PANICKED)?;
    let reader = reader.context("is damaged or cut short")?;
    let columns = reader.metadata().file_metadata().schema().get_fields();
    let names = columns.iter().map(|column| column.name().into()).collect();
    let mut rows = reader.into_iter();
    let next_row = Box::new(move |fields: &mut Fields| {
        let row = panics::contain(|| rows.next())
            .context(PANICKED)?
            .transpose()?;
        for (_, value) in row.iter().flat_map(|row| row.get_column_iter()) {
            match value {
                Field::Null => fields.push(""),
                Field::Str(text) => fields.push(text),
                Field::Bytes(bytes) => fields.push(bytes.data()),
                other => fields.push(other.to_string()),
            }
        }
        Ok(row.is_some())
    });
    Ok(TypedRows {
        names,
        number: 0,
        next_row,
    })
}
