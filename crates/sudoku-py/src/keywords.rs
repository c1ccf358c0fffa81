//! Keywords that no dataset's table of options reads, read as it would.

use std::fmt::Display;

use anyhow::{Result, anyhow};
use sudoku_dataset::options::pick;
use sudoku_judge::score::Notation;
use sudoku_sizes::{Size, SplitBy};
use sudoku_support::spelling::option_with;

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
