//! A board of any size.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use sudoku_core::{Grid, Puzzle};

use crate::error::{Error, refuse};
use crate::size::{MAX_CELLS, Size};

/// Any filling of the cells of a board: a grid, a puzzle, or clues that clash.
///
/// It prints as one line, with `.` for a blank and `A` to `G` for 10 to 16.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    size: Size,
    /// Row by row. Those past the last cell stay 0.
    pub(crate) cells: [u8; MAX_CELLS],
}

impl Board {
    /// The board without clues.
    pub const fn empty(size: Size) -> Self {
        let cells = [0; MAX_CELLS];
        Self { size, cells }
    }

    /// The board with these cells, row by row, with 0 for a blank.
    pub fn new(size: Size, cells: &[u8]) -> Result<Self, Error> {
        let (wanted, given, side) = (size.cells(), cells.len(), size.side());
        if given != wanted {
            refuse!("a {size} board has {wanted} cells, but this has {given}");
        }
        let board = Self::trusted(size, cells);
        // With its padding, the board is whole vectors.
        let largest = board.cells.iter().fold(0, |most, &cell| cell.max(most));
        if usize::from(largest) > side {
            refuse!("{largest} is not a digit from 1 to {side}");
        }
        Ok(board)
    }

    /// Reads a character for each cell, with `.` or `0` for a blank. White space is passed over.
    pub fn parse(size: Size, text: &str) -> Result<Self, Error> {
        let cell = |symbol: char| match (symbol, symbol.to_digit(size.side() as u32 + 1)) {
            ('.', _) => Ok(0),
            (_, Some(digit)) => Ok(digit as u8),
            _ => refuse!("{symbol:?} is neither a blank nor a digit of a {size} board"),
        };
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        Self::new(size, &symbols.map(cell).collect::<Result<Vec<_>, _>>()?)
    }

    pub(crate) fn trusted(size: Size, cells: &[u8]) -> Self {
        let mut board = Self::empty(size);
        board.cells[..cells.len()].copy_from_slice(cells);
        board
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The cells, row by row, with 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The number of cells that hold a digit.
    pub fn clue_count(&self) -> usize {
        self.cells().iter().filter(|&&cell| cell != 0).count()
    }

    /// The same board in the type of `sudoku_core`, if it is 9×9.
    pub fn to_puzzle(&self) -> Option<Puzzle> {
        Puzzle::new(self.cells().try_into().ok()?).ok()
    }

    /// The ASCII character of a cell: `blank`, `1` to `9`, or `A` to `G`.
    #[inline]
    pub const fn symbol(digit: u8, blank: u8) -> u8 {
        match digit {
            0 => blank,
            1..=9 => b'0' + digit,
            _ => digit.wrapping_add(b'A' - 10),
        }
    }
}

impl From<Puzzle> for Board {
    fn from(puzzle: Puzzle) -> Self {
        Self::trusted(Size::Nine, puzzle.digits())
    }
}

impl From<Grid> for Board {
    fn from(grid: Grid) -> Self {
        Puzzle::from(grid).into()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbols = self.cells().iter().map(|&cell| Self::symbol(cell, b'.'));
        symbols.try_for_each(|symbol| f.write_char(symbol.into()))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
