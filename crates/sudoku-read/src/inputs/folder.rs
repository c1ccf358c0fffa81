//! What in a folder is data.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sudoku_sizes::{Rules, Size};

use crate::manifest::{files_of, is_manifest};
use crate::reader::stated_size;
use crate::{FoundBoard, Options, Reader, find_boards, hrm};

/// Documents, programs and pictures, whose boards are examples; and the files of unfinished runs.
const OTHER_STEMS: &str = "readme license changelog";
const OTHER_EXTENSIONS: &str = "py pyc ipynb sh rs html htm pdf png jpg jpeg svg partial resume";
/// Boards are sought in this many of a file's first records, and in this many of its first bytes.
const SAMPLE_RECORDS: usize = 64;
const SAMPLE_BYTES: u64 = 1 << 20;

/// What one argument stands for.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) manifests: Vec<PathBuf>,
    /// Data that none of those lists.
    pub(super) unlisted: Vec<PathBuf>,
    pub(super) passed_over: Vec<PathBuf>,
}

impl Contents {
    pub(super) fn of(path: &Path) -> Result<Self> {
        let mut found = Self::default();
        if path != "-" && path.is_dir() && !is_hrm_split(path) {
            found.search(path, &mut HashSet::new(), &mut HashSet::new())?;
        } else if is_manifest(path) {
            found.manifests.push(path.to_owned());
        } else {
            found.unlisted.push(path.to_owned());
        }
        Ok(found)
    }

    /// `known` has the files that are accounted for, and `above` the folders on the way here.
    fn search(
        &mut self,
        folder: &Path,
        known: &mut HashSet<PathBuf>,
        above: &mut HashSet<PathBuf>,
    ) -> Result<()> {
        let cant_read = || format!("can't read {}", folder.display());
        let place = folder.canonicalize().with_context(cant_read)?;
        if !above.insert(place.clone()) {
            return Ok(());
        }
        let entries = fs::read_dir(folder).with_context(cant_read)?;
        let paths = entries.map(|entry| Ok(entry?.path()));
        let mut paths: Vec<_> = paths.collect::<Result<_>>().with_context(cant_read)?;
        paths.sort();

        if is_hrm_split(folder) {
            if !known.contains(&folder.join(hrm::INPUTS)) {
                self.unlisted.push(folder.to_owned());
            }
            known.extend(hrm::FILES.map(|name| folder.join(name)));
        }
        for manifest in paths.iter().filter(|it| is_manifest(it) && !is_hidden(it)) {
            known.extend(files_of(manifest)?);
            known.insert(manifest.clone());
            self.manifests.push(manifest.clone());
        }
        for path in paths {
            if known.contains(&path) {
                continue;
            } else if is_hidden(&path) {
                self.passed_over.push(path);
            } else if path.is_dir() {
                self.search(&path, known, above)?;
            } else if !is_other_by_name(&path)
                && holds_boards(&path).with_context(|| refusal(&path))?
            {
                self.unlisted.push(path);
            } else {
                self.passed_over.push(path);
            }
        }
        above.remove(&place);
        Ok(())
    }
}

fn is_hrm_split(path: &Path) -> bool {
    path.join(hrm::INPUTS).is_file()
}

fn is_hidden(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_other_by_name(path: &Path) -> bool {
    let is_among = |part: Option<&OsStr>, names: &str| {
        part.is_some_and(|part| names.split(' ').any(|name| part.eq_ignore_ascii_case(name)))
    };
    is_among(path.file_stem(), OTHER_STEMS) || is_among(path.extension(), OTHER_EXTENSIONS)
}

fn refusal(path: &Path) -> String {
    format!(
        "{} may hold boards, but can't be read; move it, or name the folder's files or its \
         manifest instead of the folder",
        path.display()
    )
}

/// Whether a file starts with boards of any size. Only of plain text can it be seen that it has none.
fn holds_boards(path: &Path) -> Result<bool> {
    // Opening a pipe may wait, and reading it loses what it holds.
    if !path.metadata()?.is_file() {
        return Ok(false);
    }
    let mut head = Vec::new();
    let file = File::open(path)?;
    file.take(SAMPLE_BYTES).read_to_end(&mut head)?;
    let text = String::from_utf8_lossy(&head);
    let is_plain = !head.contains(&0) && !text.starts_with("version https://git-lfs.");
    if stated_size(path).is_some() {
        return Ok(true);
    }
    let mut sizes = Vec::from(Size::ALL);
    sizes.sort_by_key(|&size| size != Size::default());
    let mut failure = None;
    for size in sizes {
        let options = Options {
            size,
            ..Options::default()
        };
        let records = match Reader::open(path, &options) {
            Ok(reader) => Vec::from_iter(reader.take(SAMPLE_RECORDS)),
            Err(error) => vec![Err(error)],
        };
        let mut boards = records.iter().flatten().map(|record| &record.puzzle);
        let is_found = |found: &FoundBoard| is_no_accident(&found.cells, size);
        if boards.any(|cells| !is_plain || is_no_accident(cells, size))
            || is_plain && find_boards(&text, size).iter().any(is_found)
        {
            return Ok(true);
        }
        failure = failure.or(records.into_iter().find_map(Result::err));
    }
    match failure {
        Some(error) if !is_plain => bail!("{}", error.cause()),
        _ => Ok(false),
    }
}

/// A rule of dashes may have the length of a board, and a few small counts that of a small one.
fn is_no_accident(cells: &[u8], size: Size) -> bool {
    let rules = Rules::new(size);
    cells.iter().filter(|&&cell| cell != 0).count() >= size.side()
        && !(rules.has_few_grids() && rules.are_broken_by(cells))
}
