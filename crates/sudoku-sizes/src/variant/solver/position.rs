//! The candidates of every cell.
//!
//! ```text
//! lane       0     1     2          80    81 … 95
//!          r1c1  r1c2  r1c3   …   r9c9    spare        six vectors of sixteen lanes
//! a lane   . . . . . . . 9 8 7 6 5 4 3 2 1             the cell's candidates
//! ```
//!
//! Sets of cells are `u128`s with the same numbers, so each sixteen bits mask one vector.

use sudoku_core::kernel::Bits;

use crate::{Board, Size};

pub(super) const VECTORS: usize = 6;
pub(super) const LANES: usize = 16 * VECTORS;
/// A lane that no board uses. Such lanes count as filled.
pub(super) const SPARE: u8 = LANES as u8 - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Position {
    pub(super) cells: [u16; LANES],
    /// The cells whose digit hasn't yet been taken from those that they see.
    pub(super) open: u128,
    /// How many open cells had each digit when it was last looked at for pointing.
    pub(super) pointed: [u8; 9],
}

impl Position {
    pub(super) fn open(size: Size) -> Self {
        let mut cells = [1; LANES];
        cells[..size.cells()].fill((1 << size.side()) - 1);
        let open = (1 << size.cells()) - 1;
        Self {
            cells,
            open,
            pointed: [0; 9],
        }
    }

    pub(crate) fn candidates(&self, cell: usize) -> u16 {
        self.cells[cell]
    }

    /// Those of a settled position that have several candidates.
    pub(crate) fn open_cells(&self) -> u128 {
        self.open
    }

    pub(crate) fn keep(&mut self, cell: usize, digits: u16) {
        self.cells[cell] &= digits;
    }

    pub(crate) fn give(&mut self, cell: usize, digit: u8) {
        self.keep(cell, 1 << (digit - 1));
    }

    /// The digits of a position without open cells.
    pub(crate) fn grid(&self, size: Size) -> Board {
        let mut grid = Board::empty(size);
        let cells = grid.cells.iter_mut().zip(&self.cells[..size.cells()]);
        cells.for_each(|(digit, cell)| *digit = cell.lowest() as u8 + 1);
        grid
    }
}
