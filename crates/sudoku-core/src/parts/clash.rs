use core::fmt;

use super::{Cell, Digit};

/// Two cells of one row, column or box that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clash {
    /// The earlier cell in reading order.
    pub first: Cell,
    /// The later cell.
    pub second: Cell,
    /// The digit in both.
    pub digit: Digit,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second, digit) = (self.first, self.second, self.digit);
        let unit = if first.row() == second.row() {
            "row"
        } else if first.column() == second.column() {
            "column"
        } else {
            "box"
        };
        write!(f, "{first} and {second} both hold {digit} in one {unit}")
    }
}
