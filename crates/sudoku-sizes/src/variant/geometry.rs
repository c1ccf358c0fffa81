//! Cells, which count from 0 in reading order, and the boards that they lie on.

use alloc::{string::String, vec::Vec};

use smallvec::SmallVec;

use crate::Size;

/// The most cells that a board with marks has. A set of them is a `u128`.
pub(crate) const CELLS: usize = 81;

pub(crate) type Cells = SmallVec<[u8; 16]>;

/// The board that marks lie on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub(crate) size: Size,
    /// Each cell's box or region.
    pub(crate) regions: [u8; CELLS],
}

impl Setting {
    pub(crate) fn with_boxes(size: Size) -> Self {
        let (side, mut regions) = (size.side(), [0; CELLS]);
        for (cell, region) in regions[..size.cells()].iter_mut().enumerate() {
            *region = (size.houses_of(cell)[2] - 2 * side) as u8;
        }
        Self { size, regions }
    }

    /// A Latin square, whose regions are just its rows.
    pub(crate) fn without_boxes(size: Size) -> Self {
        let regions = core::array::from_fn(|cell| (cell / size.side()) as u8);
        Self { size, regions }
    }
}

pub(crate) fn mask_of(cells: &[u8]) -> u128 {
    cells.iter().fold(0, |mask, cell| mask | 1 << cell)
}

pub(crate) fn sum_of(cells: &[u8], board: &[u8]) -> u16 {
    let digits = cells.iter().map(|&cell| board[usize::from(cell)]);
    digits.map(u16::from).sum()
}

/// Such as `r1c1 + r1c2`.
pub(crate) fn names(cells: &[u8], between: &str, size: Size) -> String {
    Vec::from_iter(cells.iter().map(|&cell| size.name_of(cell.into()))).join(between)
}

/// The cell that lies so many rows down and columns right of another, unless it is off the board.
pub(crate) fn step(size: Size, cell: u8, (down, right): (i8, i8)) -> Option<u8> {
    let side = size.side() as i8;
    let (row, column) = (cell as i8 / side + down, cell as i8 % side + right);
    ((0..side).contains(&row) && (0..side).contains(&column)).then(|| (row * side + column) as u8)
}

/// Every two cells that one of these steps joins.
pub(crate) fn pairs(size: Size, steps: &[(i8, i8)]) -> impl Iterator<Item = [u8; 2]> {
    let from = move |a| (steps.iter()).filter_map(move |&by| Some([a, step(size, a, by)?]));
    (0..size.cells() as u8).flat_map(from)
}
