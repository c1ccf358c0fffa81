//! The sizes of boards and their boxes.

use alloc::{format, string::String};
use core::{fmt, str::FromStr};

use crate::error::{Error, refuse};

pub(crate) const MAX_SIDE: usize = 16;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// The size of a board. It prints as `6×6`, and is parsed from that, from `6x6` or from `6`.
/// An unequal pair such as `3x2` gives the rows and columns of a box, and prints as `3×2-box`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Size {
    /// Boxes of 2×2.
    Four = 4,
    /// Boxes of 2 rows and 3 columns.
    Six = 6,
    /// Boxes of 3 rows and 2 columns.
    SixTall,
    /// Boxes of 3×3.
    #[default]
    Nine = 9,
    /// Boxes of 3 rows and 4 columns.
    Twelve = 12,
    /// Boxes of 4 rows and 3 columns.
    TwelveTall,
    /// Boxes of 4×4.
    Sixteen = 16,
}

impl Size {
    /// Every size, ascending.
    pub const ALL: &[Self] = &[
        Self::Four,
        Self::Six,
        Self::SixTall,
        Self::Nine,
        Self::Twelve,
        Self::TwelveTall,
        Self::Sixteen,
    ];

    /// How many of them are [small](Self::is_small).
    pub(crate) const SMALL: usize = 3;

    /// Its index in [`ALL`](Self::ALL).
    pub(crate) fn place(self) -> usize {
        Self::ALL.partition_point(|&other| other < self)
    }

    /// The size that has this many rows, with boxes that are no taller than wide.
    pub fn from_side(side: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|size| size.side() == side)
    }

    /// The number of rows, which is also the largest digit.
    pub const fn side(self) -> usize {
        self as usize - self.is_tall() as usize
    }

    const fn is_tall(self) -> bool {
        matches!(self, Self::SixTall | Self::TwelveTall)
    }

    /// The shortest text that is parsed as this size, such as `6` or `3x2`.
    pub fn name(self) -> String {
        match self.is_tall() {
            true => format!("{}x{}", self.box_rows(), self.box_columns()),
            false => format!("{}", self.side()),
        }
    }

    /// The name of a cell, counted from 0 in reading order, such as `r4c7`.
    pub fn name_of(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The height of a box.
    pub const fn box_rows(self) -> usize {
        match self {
            Self::Four | Self::Six => 2,
            Self::SixTall | Self::Nine | Self::Twelve => 3,
            Self::TwelveTall | Self::Sixteen => 4,
        }
    }

    /// The width of a box.
    pub const fn box_columns(self) -> usize {
        match self {
            Self::Four | Self::SixTall => 2,
            Self::Six | Self::Nine | Self::TwelveTall => 3,
            Self::Twelve | Self::Sixteen => 4,
        }
    }

    /// Whether this is 4×4 or 6×6, whose grids are few enough to list.
    pub(crate) const fn is_small(self) -> bool {
        self.side() <= 6
    }

    /// Only such boards can be transposed.
    pub(crate) const fn has_square_boxes(self) -> bool {
        self.box_rows() == self.box_columns()
    }

    /// A cell's houses, when the rows are numbered first, then the columns, then the boxes.
    pub(crate) const fn houses_of(self, cell: usize) -> [usize; 3] {
        let (side, height) = (self.side(), self.box_rows());
        let (row, column) = (cell / side, cell % side);
        let own_box = row / height * height + column / self.box_columns();
        [row, side + column, 2 * side + own_box]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_tall() {
            true => write!(f, "{}×{}-box", self.box_rows(), self.box_columns()),
            false => write!(f, "{0}×{0}", self.side()),
        }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.strip_suffix("-box").unwrap_or(text);
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let pair = rows.parse().ok().zip(columns.parse().ok());
        let is_named = |size: &&Self| match rows == columns {
            true => pair == Some((size.side(), size.side())),
            false => pair == Some((size.box_rows(), size.box_columns())),
        };
        match Self::ALL.iter().find(is_named) {
            Some(&size) => Ok(size),
            None => refuse!("the sizes are 4, 6, 9, 12 and 16, and with tall boxes 3x2 and 4x3"),
        }
    }
}
