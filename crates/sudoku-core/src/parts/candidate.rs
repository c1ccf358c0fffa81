use super::{Cell, Digit};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Candidate<C = Cell, D = Digit> {
    /// The cell.
    pub cell: C,
    /// The digit.
    pub digit: D,
}

impl Candidate {
    pub(crate) fn from_indices((cell, digit): (usize, usize)) -> Self {
        Self {
            cell: Cell::from_index(cell),
            digit: Digit::from_index(digit),
        }
    }
}
