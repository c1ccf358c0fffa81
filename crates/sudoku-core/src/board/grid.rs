use core::{fmt, str::FromStr};

use crate::{Cell, Digit, Error, Puzzle};

/// A full board with each digit once in every row, column and box. No other value can be made.
///
/// Its text is 81 digits in reading order.
///
/// ```
/// use sudoku_core::{Cell, Grid};
///
/// let grid: Grid = "123 456 789
///                   456 789 123
///                   789 123 456
///                   214 365 897
///                   365 897 214
///                   897 214 365
///                   531 642 978
///                   642 978 531
///                   978 531 642".parse()?;
/// assert_eq!(grid.get(Cell::at(3, 2)?).get(), 4);
/// assert_eq!(grid, Grid::first());
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub(crate) [u8; 81]);

impl Grid {
    /// The grid with these digits in reading order, if they obey the rules.
    pub fn new(digits: [u8; 81]) -> Result<Self, Error> {
        Puzzle::new(digits)?.try_into()
    }

    /// The digits, 1 to 9, in reading order.
    #[inline]
    pub const fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digits as ASCII, in reading order.
    #[inline]
    pub fn to_ascii(&self) -> [u8; 81] {
        let mut text = self.0;
        for cell in &mut text {
            *cell += b'0';
        }
        text
    }

    /// The digit in a cell.
    #[inline]
    pub const fn get(&self, cell: Cell) -> Digit {
        Digit::from_index(self.0[cell.index()] as usize - 1)
    }

    /// Whether this grid agrees with every clue of `puzzle`.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        let pairs = puzzle.0.iter().zip(&self.0);
        pairs.fold(true, |agrees, (&clue, &digit)| {
            agrees & ((clue == 0) | (clue == digit))
        })
    }
}

impl TryFrom<Puzzle> for Grid {
    type Error = Error;

    fn try_from(puzzle: Puzzle) -> Result<Self, Error> {
        // Without an early exit, it compiles to vector code.
        let smallest = puzzle.0.iter().fold(9, |least, &digit| digit.min(least));
        let is_blank = |&cell: &Cell| puzzle.get(cell).is_none();
        if smallest == 0
            && let Some(blank) = Cell::all().find(is_blank)
        {
            return Err(Error::Incomplete(blank));
        }
        match puzzle.clash() {
            Some(clash) => Err(Error::Clash(clash)),
            None => Ok(Self(puzzle.0)),
        }
    }
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads 81 digits. White space is ignored, so the rows may stand on their own lines.
    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse::<Puzzle>()?.try_into()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Puzzle::from(*self).fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_changed_cell_is_refused() {
        let grid = Grid::first();
        for cell in Cell::all() {
            for digit in 0..=9 {
                let mut digits = grid.0;
                digits[cell.index()] = digit;
                match Grid::new(digits) {
                    Ok(same) => assert_eq!(same, grid),
                    Err(Error::Incomplete(blank)) => assert_eq!((blank, digit), (cell, 0)),
                    Err(Error::Clash(clash)) => {
                        assert!([clash.first, clash.second].contains(&cell))
                    }
                    Err(other) => panic!("{other}"),
                }
            }
        }
    }

    #[test]
    fn a_fault_in_one_kind_of_unit_alone_is_refused() {
        let (mut bad_columns, mut bad_rows) = (Grid::first().0, Grid::first().0);
        bad_columns.swap(0, 1);
        bad_rows.swap(0, 9);
        let bad_boxes = core::array::from_fn(|cell| ((cell / 9 + cell) % 9 + 1) as u8);
        for digits in [bad_columns, bad_rows, bad_boxes] {
            assert!(matches!(Grid::new(digits), Err(Error::Clash(_))));
        }
    }
}
