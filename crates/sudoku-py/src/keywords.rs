//! Keywords that no dataset's table of options reads, read as it would; and boards as a source.

use std::fmt::Display;

use anyhow::{Result, anyhow};
use sudoku_dataset::Kind;
use sudoku_dataset::options::{Arguments, Options, pick};
use sudoku_judge::score::Notation;
use sudoku_judge::source;
use sudoku_read::manifest::ExcludedFile;
use sudoku_read::{FieldValue, ReadError, Record};
use sudoku_sizes::{Size, SplitBy};
use sudoku_support::spelling::option_with;

use crate::failure::note;

/// The boards that stand in for a source's files, a line each.
pub struct Source(Option<String>);

/// What a dataset's keywords ask for. Boards are the value of `boards`.
pub fn options(kind: &str, mut given: Vec<(String, String)>) -> Result<(Options, Source)> {
    let boards = given.extract_if(.., |pair| pair.0 == "boards").next();
    let given = match boards {
        Some(_) => Arguments(given).with("from", ""),
        None => source::with_its_size(Arguments(given))?,
    };
    let options = Options::read(Kind::named(kind)?, given)?;
    Ok((options, Source(boards.map(|pair| pair.1))))
}

impl Source {
    /// As [`source::load`].
    pub fn load(
        self,
        options: &mut Options,
        threads: usize,
        progress: impl FnMut(u64) -> Result<()>,
    ) -> Result<Vec<ExcludedFile>> {
        let (Some(lines), size) = (self.0, options.recipe.size) else {
            return source::load(options, threads, progress, note);
        };
        let boards = lines.lines().zip(0..).map(|(line, row)| {
            let cells = FieldValue::Text(line.to_owned()).board(size);
            Ok(Record::bare(
                cells.map_err(|cause| ReadError::damaged("source", row, cause))?,
                row,
            ))
        });
        source::load_boards(options, boards, threads, progress, note).map(|()| Vec::new())
    }
}

pub fn read<T, Why: Display>(
    name: &str,
    text: &str,
    read: fn(&str) -> Result<T, Why>,
) -> Result<T> {
    read(text).map_err(|why| anyhow!("invalid {}: {why}", option_with(name, text)))
}

pub fn size(text: &str) -> Result<Size> {
    read("size", text, str::parse)
}

pub fn split_by(text: &str) -> Result<SplitBy> {
    read("split-by", text, |it| pick(it, SplitBy::ALL, SplitBy::name))
}

pub fn numbers(text: &str) -> Result<Notation> {
    read("numbers", text, |it| {
        pick(it, Notation::ALL, Notation::name)
    })
}
