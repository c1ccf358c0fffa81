//! Results as the CSV of `--csv` and `--compare`.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sudoku_cli::bench::Row;

pub(super) fn save(rows: &[Row], path: &Path) -> Result<()> {
    (|| write(rows, File::create(path)?))()
        .with_context(|| format!("cannot write {}", path.display()))
}

pub(super) fn load(path: &Path) -> Result<Vec<Row>> {
    (|| read(File::open(path)?))()
        .with_context(|| format!("cannot read {} as results saved by --csv", path.display()))
}

fn write(rows: &[Row], output: impl Write) -> Result<()> {
    // The apostrophe stops a spreadsheet from taking a name such as "--columns" for a formula.
    let as_text = |name: &str| match name.starts_with(['=', '+', '-', '@', '\'', '\t', '\r']) {
        true => format!("'{name}"),
        false => name.to_owned(),
    };
    let mut writer = csv::Writer::from_writer(output);
    for row in rows {
        writer.serialize(with_names(row, as_text))?;
    }
    Ok(writer.flush()?)
}

fn read(input: impl Read) -> Result<Vec<Row>> {
    let plain = |name: &str| name.strip_prefix('\'').unwrap_or(name).to_owned();
    let mut rows = Vec::new();
    for row in csv::Reader::from_reader(input).deserialize::<Row>() {
        rows.push(with_names(&row?, plain));
    }
    ensure!(!rows.is_empty(), "it has no rows");
    Ok(rows)
}

fn with_names(row: &Row, change: impl Fn(&str) -> String) -> Row {
    Row {
        comparison: change(&row.comparison),
        case: change(&row.case),
        ..row.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_rows_come_back_and_names_stay_text() {
        let rows = [("=1+1", 0.1), ("'a', \"b\"", 3e7)].map(|(case, per_second)| Row {
            case: case.into(),
            per_second,
            ..Row::default()
        });
        let mut bytes = Vec::new();
        write(&rows, &mut bytes).unwrap();
        assert!(String::from_utf8_lossy(&bytes).contains(",'=1+1,"));
        assert_eq!(read(&bytes[..]).unwrap(), rows);
        assert!(read(&b""[..]).is_err());
    }
}
