use core::fmt::{Debug, Display};

use crate::rating::{self, Candidate, Step, Terms};
use crate::{Cell, Clash, Digit, Error, Grid, Puzzle};

/// A board that knows its rules, which is all that a [`Game`](super::Game) asks of them.
///
/// [`Puzzle`] and the `Board` of sudoku-sizes have it. Later releases may add to it, so it is for
/// using and not for implementing.
pub trait Playable: Terms {
    /// A solved board.
    type Solution: Clone + Debug + Eq + Into<Self>;
    /// Digits that break a rule together, displayed as a sentence.
    type Clash: Display;

    /// Every cell, in reading order.
    fn all_cells(&self) -> impl Iterator<Item = Self::Cell> + Clone;

    /// Every digit, lowest first. There are at most 16.
    fn all_digits(&self) -> impl Iterator<Item = Self::Digit> + Clone;

    /// A cell's place in reading order, if the board has that cell.
    fn index_of(&self, cell: Self::Cell) -> Option<usize>;

    /// The digit in a cell, if it has one.
    fn digit_in(&self, cell: Self::Cell) -> Option<Self::Digit>;

    /// The cells that hold a digit, in reading order.
    fn filled(&self) -> impl Iterator<Item = Candidate<Self::Cell, Self::Digit>> + Clone {
        self.all_cells().filter_map(|cell| {
            let digit = self.digit_in(cell)?;
            Some(Candidate { cell, digit })
        })
    }

    /// Writes a digit, whatever the rules say, or blanks the cell.
    ///
    /// # Errors
    ///
    /// If the board has no such cell or digit.
    fn write(&mut self, cell: Self::Cell, digit: Option<Self::Digit>) -> Result<(), Error>;

    /// The digits, lowest first, that would clash with nothing in a blank cell. Others have none.
    fn allowed(&self, cell: Self::Cell) -> impl Iterator<Item = Self::Digit> + Clone;

    /// All that breaks a rule, in reading order.
    fn clashes(&self) -> impl Iterator<Item = Self::Clash> + Clone;

    /// The one way to fill the blanks that keeps every rule.
    ///
    /// # Errors
    ///
    /// If there is none or more than one, or the search gives up.
    fn only_solution(&self) -> Result<Self::Solution, Error>;

    /// A step from this board, which has grown from `givens` and, like `ruled_out`, agrees with
    /// `solution`. Only a full board has none.
    fn next_step(
        &self,
        givens: &Self,
        solution: &Self,
        ruled_out: &[Candidate<Self::Cell, Self::Digit>],
    ) -> Option<Step<Self>>;

    /// The refusal to change the given in this cell.
    fn given(cell: Self::Cell) -> Error;
}

impl Playable for Puzzle {
    type Solution = Grid;
    type Clash = Clash;

    fn all_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        Cell::all()
    }

    fn all_digits(&self) -> impl Iterator<Item = Digit> + Clone {
        Digit::all()
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        Some(cell.index())
    }

    fn digit_in(&self, cell: Cell) -> Option<Digit> {
        self.get(cell)
    }

    fn write(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Error> {
        self.set(cell, digit);
        Ok(())
    }

    fn allowed(&self, cell: Cell) -> impl Iterator<Item = Digit> + Clone {
        let seen = Cell::all().filter(|&other| other.sees(cell));
        let taken = seen.fold(0u16, |taken, other| taken | 1 << self.0[other.index()]);
        let is_blank = self.get(cell).is_none();
        Digit::all().filter(move |digit| is_blank && taken >> digit.get() & 1 == 0)
    }

    fn clashes(&self) -> impl Iterator<Item = Clash> + Clone {
        self.filled().flat_map(move |Candidate { cell, digit }| {
            let later = Cell::all().filter(move |&other| cell < other && cell.sees(other));
            let equal = later.filter(move |&other| self.get(other) == Some(digit));
            equal.map(move |second| Clash {
                first: cell,
                second,
                digit,
            })
        })
    }

    fn only_solution(&self) -> Result<Grid, Error> {
        Puzzle::only_solution(self)
    }

    fn next_step(&self, givens: &Self, _: &Self, ruled_out: &[Candidate]) -> Option<Step> {
        let is_allowed = |it: &Candidate| self.allowed(it.cell).any(|digit| digit == it.digit);
        let is_open = |it: &Candidate| is_allowed(it) && !ruled_out.contains(it);
        rating::next_step(givens, self, ruled_out, is_open)
    }

    fn given(cell: Cell) -> Error {
        Error::Given(cell)
    }
}
