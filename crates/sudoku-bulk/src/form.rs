//! The options about a dataset's files. Those about its rows are sudoku-dataset's.

use std::path::PathBuf;

use sudoku_dataset::options::Section::{Files, Parts, Prompts};
use sudoku_dataset::options::{Opt, Takes, names, pick, set, texts};
use sudoku_read::checksum::Hash;
use sudoku_support::count;

use crate::format::Format;

#[derive(Clone, Default)]
pub(crate) struct Form {
    /// In a `Spec`, `None` only where the layout fixes the files.
    pub(crate) format: Option<Format>,
    pub(crate) rows_per_file: Option<u64>,
    pub(crate) hash: Hash,
    pub(crate) no_header: bool,
    pub(crate) template_file: Option<PathBuf>,
}

/// Stored in this order, after the options about rows. Stored lists are read in pairs, so the
/// switch stays last.
#[rustfmt::skip]
pub(crate) static TABLE: &[Opt<Form>] = &[
    Opt::new(Files,
        ["format", "FORMAT", "csv, txt or jsonl, each also with .gz or .zst; parquet, npy or npz [default: by the extension of -o, else csv]"],
        |text, to| set(&mut to.format, text.parse().map(Some)),
        |of| texts(of.format)),
    Opt::new(Parts,
        ["rows-per-file", "N", "Write numbered part files of this many rows: NAME-00000.csv, NAME-00001.csv…"],
        |text, to| set(&mut to.rows_per_file, count::parse(text).map(Some)),
        |of| texts(of.rows_per_file)),
    Opt { choices: || names(Hash::ALL, Hash::name), ..Opt::new(Parts,
        ["hash", "HASH", "The hash that the manifest records; blake3 keeps up with a faster disk [default: sha256]"],
        |text, to| set(&mut to.hash, pick(text, Hash::ALL, Hash::name)),
        |of| texts([of.hash.name()])) },
    Opt { conflicts: &["template"], ..Opt::new(Prompts,
        ["template-file", "FILE", "A file that holds the text of --template"],
        |text, to| set(&mut to.template_file, text.parse().map(Some)),
        // Its text is stored, so that a manifest needs nothing else.
        |_| Vec::new()) },
    Opt { takes: Takes::Nothing, ..Opt::new(Files,
        ["no-header", "", "Leave out the line of column names in CSV"],
        |_, to| { to.no_header = true; Ok(()) },
        |of| texts([of.no_header])) },
];
