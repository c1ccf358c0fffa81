//! How marks look, for whatever draws them.

use alloc::{string::String, vec::Vec};

/// Part of the drawing of a mark. Cells count from 0 in reading order, and widths are in hundredths
/// of a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Shape {
    /// A background for some cells.
    Shade { cells: Vec<u8>, colour: Colour },
    /// A thin line from corner to corner, which `rises` to the right or else falls.
    Diagonal { rises: bool },
    /// A line through the centres of some cells, perhaps with an arrow's head at its end.
    Line {
        cells: Vec<u8>,
        colour: Colour,
        width: u8,
        has_head: bool,
    },
    /// A circle or square on a cell, or drawn out along several, with an `outline` or without.
    Spot {
        cells: Vec<u8>,
        is_round: bool,
        colour: Colour,
        outline: Option<Colour>,
        width: u8,
    },
    /// A dashed outline just inside some cells, with a small `text` in the first.
    Cage { cells: Vec<u8>, text: String },
    /// A thick outline. Regions take the place of the boxes.
    Region { cells: Vec<u8> },
    /// A small circle of a colour, a `text`, or both, on the edge between two cells.
    Dot {
        cells: [u8; 2],
        colour: Option<Colour>,
        text: String,
    },
    /// A `text` just outside the board, one step before `cell`. If the step, in rows down and columns
    /// right, is diagonal, a small arrow shows it.
    Outside {
        cell: u8,
        step: (i8, i8),
        text: String,
    },
}

/// The colours that marks usually have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Colour {
    Black,
    White,
    Grey,
    DarkGrey,
    Green,
    Purple,
    Blue,
}

impl Colour {
    /// Such as `light grey`.
    pub const fn name(self) -> &'static str {
        [
            "black",
            "white",
            "light grey",
            "dark grey",
            "green",
            "purple",
            "blue",
        ][self as usize]
    }

    /// Such as `#CFCFCF`.
    pub const fn hex(self) -> &'static str {
        match self {
            Self::Black => "#000000",
            Self::White => "#FFFFFF",
            Self::Grey => "#CFCFCF",
            Self::DarkGrey => "#808080",
            Self::Green => "#67F067",
            Self::Purple => "#F067F0",
            Self::Blue => "#2ECBFF",
        }
    }
}

impl Shape {
    pub(crate) fn line(cells: &[u8], colour: Colour, width: u8) -> Self {
        Self::Line {
            cells: cells.into(),
            colour,
            width,
            has_head: false,
        }
    }

    pub(crate) fn grey_spot(cell: u8, is_round: bool) -> Self {
        Self::Spot {
            cells: [cell].into(),
            is_round,
            colour: Colour::Grey,
            outline: None,
            width: 72,
        }
    }

    /// Shapes of higher layers are drawn over those of lower ones.
    pub(crate) fn layer(&self) -> u8 {
        match self {
            Self::Shade { .. } => 0,
            Self::Line { .. } => 1,
            Self::Spot { .. } => 2,
            Self::Diagonal { .. } | Self::Cage { .. } | Self::Region { .. } => 3,
            Self::Dot { .. } | Self::Outside { .. } => 4,
        }
    }
}
