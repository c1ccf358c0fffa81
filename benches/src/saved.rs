//! Results as the CSV of `--csv` and `--compare`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sudoku_cli::bench::Row;

/// Stops a spreadsheet from taking a name such as "--columns" for a formula.
const TEXT: char = '\'';

pub fn save(rows: &[Row], path: &Path) -> Result<()> {
    let write = || {
        let mut writer = csv::Writer::from_path(path)?;
        for mut row in rows.iter().cloned() {
            for name in [&mut row.comparison, &mut row.case] {
                if name.starts_with(['=', '+', '-', '@', '\t', '\r', TEXT]) {
                    name.insert(0, TEXT);
                }
            }
            writer.serialize(row)?;
        }
        anyhow::Ok(writer.flush()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn load(path: &Path) -> Result<Vec<Row>> {
    let read = || {
        let rows = csv::Reader::from_path(path)?.into_deserialize();
        let mut rows: Vec<Row> = rows.collect::<Result<_, _>>()?;
        ensure!(!rows.is_empty(), "it has no rows");
        for name in rows
            .iter_mut()
            .flat_map(|it| [&mut it.comparison, &mut it.case])
        {
            *name = name.strip_prefix(TEXT).unwrap_or(name).to_owned();
        }
        Ok(rows)
    };
    read().with_context(|| format!("cannot read {} as results saved by --csv", path.display()))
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
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(load(file.path()).is_err());
        save(&rows, file.path()).unwrap();
        assert!(std::fs::read_to_string(&file).unwrap().contains(",'=1+1,"));
        assert_eq!(load(file.path()).unwrap(), rows);
    }
}
