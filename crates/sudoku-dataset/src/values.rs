//! What a column holds.

use sudoku_sizes::Boards;

/// One column of some rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Values<'a> {
    /// A whole number a row.
    Integers(&'a [u64]),
    /// A number with one decimal, given in tenths, for each row that has one.
    Tenths(&'a [Option<u8>]),
    /// A board a row.
    Boards(&'a Boards),
    /// A text a row.
    Texts(&'a [String]),
    /// A conversation a row: the roles that speak in each, and row by row a text for each role.
    Messages(&'static [&'static str], &'a [String]),
}

impl Values<'_> {
    /// One row's value as text, with `0` for a blank, and an empty line between messages.
    pub fn text(self, row: usize) -> String {
        match self {
            Self::Integers(numbers) => numbers[row].to_string(),
            Self::Tenths(tenths) => {
                tenths[row].map_or_else(String::new, |n| format!("{}.{}", n / 10, n % 10))
            }
            Self::Boards(boards) => boards.board(row).to_string().replace('.', "0"),
            Self::Texts(texts) => texts[row].clone(),
            Self::Messages(roles, texts) => texts[row * roles.len()..][..roles.len()].join("\n\n"),
        }
    }
}

/// The values of a column that had to be worked out, or else which of the rows' own they are.
#[derive(Clone, Debug)]
pub(crate) enum Held {
    Ids,
    Grids,
    Puzzles,
    Integers(Vec<u64>),
    Tenths(Vec<Option<u8>>),
    Texts(Vec<String>),
    Messages(&'static [&'static str], Vec<String>),
}

/// How a column is stored, in formats that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Type {
    Integer(Width),
    Tenths,
    /// A board with this many rows, in one field.
    Board(usize),
    /// Such a board with a field for each cell, whose names start with this prefix.
    Cells(usize, &'static str),
    Text(Length),
}

/// The bytes in an unsigned integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Width {
    U8 = 1,
    U16 = 2,
    U32 = 4,
    U64 = 8,
}

/// How many characters a text takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Never more than this, so that it fits formats with fixed widths.
    AtMost(usize),
    /// Typically this many. The figure sizes compressed blocks, so a change alters their bytes.
    About(usize),
}
