//! f-puzzles' JSON. It has no specification, so this follows the importer of SudokuPad.

mod read;
mod write;

pub use read::Fpuzzle;
pub(crate) use write::write;

/// The directions of a little killer, in rows down and columns right.
const DIRECTIONS: [(&str, (i8, i8)); 4] = [
    ("UL", (-1, -1)),
    ("UR", (-1, 1)),
    ("DL", (1, -1)),
    ("DR", (1, 1)),
];
