//! Lists of boards as text.

use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use sudoku_dataset::Drawing;
use sudoku_sizes::{BoardRef, Size};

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
        match self.format {
            Some(format) => format,
            None if io::stdout().is_terminal() => Format::Pretty,
            None => Format::Line,
        }
    }
}

impl Format {
    /// Appends a board as an item.
    #[inline]
    pub fn board(self, size: Size, cells: &[u8], text: &mut Vec<u8>) {
        let drawing = match self {
            Self::Line => Drawing::Line,
            Self::Rows => Drawing::Rows,
            Self::Pretty => Drawing::Pretty,
            Self::Json => Drawing::Json,
        };
        self.begin_item(text);
        drawing.write(size, cells, text);
    }

    /// Likewise, without the lines of boxes that its rules don't have.
    #[inline]
    pub fn cells(self, board: BoardRef<'_>, text: &mut Vec<u8>) {
        let has_wrong_lines = self == Self::Pretty && board.rules().has_regions();
        let format = if has_wrong_lines { Self::Rows } else { self };
        format.board(board.rules().size(), board.cells(), text);
    }

    /// Likewise, but a variant is f-puzzles' JSON in every format, since only that has its marks.
    #[inline]
    pub fn puzzle(self, puzzle: BoardRef<'_>, text: &mut Vec<u8>) {
        if puzzle.rules().is_classic() {
            return self.board(puzzle.rules().size(), puzzle.cells(), text);
        }
        self.begin_item(text);
        text.extend(puzzle.to_fpuzzles().bytes());
        text.extend((self != Self::Json).then_some(b'\n'));
    }

    /// Appends a plain word that stands in for a board.
    pub fn word(self, word: &str, text: &mut Vec<u8>) {
        self.begin_item(text);
        match self {
            Self::Json => text.extend(format!("\"{word}\"").bytes()),
            _ => text.extend(word.bytes().chain([b'\n'])),
        }
    }

    /// Every item begins with a separator, and whoever prints the list leaves out the first.
    #[inline]
    pub fn begin_item(self, text: &mut Vec<u8>) {
        if self != Self::Line {
            text.extend_from_slice(self.separator());
        }
    }

    pub fn separator(self) -> &'static [u8] {
        match self {
            Self::Line => b"",
            Self::Rows | Self::Pretty => b"\n",
            Self::Json => b",\n",
        }
    }
}
