//! Boards as text.

use sudoku_core::Puzzle;

/// A way to write a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drawing {
    /// All cells on one line.
    Line,
    /// A line for each row, with spaces between the cells.
    #[default]
    Rows,
    /// With box lines.
    Pretty,
    /// An array of rows that are arrays of numbers, with 0 for a blank.
    Json,
}

impl Drawing {
    #[doc(hidden)]
    pub const ALL: &[Self] = &[Self::Line, Self::Rows, Self::Pretty, Self::Json];

    /// Its name in `--drawing`.
    pub fn name(self) -> &'static str {
        ["line", "rows", "pretty", "json"][self as usize]
    }

    /// Appends the board as the `sudoku` program prints it.
    #[doc(hidden)]
    #[inline]
    pub fn write(self, board: &Puzzle, text: &mut Vec<u8>) {
        match self {
            Self::Line => {
                text.extend_from_slice(&board.to_ascii(b'.'));
                text.push(b'\n');
            }
            Self::Rows => write_rows(board, text),
            Self::Pretty => write_pretty(board, text),
            Self::Json => write_json(board, text),
        }
    }
}

fn write_rows(board: &Puzzle, text: &mut Vec<u8>) {
    for row in board.to_ascii(b'.').chunks(9) {
        text.extend(row.iter().flat_map(|&cell| [cell, b' ']));
        text.push(b'\n');
    }
}

fn write_pretty(board: &Puzzle, text: &mut Vec<u8>) {
    const TOP: &str = "┌───────┬───────┬───────┐\n";
    const MIDDLE: &str = "├───────┼───────┼───────┤\n";
    const BOTTOM: &str = "└───────┴───────┴───────┘\n";

    text.extend_from_slice(TOP.as_bytes());
    for (band, border) in board
        .to_ascii(b'.')
        .chunks(27)
        .zip([MIDDLE, MIDDLE, BOTTOM])
    {
        for row in band.chunks(9) {
            for three in row.chunks(3) {
                text.extend_from_slice("│ ".as_bytes());
                text.extend(three.iter().flat_map(|&cell| [cell, b' ']));
            }
            text.extend_from_slice("│\n".as_bytes());
        }
        text.extend_from_slice(border.as_bytes());
    }
}

fn write_json(board: &Puzzle, text: &mut Vec<u8>) {
    text.push(b'[');
    for row in board.to_ascii(b'0').chunks(9) {
        text.push(b'[');
        text.extend(row.iter().flat_map(|&cell| [cell, b',']));
        text.pop();
        text.extend_from_slice(b"],");
    }
    text.pop();
    text.push(b']');
}
