//! Arguments such as `train=a.csv,b.csv`, which name the files of one side.

use std::path::{Path, PathBuf, is_separator};

use anyhow::{Result, ensure};
use sudoku_read::inputs::Argument;

/// A name that exists is always a file, even with `=` or `,` in it.
pub(crate) fn with_sides(given: &[PathBuf]) -> Result<Vec<Argument>> {
    let mut arguments = Vec::new();
    for path in given {
        let Some((side, list)) = side_and_list(path) else {
            arguments.push(Argument::plain(path));
            continue;
        };
        let files = match exists(list) {
            true => vec![list],
            false => list.split(',').collect(),
        };
        for file in files {
            ensure!(
                !file.is_empty(),
                "{side}={list} lacks a file's name; write {side}=a.csv,b.csv without spaces"
            );
            ensure!(
                file == "-" || exists(file),
                "there is no file {side}={list}, nor a file {file} for the side {side}"
            );
            arguments.push(Argument {
                path: file.into(),
                side: Some(side.to_owned()),
            });
        }
    }
    Ok(arguments)
}

fn side_and_list(path: &Path) -> Option<(&str, &str)> {
    let (side, list) = path.to_str()?.split_once('=')?;
    (!side.is_empty() && !side.contains(is_separator) && !exists(path)).then_some((side, list))
}

/// A broken link counts, so that it is reported and not taken apart.
fn exists(path: impl AsRef<Path>) -> bool {
    path.as_ref().symlink_metadata().is_ok()
}
