//! All grids of 4×4 and 6×6, by number.
//!
//! A **form** is a grid whose first row ascends. A grid's number is its form's place among all forms
//! in ascending order, times the number of orders of the digits, plus the number of its first row.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use once_cell::race::OnceBox;

use crate::order::{self, Order};
use crate::random::{Generator, Purpose, Shuffle};
use crate::{Board, Size, templates};

/// Every key is below this, as core's class hashes are.
pub(crate) const KEYS: u64 = sudoku_core::Grid::CLASS_HASHES;

pub(crate) struct Catalogue {
    size: Size,
    /// Three bits a cell, the first cell highest.
    forms: Vec<u128>,
    orders: Vec<Order>,
    /// The order of the grids by key.
    by_key: Shuffle,
}

impl Catalogue {
    /// That of a small size. The first call for 6×6 takes some milliseconds.
    pub(crate) fn of(size: Size) -> &'static Self {
        static SMALL: [OnceBox<Catalogue>; Size::SMALL] = [const { OnceBox::new() }; Size::SMALL];
        SMALL[size.place()].get_or_init(|| Box::new(Self::new(size)))
    }

    fn new(size: Size) -> Self {
        let (side, mut forms) = (size.side(), Vec::new());
        let ones = |columns: &Order| {
            let cells = (0..side).map(|row| row * side + usize::from(columns[row]));
            cells.map(|cell| 1 << (3 * (size.cells() - 1 - cell))).sum()
        };
        let templates = Vec::from_iter(templates::all(size).iter().map(ones));
        let by_digit = Vec::from_iter(templates.chunks(templates.len() / side));
        let every_cell = ((1 << (3 * size.cells())) - 1) / 7;
        complete(&by_digit, 0, 0, every_cell, &mut forms);
        forms.sort_unstable();
        let orders = Vec::from_iter((0..order::count(side)).map(|nth| order::numbered(side, nth)));
        let grids = (forms.len() * orders.len()) as u64;
        let by_key = Shuffle::new(grids, Generator::new(Purpose::Keys, &[side as u64]));
        Self {
            size,
            forms,
            orders,
            by_key,
        }
    }

    pub(crate) fn forms(&self) -> u64 {
        self.forms.len() as u64
    }

    pub(crate) fn orders(&self) -> u64 {
        self.orders.len() as u64
    }

    pub(crate) fn grids(&self) -> u64 {
        self.forms() * self.orders()
    }

    pub(crate) fn grid(&self, number: u64) -> Board {
        let mut form = self.forms[(number / self.orders()) as usize];
        let order = &self.orders[(number % self.orders()) as usize];
        let mut grid = Board::empty(self.size);
        for cell in grid.cells[..self.size.cells()].iter_mut().rev() {
            *cell = order[form as usize & 7] + 1;
            form >>= 3;
        }
        grid
    }

    /// The board must be a grid.
    pub(crate) fn number(&self, grid: &Board) -> u64 {
        let form = self.forms.binary_search(&packed_form(grid));
        let order = order::number(&grid.cells[..self.size.side()]);
        form.expect("every grid has a form") as u64 * self.orders() + order
    }

    /// Keys are evenly spaced, so that a range of them holds exactly its share of the grids. The
    /// step is rounded up because the borders of splits are rounded down.
    pub(crate) fn key_step(&self) -> u64 {
        KEYS.div_ceil(self.grids())
    }

    pub(crate) fn key(&self, number: u64) -> u64 {
        self.by_key.get(number) * self.key_step()
    }

    /// The places, in the order of keys, of the grids that have these keys.
    pub(crate) fn places_of(&self, keys: &Range<u64>) -> Range<u64> {
        let grids_below = |key: u64| key.div_ceil(self.key_step()).min(self.grids());
        grids_below(keys.start)..grids_below(keys.end)
    }

    /// The number of the grid with the `nth` smallest key.
    pub(crate) fn by_key(&self, nth: u64) -> u64 {
        self.by_key.undo(nth)
    }
}

/// Lists the forms that give each digit from this one on one of its templates, within the `blanks`.
/// Those and the templates are packed as forms are, with a 1 in each of their cells.
fn complete(templates: &[&[u128]], digit: usize, form: u128, blanks: u128, forms: &mut Vec<u128>) {
    if digit + 1 == templates.len() {
        return forms.push(form + digit as u128 * blanks);
    }
    for &cells in templates[digit]
        .iter()
        .filter(|&cells| cells & !blanks == 0)
    {
        let form = form + digit as u128 * cells;
        complete(templates, digit + 1, form, blanks ^ cells, forms);
    }
}

fn packed_form(grid: &Board) -> u128 {
    let mut labels = [0; 8];
    for (label, &digit) in (0..).zip(&grid.cells[..grid.size().side()]) {
        labels[usize::from(digit)] = label;
    }
    let cells = grid.cells().iter();
    cells.fold(0, |form, &digit| form << 3 | labels[usize::from(digit)])
}
