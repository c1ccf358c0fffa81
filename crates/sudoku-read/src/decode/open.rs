//! Tells typed files from text.

use std::fs::{self, File};
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sudoku_sizes::Size;
use zip::ZipArchive;

use super::input::Bytes;
use super::typed::arrays;
use super::typed::rows::Table;
use super::workbook;
use crate::hrm;

pub(super) enum Opened {
    Text(Bytes),
    Typed(Table),
}

pub(super) fn open(path: &Path, size: Size) -> Result<Opened> {
    if path.join(hrm::INPUTS).is_file() {
        return arrays::hrm_split(path, size).map(Opened::Typed);
    } else if let Some(inner) = files_in(path).first().filter(|inner| *inner != path) {
        bail!(
            "is a folder; name a split in it, such as {}",
            inner.display()
        );
    } else if path.is_dir() {
        let inputs = hrm::INPUTS;
        bail!("is a folder, and has no {inputs} as an HRM split does; name a file in it");
    }
    let (mut file, mut head) = (File::open(path).context("can't be read")?, Vec::new());
    // A pipe can't go back, so it is text.
    if path.is_file() {
        file.by_ref().take(4).read_to_end(&mut head)?;
        file.rewind()?;
    }
    Ok(match &head[..] {
        b"\x93NUM" => Opened::Typed(arrays::npy(path, size)?),
        b"PK\x03\x04" => match ZipArchive::new(file).context("is damaged or cut short")? {
            zip if workbook::is_workbook(&zip) => {
                Opened::Text(Box::new(Cursor::new(workbook::as_csv(zip)?)))
            }
            zip => Opened::Typed(arrays::npz(zip, path, size)?),
        },
        #[cfg(feature = "parquet")]
        b"PAR1" => Opened::Typed(super::typed::parquet::open(file)?),
        #[cfg(not(feature = "parquet"))]
        b"PAR1" => bail!("is Parquet, and this program was built without the parquet feature"),
        _ => Opened::Text(Box::new(file)),
    })
}

/// The HRM splits in a folder. Any other path is returned as it is.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    let mut found = Vec::from_iter(entries.map(|entry| entry.path()));
    found.retain(|inner| inner.join(hrm::INPUTS).is_file());
    found.sort();
    if found.is_empty() {
        found.push(path.to_owned());
    }
    found
}
