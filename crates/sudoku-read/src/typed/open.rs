//! Tells typed files from text.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use zip::ZipArchive;

use super::arrays;
use super::rows::TypedRows;
use crate::board::Shape;
use crate::error::{Fault, ReadError};
use crate::{hrm, workbook};

const PARQUET: [u8; 4] = *b"PAR1";
const NPY: [u8; 4] = *b"\x93NUM";
const ZIP: [u8; 4] = *b"PK\x03\x04";

/// The rows at `path`, unless it is to be read as text.
pub(crate) fn typed_rows(path: &Path, shape: Shape) -> Result<Option<TypedRows>, ReadError> {
    let name = path.display().to_string();
    open(path, shape).map_err(|error| Fault::fatal(None, format!("{error:#}")).in_file(&name))
}

fn open(path: &Path, shape: Shape) -> Result<Option<TypedRows>> {
    if path == Path::new("-") {
        return Ok(None);
    } else if path.join(hrm::INPUTS).is_file() {
        return arrays::hrm_split(path, shape).map(Some);
    } else if path.is_dir() {
        match files_in(path).first().filter(|inner| *inner != path) {
            Some(inner) => bail!(
                "is a folder; name a split in it, such as {}",
                inner.display()
            ),
            None => bail!(
                "is a folder, and has no {} as an HRM split does; name a file in it",
                hrm::INPUTS
            ),
        }
    }
    Ok(Some(match first_bytes(path) {
        NPY => arrays::npy(path, shape)?,
        ZIP if workbook_in(path).is_none() => arrays::npz(path, shape)?,
        #[cfg(feature = "parquet")]
        PARQUET => super::parquet::open::open(File::open(path)?)?,
        #[cfg(not(feature = "parquet"))]
        PARQUET => bail!("is Parquet, and this program was built without the parquet feature"),
        _ => return Ok(None),
    }))
}

/// Whatever keeps the file from being read is reported when it is opened as text.
fn first_bytes(path: &Path) -> [u8; 4] {
    let mut head = [0; 4];
    if path.is_file() {
        _ = File::open(path).and_then(|mut file| file.read_exact(&mut head));
    }
    head
}

pub(crate) fn workbook_in(path: &Path) -> Option<ZipArchive<File>> {
    (first_bytes(path) == ZIP).then_some(())?;
    ZipArchive::new(File::open(path).ok()?)
        .ok()
        .filter(workbook::is_workbook)
}

/// The HRM splits in a folder. Any other path is returned as it is.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|inner| inner.join(hrm::INPUTS).is_file())
        .collect();
    found.sort();
    if found.is_empty() {
        found.push(path.to_owned());
    }
    found
}
