//! A board's candidates, and the steps that place a digit, in the words of core's.

use alloc::{format, string::String, vec::Vec};

use sudoku_core::rating::Technique::{
    HiddenSingleInBox, HiddenSingleInLine, LastCell, NakedSingle,
};

use super::board::RuledBoard;
use super::layout::{Digits, Layout, each};
use super::parts::{Candidate, Cell, Claim, Digit, Step, Technique};
use crate::Board;

/// Something that needs one of its candidates.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Cell(usize),
    /// A house, by its place in the layout's list, and a digit.
    Place(usize, u8),
}

pub(super) struct Position<'a> {
    pub(super) board: &'a RuledBoard,
    pub(super) layout: &'a Layout,
    /// For each cell. A filled one has none. Only repeats are gone, so that a step tells all else
    /// that it takes from the marks.
    pub(super) open: Vec<Digits>,
}

impl<'a> Position<'a> {
    pub(super) fn new(board: &'a RuledBoard, ruled_out: &[Candidate]) -> Self {
        let (layout, cells) = (&*board.layout, 0..board.size().cells());
        let mut open = Vec::from_iter(cells.map(|cell| layout.unseen(&board.digits, cell)));
        for Candidate { cell, digit } in ruled_out {
            if let Some(cell) = cell.index(board.size()) {
                open[cell] &= !(1 << digit.0);
            }
        }
        Self {
            board,
            layout,
            open,
        }
    }

    /// All that a candidate could serve.
    pub(super) fn needs(&self, (cell, digit): (usize, u8)) -> impl Iterator<Item = Need> {
        let houses = self.layout.houses_of[cell].iter();
        let places = houses.map(move |&house| Need::Place(house, digit));
        [Need::Cell(cell)].into_iter().chain(places)
    }

    /// The candidates in `open` that could serve a need.
    pub(super) fn left(&self, open: &[Digits], need: Need) -> impl Iterator<Item = (usize, u8)> {
        let (cell, digits, cells, digit) = match need {
            Need::Cell(cell) => (cell, open[cell], &[][..], 0),
            Need::Place(house, digit) => (0, 0, &self.layout.houses[house].cells[..], digit),
        };
        let places = cells.iter().filter(move |&&it| open[it] >> digit & 1 == 1);
        (each(digits).map(move |digit| (cell, digit))).chain(places.map(move |&cell| (cell, digit)))
    }

    pub(super) fn why_single(&self, (cell, digit): (usize, u8), need: Need) -> String {
        let (cell, digit) = (self.cell(cell), Digit(digit));
        match need {
            Need::Cell(_) => format!("{digit} is the only candidate left in {cell}"),
            Need::Place(house, _) => {
                let house = &self.layout.houses[house];
                format!("{cell} is the only place for {digit} in {house}")
            }
        }
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::of(self.board.size(), index)
    }

    pub(super) fn claim(&self, cell: usize, digit: u8, holds: bool) -> Claim {
        let (cell, digit) = (self.cell(cell), Digit(digit));
        let candidate = Candidate { cell, digit };
        Claim { candidate, holds }
    }

    /// The easiest single.
    pub(super) fn single(&self) -> Option<Step> {
        (self.last_cell())
            .or_else(|| self.hidden_single())
            .or_else(|| self.naked_single())
    }

    /// The solution's digit for the first cell with the fewest candidates.
    pub(super) fn looked_up(&self, solution: &Board) -> Option<Step> {
        let blanks = (0..self.open.len()).filter(|&cell| self.open[cell] != 0);
        let cell = blanks.min_by_key(|&cell| self.open[cell].count_ones())?;
        let reason = "no single or trial goes further, and a search finds this digit";
        let placed = (cell, solution.cells[cell]);
        Some(self.place(placed, Technique::Search, &[cell], reason.into()))
    }

    fn last_cell(&self) -> Option<Step> {
        self.layout.houses.iter().find_map(|house| {
            let cells = &house.cells;
            let cell = only(cells.iter().copied().filter(|&it| self.open[it] != 0))?;
            let digit = only(each(self.open[cell]))?;
            let (name, symbol) = (self.cell(cell), Digit(digit));
            let reason =
                format!("{name} is the last blank cell of {house}, which lacks only {symbol}");
            Some(self.place((cell, digit), LastCell.into(), cells, reason))
        })
    }

    fn hidden_single(&self) -> Option<Step> {
        let mut houses = self.layout.houses.iter().enumerate();
        houses.find_map(|(place, house)| {
            let cells = &house.cells;
            let (once, twice) = cells.iter().fold((0, 0), |(once, twice), &cell| {
                (once | self.open[cell], twice | once & self.open[cell])
            });
            let digit = each(once & !twice).next()?;
            let cell = *cells.iter().find(|&&it| self.open[it] >> digit & 1 == 1)?;
            let reason = self.why_single((cell, digit), Need::Place(place, digit));
            let technique = match house.is_box {
                true => HiddenSingleInBox,
                false => HiddenSingleInLine,
            };
            Some(self.place((cell, digit), technique.into(), cells, reason))
        })
    }

    fn naked_single(&self) -> Option<Step> {
        (0..self.open.len()).find_map(|cell| {
            let digit = only(each(self.open[cell]))?;
            let reason = self.why_single((cell, digit), Need::Cell(cell));
            Some(self.place((cell, digit), NakedSingle.into(), &[cell], reason))
        })
    }

    fn place(
        &self,
        (cell, digit): (usize, u8),
        technique: Technique,
        pattern: &[usize],
        reason: String,
    ) -> Step {
        let cells = pattern.iter().map(|&it| self.cell(it)).collect();
        let claim = self.claim(cell, digit, true);
        Step::new(claim, (technique, None), cells, reason, Vec::new())
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
