//! The chain a cell at a time, for processors that can't shuffle bytes.

use super::{COLUMN, Move, ROW, Table};
use crate::size::MAX_SIDE;
use crate::{Board, Size};

/// A grid, and where its digits are. Digits count from 0.
#[derive(Default)]
pub(crate) struct Places {
    /// By row and column.
    pub(crate) digit: Table,
    /// By row and digit.
    pub(crate) column: Table,
    /// By column and digit.
    pub(crate) row: Table,
}

impl Places {
    pub(crate) fn of(grid: &Board) -> Self {
        let mut places = Self::default();
        for (row, cells) in grid.cells().chunks(grid.size().side()).enumerate() {
            for (column, &digit) in cells.iter().enumerate() {
                places.put(row, column, usize::from(digit - 1));
            }
        }
        places
    }

    #[inline(always)]
    fn put(&mut self, row: usize, column: usize, digit: usize) {
        let [row, column, digit] = [row, column, digit].map(|index| index % MAX_SIDE);
        self.digit[row][column] = digit as u8;
        self.column[row][digit] = column as u8;
        self.row[column][digit] = row as u8;
    }

    /// Exchanges the digits of two cells.
    #[inline(always)]
    fn exchange(&mut self, a: (usize, usize), b: (usize, usize)) {
        let (first, second) = (look(&self.digit, a.0, a.1), look(&self.digit, b.0, b.1));
        self.put(a.0, a.1, second);
        self.put(b.0, b.1, first);
    }

    /// Exchanges two rows in the column `start`, and in all others that this makes necessary.
    fn switch_rows(&mut self, a: usize, b: usize, start: usize) {
        let (mut column, last) = (start, look(&self.digit, a, start));
        loop {
            let arriving = look(&self.digit, b, column);
            let next = look(&self.column, a, arriving);
            self.exchange((a, column), (b, column));
            if arriving == last {
                return;
            }
            column = next;
        }
    }

    fn switch_columns(&mut self, a: usize, b: usize, start: usize) {
        let (mut row, last) = (start, look(&self.digit, start, a));
        loop {
            let arriving = look(&self.digit, row, b);
            let next = look(&self.row, a, arriving);
            self.exchange((row, a), (row, b));
            if arriving == last {
                return;
            }
            row = next;
        }
    }

    /// Exchanges two digits in the row `start`, and in all others that this makes necessary.
    fn switch_digits(&mut self, size: Size, blocks: &Blocks, a: usize, b: usize, start: usize) {
        let box_of =
            |row: usize, digit| blocks.band[row] + blocks.stack[look(&self.column, row, digit)];
        let mut row_of_b = [0; MAX_SIDE];
        (0..size.side()).for_each(|row| row_of_b[box_of(row, b)] = row);
        let (mut rows, mut done) = (1u32 << start, 0);
        while rows != done {
            let row = (rows ^ done).trailing_zeros() as usize;
            let by_column = look(&self.row, look(&self.column, row, a), b);
            rows |= 1 << by_column | 1 << row_of_b[box_of(row, a)];
            done |= 1 << row;
        }
        while rows != 0 {
            let row = rows.trailing_zeros() as usize;
            let [first, second] = [a, b].map(|digit| (row, look(&self.column, row, digit)));
            self.exchange(first, second);
            rows &= rows - 1;
        }
    }
}

/// The remainders only spare the bounds checks.
#[inline(always)]
pub(super) fn look(table: &Table, first: usize, second: usize) -> usize {
    table[first % MAX_SIDE][second % MAX_SIDE].into()
}

/// For each line, the first row of its band and the number of its stack, which add up to a box's.
struct Blocks {
    band: [usize; MAX_SIDE],
    stack: [usize; MAX_SIDE],
}

pub(super) fn walk(start: &Board, moves: impl Iterator<Item = Move>) -> Table {
    let (size, mut places) = (start.size(), Places::of(start));
    let blocks = Blocks {
        band: core::array::from_fn(|row| row / size.box_rows() * size.box_rows()),
        stack: core::array::from_fn(|column| column / size.box_columns()),
    };
    for Move { axis, a, b, start } in moves {
        match axis {
            ROW => places.switch_rows(a, b, start),
            COLUMN => places.switch_columns(a, b, start),
            _ => places.switch_digits(size, &blocks, a, b, start),
        }
    }
    places.digit
}
