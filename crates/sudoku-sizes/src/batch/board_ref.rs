use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use sudoku_core::{Grid, Puzzle};

use crate::{Board, Error, Feature, Rules, SplitBy};

/// One board of a [batch](crate::Boards), with its rules.
#[derive(Clone, Copy, Debug)]
pub struct BoardRef<'a> {
    pub(super) rules: &'a Rules,
    pub(super) held: Held<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Held<'a> {
    Grid(&'a Grid),
    Puzzle(&'a Puzzle),
    Flat(&'a [u8]),
}

impl<'a> BoardRef<'a> {
    /// The rules by which it, and any answer to it, is judged.
    pub fn rules(self) -> &'a Rules {
        self.rules
    }

    /// The cells, row by row, with 0 for a blank.
    #[inline]
    pub fn cells(self) -> &'a [u8] {
        match self.held {
            Held::Grid(grid) => grid.digits(),
            Held::Puzzle(puzzle) => puzzle.digits(),
            Held::Flat(cells) => cells,
        }
    }

    /// The number of cells that hold a digit.
    #[inline]
    pub fn clue_count(self) -> usize {
        let clues = self.cells().iter().map(|&cell| u16::from(cell != 0));
        clues.sum::<u16>().into()
    }

    /// A copy that stands alone, to transform or to put in [form](Board::canonical).
    pub fn to_board(self) -> Board {
        Board::trusted(self.rules.size(), self.cells())
    }

    /// The same board in core's type, for its ratings, steps and hints.
    ///
    /// # Errors
    ///
    /// If its rules don't offer [`Feature::Ratings`].
    #[inline]
    pub fn for_rating(self) -> Result<Puzzle, Error> {
        let refusal = || self.rules.require(Feature::Ratings);
        self.nine().ok_or_else(|| refusal().expect_err("not 9×9"))
    }

    /// The same board in core's type, if it is a grid and its rules offer [`Feature::Ranks`].
    #[inline]
    pub fn for_ranking(self) -> Option<Grid> {
        match self.held {
            Held::Grid(grid) => Some(*grid),
            _ => self.nine()?.try_into().ok(),
        }
    }

    #[inline]
    pub(super) fn nine(self) -> Option<Puzzle> {
        match self.held {
            Held::Grid(&grid) => Some(grid.into()),
            Held::Puzzle(puzzle) => Some(*puzzle),
            Held::Flat(_) => None,
        }
    }

    /// Whether it is full and breaks no rule.
    #[inline]
    pub fn is_grid(self) -> bool {
        match self.held {
            Held::Flat(cells) => !cells.contains(&0) && !self.rules.are_broken_by(cells),
            _ => self.for_ranking().is_some(),
        }
    }

    /// The first two clues that clash, in words.
    pub fn clash(self) -> Option<String> {
        if let Some(puzzle) = self.nine() {
            return puzzle.clash().map(|clash| clash.to_string());
        }
        let (size, cells) = (self.rules.size(), self.cells());
        let clues = |end| (0..end).filter(|&cell| cells[cell] != 0);
        let pairs = clues(cells.len()).flat_map(|b| clues(b).map(move |a| (a, b)));
        let mut equals = pairs.filter(|&(a, b)| cells[a] == cells[b]);
        equals.find_map(|(a, b)| {
            let houses = [a, b].map(|cell| size.houses_of(cell));
            let kind = (0..3).find(|&kind| houses[0][kind] == houses[1][kind])?;
            let house = ["row", "column", "box"][kind];
            let digit = char::from(Board::symbol(cells[a], b'.'));
            let [a, b] = [a, b].map(|cell| size.name_of(cell));
            Some(format!("{a} and {b} both hold {digit} in one {house}"))
        })
    }

    /// Why it is no grid, in words.
    pub fn why_no_grid(self) -> Option<String> {
        if let Some(puzzle) = self.nine() {
            return Grid::try_from(puzzle).err().map(|error| error.to_string());
        }
        let blank = self.cells().iter().position(|&cell| cell == 0);
        let blank = blank.map(|cell| self.rules.size().name_of(cell));
        (blank.map(|cell| format!("not a complete grid: {cell} is blank"))).or_else(|| self.clash())
    }

    /// The smallest solution, unless there is none or a search gives up.
    pub fn first_solution(self) -> Option<Board> {
        match self.nine() {
            Some(puzzle) => puzzle.first_solution().map(Board::from),
            None => self.to_board().first_solution(),
        }
    }

    /// The [key](SplitBy::key) of the row that has this solution, and perhaps a puzzle. It is `None`
    /// if that takes a grid and this is none.
    #[inline]
    pub fn key(self, rule: SplitBy, puzzle: Option<Self>) -> Option<u64> {
        match self.held {
            Held::Flat(_) => rule.key(puzzle.map(Self::to_board).as_ref(), Some(&self.to_board())),
            _ => Some(self.for_ranking()?.class_hash()),
        }
    }

    /// As [`Board::guesses`]. It is `None` without a single solution, or at the limit of work.
    pub fn guesses(self) -> Option<u64> {
        match self.nine() {
            Some(puzzle) => puzzle.guesses(),
            None => self.to_board().guesses().ok(),
        }
    }

    /// As [`Board::depth`]. It is `None` without a single solution, or at the limit of work.
    pub fn depth(self) -> Option<u8> {
        match self.nine() {
            Some(puzzle) => puzzle.depth().ok(),
            None => self.to_board().depth().ok(),
        }
    }
}

impl PartialEq for BoardRef<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.rules, self.cells()) == (other.rules, other.cells())
    }
}

impl Eq for BoardRef<'_> {}

impl fmt::Display for BoardRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_board().fmt(f)
    }
}
