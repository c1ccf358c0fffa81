//! Boards as text.

use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use sudoku_dataset::Drawing;
use sudoku_sizes::Size;

/// How boards are printed. The reader takes every one of these back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// One line, with a character for each cell
    Line,
    /// A line for each row, each cell followed by a space
    Rows,
    /// Drawn with box lines
    Pretty,
    /// One array of boards, each an array of rows of numbers, with 0 for a blank
    Json,
}

/// The `--format` option of commands that draw boards for a person.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct FormatArg {
    /// How to print boards [default: pretty on a terminal, otherwise line]
    #[arg(long)]
    format: Option<Format>,
}

impl FormatArg {
    pub fn get(self) -> Format {
        self.format
            .unwrap_or_else(|| match io::stdout().is_terminal() {
                true => Format::Pretty,
                false => Format::Line,
            })
    }
}

impl Format {
    /// Appends the board that is item number `index`, from 0, of the whole output.
    #[inline]
    pub fn board(self, index: u64, size: Size, cells: &[u8], text: &mut Vec<u8>) {
        self.separate(index, text);
        let drawing = match self {
            Self::Line => Drawing::Line,
            Self::Rows => Drawing::Rows,
            Self::Pretty => Drawing::Pretty,
            Self::Json => Drawing::Json,
        };
        drawing.write(size, cells, text);
    }

    /// Appends a plain word that stands in for a board, as item number `index`.
    pub fn word(self, index: u64, word: &str, text: &mut Vec<u8>) {
        self.separate(index, text);
        let (before, after) = if self == Self::Json {
            ("\"", "\"")
        } else {
            ("", "\n")
        };
        text.extend([before, word, after].into_iter().flat_map(str::bytes));
    }

    /// What follows the last of `items` items.
    pub fn ending(self, items: u64) -> &'static str {
        match (self, items) {
            (Self::Json, 0) => "[]\n",
            (Self::Json, _) => "\n]\n",
            _ => "",
        }
    }

    #[inline]
    fn separate(self, index: u64, text: &mut Vec<u8>) {
        match (self, index) {
            (Self::Json, 0) => text.extend_from_slice(b"[\n"),
            (Self::Json, _) => text.extend_from_slice(b",\n"),
            (Self::Rows | Self::Pretty, 1..) => text.push(b'\n'),
            _ => {}
        }
    }
}
