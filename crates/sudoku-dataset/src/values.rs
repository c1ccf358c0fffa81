//! What a column holds.

/// One column of some rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// A whole number a row.
    Integers(Vec<u64>),
    /// A number with one decimal, given in tenths, for each row that has one.
    Tenths(Vec<Option<u8>>),
    /// The boards' cells, one board after the other, in reading order and with 0 for a blank.
    Boards(Vec<u8>),
    /// A text a row.
    Texts(Vec<String>),
}

/// How a column is stored, in formats that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Type {
    Integer(Width),
    Tenths,
    /// A board in one field.
    Board,
    /// A board with a field for each cell, whose names start with this prefix.
    Cells(&'static str),
    Text(Length),
}

/// The bytes in an unsigned integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Width {
    U8 = 1,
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
