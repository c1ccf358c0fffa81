use core::{fmt, str::FromStr};

use super::repeats::has_repeats;
use crate::{Backend, Cell, Clash, Digit, Error, Grid};

/// A board whose cells may be blank.
///
/// It may have any number of solutions, and its clues may even clash, so it can hold a player's
/// work in progress. Its text is 81 characters in reading order, with `.` (or `0`) for a blank.
///
/// ```
/// use sudoku_core::{Cell, Digit, Puzzle};
///
/// let mut puzzle = Puzzle::EMPTY;
/// puzzle.set(Cell::at(0, 0)?, Some(Digit::new(5)?));
/// puzzle.set(Cell::at(2, 1)?, Some(Digit::new(5)?));
/// let clash = puzzle.clash().map(|clash| clash.to_string());
/// assert_eq!(clash.as_deref(), Some("r1c1 and r3c2 both hold 5 in one box"));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Puzzle(pub(crate) [u8; 81]);

impl Puzzle {
    /// The board with no clues.
    pub const EMPTY: Self = Self([0; 81]);

    /// The puzzle with these cells in reading order: 1 to 9, or 0 for a blank.
    #[inline]
    pub fn new(digits: [u8; 81]) -> Result<Self, Error> {
        match digits.iter().fold(0, |largest, &digit| digit.max(largest)) {
            0..=9 => Ok(Self(digits)),
            largest => Err(Error::InvalidDigit(largest)),
        }
    }

    /// The cells in reading order: 1 to 9, or 0 for a blank.
    #[inline]
    pub const fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The cells as ASCII digits, with the byte `blank` for each blank.
    #[inline]
    pub fn to_ascii(&self, blank: u8) -> [u8; 81] {
        let mut text = self.0;
        for cell in &mut text {
            *cell = if *cell == 0 { blank } else { *cell + b'0' };
        }
        text
    }

    /// The clue in a cell, if it has one.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()]).ok()
    }

    /// Writes a clue into a cell, or blanks it.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// The number of cells that are not blank.
    #[inline]
    pub fn clue_count(&self) -> usize {
        usize::from(self.0.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>())
    }

    /// The first clue in reading order that repeats an earlier one in its row, column or box.
    pub fn clash(&self) -> Option<Clash> {
        if !has_repeats(Backend::best(), &self.0) {
            return None;
        }
        let mut used = [[0u16; 9]; 3];
        let second = Cell::all().find(|cell| {
            let bit = 1 << self.0[cell.index()] >> 1;
            let seen = used[0][cell.row()] | used[1][cell.column()] | used[2][cell.block()];
            used[0][cell.row()] |= bit;
            used[1][cell.column()] |= bit;
            used[2][cell.block()] |= bit;
            seen & bit != 0
        })?;
        let digit = self.get(second)?;
        let first = Cell::all().find(|&cell| cell.sees(second) && self.get(cell) == Some(digit))?;
        Some(Clash {
            first,
            second,
            digit,
        })
    }
}

impl Default for Puzzle {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self(grid.0)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads 81 cells. White space is ignored, so the rows may stand on their own lines.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut digits = [0; 81];
        let mut cells = 0;
        for character in text.chars().filter(|c| !c.is_whitespace()) {
            let digit = match character {
                '.' => 0,
                '0'..='9' => character as u8 - b'0',
                _ => return Err(Error::InvalidCharacter(character)),
            };
            if let Some(cell) = digits.get_mut(cells) {
                *cell = digit;
            }
            cells += 1;
        }
        match cells {
            81 => Ok(Self(digits)),
            _ => Err(Error::WrongLength(cells)),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii(b'.')).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}

#[cfg(test)]
mod tests {
    use alloc::{format, string::ToString};

    use super::*;

    #[test]
    fn text_round_trips_and_bad_text_names_its_fault() {
        let text = format!("1.3{}", ".".repeat(78));
        let puzzle: Puzzle = text.replace('.', "0 ").parse().unwrap();
        assert_eq!((puzzle.to_string(), puzzle.clue_count()), (text.clone(), 2));
        assert_eq!(text[1..].parse::<Puzzle>(), Err(Error::WrongLength(80)));
        assert_eq!(
            text.repeat(2).parse::<Puzzle>(),
            Err(Error::WrongLength(162))
        );
        assert_eq!("1é".parse::<Puzzle>(), Err(Error::InvalidCharacter('é')));
        assert_eq!(Puzzle::new([10; 81]), Err(Error::InvalidDigit(10)));
    }

    #[test]
    fn equal_digits_clash_exactly_where_cells_see_each_other() {
        for first in Cell::all() {
            let mut clashes = 0;
            for second in Cell::all() {
                let mut puzzle = Puzzle::EMPTY;
                puzzle.set(first, Digit::new(9).ok());
                puzzle.set(second, Digit::new(9).ok());
                let expected = first
                    .sees(second)
                    .then_some((first.min(second), first.max(second)));
                assert_eq!(puzzle.clash().map(|c| (c.first, c.second)), expected);
                clashes += usize::from(expected.is_some());
            }
            assert_eq!(clashes, 20);
        }
    }
}
