//! The crate's error type.

use core::fmt;

use crate::Method;
use crate::parts::{Cell, Clash, GRID_COUNT};
use crate::solver::Variant;

/// Why a request was refused. Fields count from 0; messages count lines and cells from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A number that is not from 1 to 9 was given as a digit.
    InvalidDigit(u8),
    /// A position lies outside the board.
    InvalidCell,
    /// A board's text has this character, which is neither a digit nor a blank.
    InvalidCharacter(char),
    /// A board's text has this many cells instead of 81.
    WrongLength(usize),
    /// A grid has a blank in this cell.
    Incomplete(Cell),
    /// Two cells of a row, column or box hold the same digit.
    Clash(Clash),
    /// There is no row with this index.
    NoSuchRow(usize),
    /// There is no column with this index.
    NoSuchColumn(usize),
    /// There is no band with this index.
    NoSuchBand(usize),
    /// There is no stack with this index.
    NoSuchStack(usize),
    /// These two rows lie in different bands, so swapping them would break boxes.
    RowsInDifferentBands(usize, usize),
    /// These two columns lie in different stacks, so swapping them would break boxes.
    ColumnsInDifferentStacks(usize, usize),
    /// No grid has this rank.
    RankTooLarge(u128),
    /// A row lies past the end of a stream of this method.
    PastEndOfStream(Method),
    /// A filtered row or its attempt is past the limits that [`Stream`](crate::Stream) states.
    /// The name has nothing to do with pencil marks.
    NoSuchCandidate,
    /// [`Method::Shuffle`] was asked for a range of classes, but has only one.
    OneClassOnly,
    /// A range of class hashes is not one that [`Stream::within`](crate::Stream::within) takes.
    InvalidClassRange,
    /// A row lies past the end of a stream within a range of classes, which has this many.
    PastEndOfClassRange(u64),
    /// A name is not that of a [`Method`].
    UnknownMethod,
    /// A name is not that of a [`Symmetry`](crate::Symmetry).
    UnknownSymmetry,
    /// Such puzzles are impossible or out of practical reach.
    Refused(crate::Refusal),
    /// A puzzle that must have exactly one solution has none.
    NoSolution,
    /// A puzzle that must have exactly one solution has more.
    SeveralSolutions,
    /// A candidate that was ruled out belongs to the solution.
    WronglyRuledOut(crate::rating::Candidate),
    /// A text is not a [`Rating`](crate::rating::Rating).
    InvalidRating,
    /// A name is not that of a [`Tier`](crate::rating::Tier).
    UnknownTier,
    /// A name is not that of a [`Technique`](crate::rating::Technique).
    UnknownTechnique,
    /// A name is not that of a [`Variant`].
    UnknownSolver,
    /// A text is not the name of a [`Cell`].
    InvalidCellName,
    /// A move in a [`Game`](crate::game::Game) would change this cell, which holds a given.
    Given(Cell),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nth = |index: usize| index as u128 + 1;
        match *self {
            Self::InvalidDigit(value) => write!(f, "{value} is not a digit from 1 to 9"),
            Self::InvalidCell => f.write_str("the cell lies outside the 9×9 board"),
            Self::InvalidCellName => {
                f.write_str("a cell is named by its row and column, from r1c1 to r9c9")
            }
            Self::Given(cell) => write!(f, "{cell} holds a given, which can't be changed"),
            Self::InvalidCharacter(found) => {
                write!(f, "{found:?} is neither a digit nor a blank ('.' or '0')")
            }
            Self::WrongLength(cells) => write!(f, "a board has 81 cells, but this has {cells}"),
            Self::Incomplete(cell) => write!(f, "not a complete grid: {cell} is blank"),
            Self::Clash(clash) => clash.fmt(f),
            Self::NoSuchRow(row) => write!(f, "there is no row {}: a board has 9", nth(row)),
            Self::NoSuchColumn(column) => {
                write!(f, "there is no column {}: a board has 9", nth(column))
            }
            Self::NoSuchBand(band) => write!(f, "there is no band {}: a board has 3", nth(band)),
            Self::NoSuchStack(stack) => {
                write!(f, "there is no stack {}: a board has 3", nth(stack))
            }
            Self::RowsInDifferentBands(a, b) => write!(
                f,
                "rows {} and {} lie in different bands (1-3, 4-6, 7-9), \
                 so swapping them could put a digit twice in a box",
                nth(a),
                nth(b)
            ),
            Self::ColumnsInDifferentStacks(a, b) => write!(
                f,
                "columns {} and {} lie in different stacks (1-3, 4-6, 7-9), \
                 so swapping them could put a digit twice in a box",
                nth(a),
                nth(b)
            ),
            Self::RankTooLarge(rank) => {
                write!(f, "no grid has rank {rank}: the last is {}", GRID_COUNT - 1)
            }
            Self::PastEndOfStream(method) => {
                write!(f, "the {method} method has only {} rows", method.rows())
            }
            Self::NoSuchCandidate => write!(
                f,
                "a filtered stream has {} rows, with {} attempts each",
                crate::Stream::FILTERED_ROWS,
                crate::Stream::ATTEMPTS
            ),
            Self::OneClassOnly => f.write_str(
                "the shuffle method can't be split: all its grids are one grid in disguise, \
                 so every part would repeat the others; use the uniform method",
            ),
            Self::InvalidClassRange => f.write_str(
                "a stream can be confined once, to at least 1/65,536 of the class hashes below 2⁶³",
            ),
            Self::PastEndOfClassRange(rows) => {
                write!(f, "this range of classes has only {rows} rows")
            }
            Self::UnknownMethod => f.write_str("the methods are uniform and shuffle"),
            Self::Refused(refusal) => refusal.fmt(f),
            Self::UnknownSymmetry => f.write_str(
                "the symmetries are none, half-turn, quarter-turn, mirror, diagonal and dihedral",
            ),
            Self::NoSolution => f.write_str("the puzzle has no solution"),
            Self::SeveralSolutions => f.write_str("the puzzle has more than one solution"),
            Self::WronglyRuledOut(lost) => {
                write!(f, "{} was wrongly ruled out of {}", lost.digit, lost.cell)
            }
            Self::InvalidRating => {
                f.write_str("a rating is a number from 0 to 25.5 with at most one decimal")
            }
            Self::UnknownTier => {
                f.write_str("the tiers are easy, medium, hard, expert and extreme")
            }
            Self::UnknownTechnique => f.write_str("no technique has this name"),
            Self::UnknownSolver => {
                f.write_str("the solvers are:")?;
                Variant::ALL
                    .iter()
                    .try_for_each(|name| write!(f, " {name}"))
            }
        }
    }
}

impl core::error::Error for Error {}
