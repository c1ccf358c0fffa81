//! A board's candidates, and the steps that place a digit, in the words of core's.

use alloc::{format, string::String, vec, vec::Vec};

use sudoku_core::rating::Technique::{
    HiddenSingleInBox, HiddenSingleInLine, LastCell, NakedSingle,
};

use super::houses::{Digits, House, each};
use super::parts::{Candidate, Cell, Claim, Digit, Step, Technique};
use crate::Board;

pub(super) struct Position<'a> {
    board: &'a Board,
    /// For each cell. A filled one has none.
    pub(super) open: Vec<Digits>,
    /// Each with its cells. The lines come last, since singles are harder to see there.
    pub(super) houses: Vec<(House, Vec<usize>)>,
    /// For each cell, the places of its houses in that list.
    pub(super) houses_of: Vec<Vec<usize>>,
}

impl<'a> Position<'a> {
    pub(super) fn new(board: &'a Board, ruled_out: &[Candidate]) -> Self {
        let mut open = Vec::from_iter((0..board.cells().len()).map(|it| board.allowed_in(it)));
        for Candidate { cell, digit } in ruled_out {
            if let Some(cell) = cell.index(board.size()) {
                open[cell] &= !(1 << digit.0);
            }
        }
        let mut houses = Vec::from_iter(board.houses().map(|it| (it, Vec::from_iter(it.cells()))));
        houses.sort_by_key(|(house, _)| house.is_line());
        let mut houses_of = vec![Vec::new(); open.len()];
        for (place, (_, cells)) in houses.iter().enumerate() {
            cells.iter().for_each(|&cell| houses_of[cell].push(place));
        }
        Self {
            board,
            open,
            houses,
            houses_of,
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
        self.houses.iter().find_map(|(house, cells)| {
            let cell = only(cells.iter().copied().filter(|&it| self.open[it] != 0))?;
            let digit = only(each(self.open[cell]))?;
            let (name, symbol) = (self.cell(cell), Digit(digit));
            let reason =
                format!("{name} is the last blank cell of {house}, which lacks only {symbol}");
            Some(self.place((cell, digit), LastCell.into(), cells, reason))
        })
    }

    fn hidden_single(&self) -> Option<Step> {
        self.houses.iter().find_map(|(house, cells)| {
            let (once, twice) = cells.iter().fold((0, 0), |(once, twice), &cell| {
                (once | self.open[cell], twice | once & self.open[cell])
            });
            let digit = each(once & !twice).next()?;
            let cell = *cells.iter().find(|&&it| self.open[it] >> digit & 1 == 1)?;
            let (name, symbol) = (self.cell(cell), Digit(digit));
            let reason = format!("{name} is the only place for {symbol} in {house}");
            let technique = match house.is_line() {
                true => HiddenSingleInLine,
                false => HiddenSingleInBox,
            };
            Some(self.place((cell, digit), technique.into(), cells, reason))
        })
    }

    fn naked_single(&self) -> Option<Step> {
        (0..self.open.len()).find_map(|cell| {
            let digit = only(each(self.open[cell]))?;
            let (name, symbol) = (self.cell(cell), Digit(digit));
            let reason = format!("{symbol} is the only candidate left in {name}");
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
