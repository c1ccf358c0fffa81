//! What a board's rules ask of its cells. No other file of the game knows a row or a box.

use alloc::format;
use core::fmt;

use sudoku_core::Puzzle;

use super::parts::{Cell, Clash, Digit};
use crate::{Board, Feature, Rules, Size};

/// A set of digits, in which bit `d` stands for `d`.
pub(super) type Digits = u32;

pub(super) fn each(digits: Digits) -> impl Iterator<Item = u8> + Clone {
    let rests = core::iter::successors(Some(digits), |rest| Some(rest & rest.wrapping_sub(1)));
    (rests.take_while(|&rest| rest != 0)).map(|rest| rest.trailing_zeros() as u8)
}

/// Cells that hold every digit once. It prints as `row 3`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct House {
    size: Size,
    /// As [`Size::houses_of`] numbers them.
    number: usize,
}

impl House {
    pub(super) fn cells(self) -> impl Iterator<Item = usize> + Clone {
        let (side, height) = (self.size.side(), self.size.box_rows());
        let (nth, width) = (self.number % side, self.size.box_columns());
        let (first, width) = match self.number / side {
            0 => (nth * side, side),
            1 => (nth, 1),
            _ => (nth / height * height * side + nth % height * width, width),
        };
        (0..side).map(move |spot| first + spot / width * side + spot % width)
    }

    pub(super) fn is_line(self) -> bool {
        self.number < 2 * self.size.side()
    }

    fn kind(self) -> &'static str {
        ["row", "column", "box"][self.number / self.size.side()]
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.number % self.size.side() + 1)
    }
}

impl Board {
    /// The same board in core's type, if Sudoku Explainer's steps hold for it.
    pub(super) fn rated(&self) -> Option<Puzzle> {
        let is_rated = Rules::new(self.size()).offers(Feature::Ratings);
        self.to_puzzle().filter(|_| is_rated)
    }

    pub(super) fn houses(&self) -> impl Iterator<Item = House> + Clone + use<> {
        let size = self.size();
        (0..3 * size.side()).map(move |number| House { size, number })
    }

    fn houses_of(&self, cell: usize) -> [House; 3] {
        let size = self.size();
        size.houses_of(cell).map(|number| House { size, number })
    }

    /// The digits that would clash with nothing in a cell, if it is blank.
    pub(super) fn allowed_in(&self, cell: usize) -> Digits {
        if self.cells[cell] != 0 {
            return 0;
        }
        let seen = self.houses_of(cell).into_iter().flat_map(House::cells);
        let all = (2 << self.size().side()) - 2;
        seen.fold(all, |free, other| free & !(1 << self.cells[other]))
    }

    /// The clashes of a cell with later ones.
    pub(super) fn clashes_from(&self, cell: usize) -> impl Iterator<Item = Clash> + Clone {
        let (digit, houses) = (self.cells[cell], self.houses_of(cell));
        let later = cell + 1..self.size().cells();
        let equal = later.filter(move |&other| digit != 0 && self.cells[other] == digit);
        equal.filter_map(move |other| {
            let shared = (self.houses_of(other).into_iter()).find(|it| houses.contains(it))?;
            let [first, second] = [cell, other].map(|it| Cell::of(self.size(), it));
            let (digit, kind) = (Digit(digit), shared.kind());
            Some(Clash {
                cells: [first, second].into(),
                text: format!("{first} and {second} both hold {digit} in one {kind}"),
            })
        })
    }
}
