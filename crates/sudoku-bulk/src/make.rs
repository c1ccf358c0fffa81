//! The flags of the commands that make a dataset with a manifest.

use std::path::PathBuf;

use clap::{Arg, Args};
use sudoku_dataset::{Column, Kind, Recipe, options};
use sudoku_program::args::{LISTED_LAST, Threads};
use sudoku_program::flags::{AFTER_TABLES, Given, flags};

use crate::form;

/// Which rows to make, and where to put them.
#[derive(Args, Debug)]
#[command(about = None, long_about = None, next_display_order = AFTER_TABLES)]
pub(crate) struct Make {
    #[command(flatten)]
    pub(crate) given: Given,

    /// File or, for splits, folder to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub(crate) output: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) run: RunArgs,
}

/// The options that never change a dataset's bytes.
#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct RunArgs {
    /// Replace existing files, once the new ones are complete
    #[arg(long)]
    pub(crate) force: bool,

    /// Continue an interrupted run with the same arguments, or start if there is none
    #[arg(long)]
    pub(crate) resume: bool,

    #[command(flatten)]
    pub(crate) threads: Threads,

    /// Show no progress and no summary
    #[arg(short, long, display_order = LISTED_LAST)]
    pub(crate) quiet: bool,
}

pub(crate) fn all_flags(kind: Kind) -> Vec<Arg> {
    let mut all = flags(options::TABLE.iter().filter(|opt| opt.suits(kind)), 0);
    for rows in all.iter_mut().filter(|arg| arg.get_id() == "rows") {
        let source = (kind == Kind::Puzzles).then_some("from");
        *rows = (rows.clone()).required_unless_present_any(source.into_iter().chain(["split"]));
    }
    let files = form::TABLE.iter().filter(|opt| opt.suits(kind));
    all.extend(flags(files, all.len()));
    all
}

pub(crate) fn column_help(kind: Kind) -> String {
    let usual = Column::names(&Recipe::new(kind, 0).columns);
    let widest = kind.columns().iter().map(|column| column.name().len());
    let width = widest.max().unwrap_or(0);
    let line = |column: &Column| format!("\n  {:width$}  {}", column.name(), column.about());
    let lines: String = kind.columns().iter().map(line).collect();
    format!("Columns [default: {usual}]:{lines}")
}
