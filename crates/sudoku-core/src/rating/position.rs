//! The state of a solution in progress.

use super::cells::{ALL_CELLS, Bits, Cells, House, Houses, Nine, peers, seats};
use super::marks::Marks;
use crate::{Error, Puzzle};

/// The blank cells and their candidates.
///
/// Singles need only the bitboards. The other techniques read the same candidates by cell and by
/// house, from tables that [`Position::refresh`] brings up to date.
#[derive(Clone)]
pub struct Position {
    pub blanks: Cells,
    pub marks: Marks,
    /// The candidates that the tables show.
    tabled: Marks,
    /// The spots of each digit in each house, and then the digits of each cell.
    tables: [[Nine; 9]; 27 + 9],
}

/// The houses and digits that have lost a candidate since some moment.
#[derive(Clone, Copy)]
pub struct Changes {
    pub houses: Houses,
    pub digits: Nine,
}

impl Changes {
    fn of(changed: &Marks) -> Self {
        let cells = changed.cells();
        let house = |index| Houses::from(House::new(index).cells() & cells != 0) << index;
        let digit = |index| Nine::from(changed[index] != 0) << index;
        Self {
            houses: (0..27).map(house).sum(),
            digits: (0..9).map(digit).sum(),
        }
    }
}

impl Position {
    #[inline]
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        let (mut clues, mut seen) = ([0; 10], [0; 10]);
        for (cell, &digit) in puzzle.digits().iter().enumerate() {
            clues[usize::from(digit)] |= 1 << cell;
            seen[usize::from(digit)] |= peers(cell);
        }
        if (1..10).any(|digit| clues[digit] & seen[digit] != 0) {
            return Err(puzzle.clash().map_or(Error::NoSolution, Error::Clash));
        }
        let blanks = clues[0] & ALL_CELLS;
        let marks = Marks(core::array::from_fn(|digit| blanks & !seen[digit + 1]));
        Ok(Self::with(blanks, marks))
    }

    #[inline]
    pub fn with(blanks: Cells, marks: Marks) -> Self {
        Self {
            blanks,
            marks,
            tabled: Marks::NONE,
            tables: [[0; 9]; 27 + 9],
        }
    }

    /// Places digits, except any that an earlier one rules out, as happens without a solution.
    #[inline]
    pub fn place(&mut self, placed: &Marks) {
        for digit in 0..9 {
            let mut places = self.marks[digit] & self.blanks;
            while places & placed[digit] != 0 {
                let cell = (places & placed[digit]).lowest();
                places &= !(peers(cell) | 1 << cell);
                self.blanks &= !(1 << cell);
            }
            self.marks[digit] = places;
        }
        self.marks = self.marks & Marks([self.blanks; 9]);
    }

    /// Updates the tables, and visits the cell and digit of each mark that has come or gone.
    #[inline]
    pub fn refresh(&mut self, mut visit: impl FnMut(usize, usize)) {
        for digit in 0..9 {
            for cell in (self.tabled[digit] ^ self.marks[digit]).ones() {
                self.toggle(cell, digit);
                visit(cell, digit);
            }
        }
        self.tabled = self.marks;
    }

    /// Removes a candidate from a position whose tables are up to date, and keeps them so.
    #[inline]
    pub fn remove(&mut self, cell: usize, digit: usize) {
        self.marks[digit] &= !(1 << cell);
        self.tabled[digit] = self.marks[digit];
        self.toggle(cell, digit);
    }

    pub fn changes_since(&self, earlier: &Self) -> Changes {
        Changes::of(&earlier.marks.without(self.marks))
    }

    #[inline]
    fn toggle(&mut self, cell: usize, digit: usize) {
        self.tables[27..].as_flattened_mut()[cell] ^= 1 << digit;
        for (house, spot) in seats(cell) {
            self.tables[house.index()][digit] ^= spot;
        }
    }

    /// The spots of digit `index % 9` in house `index / 9`, or the digits of cell `index - 243`.
    #[inline]
    pub fn group(&self, index: usize) -> Nine {
        self.tables.as_flattened()[index]
    }

    /// The candidates of a cell.
    #[inline]
    pub fn digits(&self, cell: usize) -> Nine {
        self.tables[27..].as_flattened()[cell]
    }

    /// Those of `digits` that all of `cells` have.
    #[inline]
    pub fn shared(&self, digits: Nine, cells: Cells) -> Nine {
        let all = cells.ones().map(|cell| self.digits(cell));
        all.fold(digits, |shared, own| shared & own)
    }

    /// The candidates of each spot of a house.
    #[inline]
    pub fn digits_in(&self, house: House) -> [Nine; 9] {
        core::array::from_fn(|spot| self.digits(house.cell(spot)))
    }

    /// The spots of each digit in a house.
    #[inline]
    pub fn spots_in(&self, house: House) -> &[Nine; 9] {
        &self.tables[house.index()]
    }

    #[inline]
    pub fn blanks_in(&self, house: House) -> usize {
        self.spots_in(house)
            .iter()
            .fold(0, |all, spots| all | spots)
            .size()
    }

    /// The cells with exactly `count` candidates, from 1 to 3.
    #[inline]
    pub fn cells_with(&self, count: usize) -> Cells {
        let mut more_than = [0; 4];
        for cells in self.marks.0 {
            for known in (1..=count).rev() {
                more_than[known] |= more_than[known - 1] & cells;
            }
            more_than[0] |= cells;
        }
        more_than[count - 1] & !more_than[count]
    }
}
