use alloc::vec::Vec;

use super::hint::Hint;
use crate::rating::{self, Candidate, Claim};
use crate::{Cell, Clash, Digit, Error, Grid, Puzzle};

/// A puzzle with a player's entries and pencil marks, which may be wrong.
///
/// It is about a kilobyte, so a list of clones is all that undoing needs.
///
/// # Saving
///
/// With the `serde` feature, a game is saved as these fields. Every later release loads them.
///
/// | Field | Value |
/// |---|---|
/// | `version` | 1. |
/// | `givens`, `entries` | Each 81 characters in reading order, with `.` for a blank. |
/// | `possible`, `ruled_out` | The pencil marks of each kind, as a list of `{"cell":"r4c7","digit":5}`. |
///
/// The solution is not saved. Loading refuses another version, givens that [`Game::new`] refuses,
/// an entry or mark on a given, and a digit that is marked twice in a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    givens: Puzzle,
    board: Puzzle,
    solution: Grid,
    marks: [[Option<Mark>; 9]; 81],
}

/// What a player has pencilled about one digit in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// The digit may go there. This is only a note, so it is never a mistake, and it says nothing
    /// about the cell's other digits.
    Possible,
    /// The digit is crossed out, and is no candidate there. Hints build on this.
    RuledOut,
}

impl Game {
    /// A game with no entries or marks.
    ///
    /// # Errors
    ///
    /// [`Error::Clash`], [`Error::NoSolution`] or [`Error::SeveralSolutions`], unless the givens
    /// have exactly one solution.
    pub fn new(givens: Puzzle) -> Result<Self, Error> {
        Ok(Self {
            givens,
            board: givens,
            solution: givens.only_solution()?,
            marks: [[None; 9]; 81],
        })
    }

    /// The puzzle that the game began with.
    pub fn givens(&self) -> &Puzzle {
        &self.givens
    }

    /// The givens and the entries together.
    pub fn board(&self) -> &Puzzle {
        &self.board
    }

    /// The only solution of the givens.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// Writes an entry, right or wrong, or erases one. No pencil mark changes, so erasing an entry
    /// leaves the game as it was before.
    ///
    /// # Errors
    ///
    /// [`Error::Given`] if the cell holds a given.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Error> {
        self.check_open(cell)?;
        self.board.set(cell, digit);
        Ok(())
    }

    /// The pencil mark for a digit in a cell, if there is one.
    pub fn mark(&self, cell: Cell, digit: Digit) -> Option<Mark> {
        self.marks[cell.index()][usize::from(digit.get() - 1)]
    }

    /// Writes a pencil mark, or erases one.
    ///
    /// # Errors
    ///
    /// [`Error::Given`] if the cell holds a given.
    pub fn set_mark(&mut self, cell: Cell, digit: Digit, mark: Option<Mark>) -> Result<(), Error> {
        self.check_open(cell)?;
        self.marks[cell.index()][usize::from(digit.get() - 1)] = mark;
        Ok(())
    }

    /// The digits, lowest first, that are neither ruled out of a cell nor in its row, column or
    /// box. A cell that is filled has none.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = Digit> + Clone {
        let seen = Cell::all().filter(|&other| other.sees(cell));
        let taken = seen.fold(0u16, |taken, other| {
            taken | 1 << self.board.0[other.index()]
        });
        Digit::all().filter(move |&digit| {
            self.board.get(cell).is_none()
                && taken >> digit.get() & 1 == 0
                && self.mark(cell, digit) != Some(Mark::RuledOut)
        })
    }

    /// Every pair of cells that holds one digit in one row, column or box, in reading order.
    /// Unlike [`mistakes`](Self::mistakes), these give away nothing that the board doesn't show.
    pub fn clashes(&self) -> impl Iterator<Item = Clash> + Clone {
        Cell::all().flat_map(move |first| {
            let later = Cell::all().filter(move |&second| first < second && first.sees(second));
            later.filter_map(move |second| {
                let digit = self.board.get(first)?;
                (self.board.get(second) == Some(digit)).then_some(Clash {
                    first,
                    second,
                    digit,
                })
            })
        })
    }

    /// What the player claims and the solution denies: each wrong entry in reading order, and then
    /// each digit that is wrongly ruled out of a blank cell. The claim of an entry
    /// [`holds`](Claim::holds), and that of a mark doesn't.
    pub fn mistakes(&self) -> impl Iterator<Item = Claim> + Clone {
        let entries = Cell::all().filter_map(|cell| {
            let digit = self.board.get(cell)?;
            Some((Candidate { cell, digit }, true))
        });
        let marks = self.ruled_out().map(|candidate| (candidate, false));
        entries.chain(marks).filter_map(|(candidate, holds)| {
            let is_true = self.solution.get(candidate.cell) == candidate.digit;
            (holds != is_true).then_some(Claim { candidate, holds })
        })
    }

    /// Whether every cell holds the solution's digit.
    pub fn is_solved(&self) -> bool {
        self.board == self.solution.into()
    }

    /// The first mistake if there is one, and otherwise a next step; `None` once the game is solved.
    ///
    /// The step is never harder than the [rating](Puzzle::rate) of the givens, whatever the player
    /// has entered or ruled out. It is the easiest on the board, unless that one is harder, as when
    /// an entry has filled a corner of a unique rectangle. Then it is the first of the givens'
    /// [`steps`](Puzzle::steps) that is still to be made, whose pattern may include entries.
    ///
    /// A step may only rule out candidates. It comes again until they are [ruled
    /// out](Mark::RuledOut), which [`apply`](Self::apply) does. Which of several steps is chosen
    /// may change between releases.
    pub fn hint(&self) -> Option<Hint> {
        if let Some(mistake) = self.mistakes().next() {
            return Some(Hint::Mistake(mistake));
        }
        let ruled_out = Vec::from_iter(self.ruled_out());
        let is_open = |it: &Candidate| self.candidates(it.cell).any(|digit| digit == it.digit);
        rating::next_step(&self.givens, &self.board, &ruled_out, is_open).map(Hint::Step)
    }

    /// Makes a hint's move. That erases a wrong entry, marks a digit that was wrongly ruled out as
    /// possible, enters a digit, or rules out candidates. A mistake that has been mended since
    /// is left alone.
    ///
    /// # Errors
    ///
    /// [`Error::Given`] for a hint from another game that would change a given. Nothing is changed.
    pub fn apply(&mut self, hint: &Hint) -> Result<(), Error> {
        let (entry, removals) = match hint {
            &Hint::Mistake(claim @ Claim { candidate, holds }) => {
                return match holds {
                    _ if !self.mistakes().any(|it| it == claim) => self.check_open(candidate.cell),
                    true => self.set(candidate.cell, None),
                    false => self.set_mark(candidate.cell, candidate.digit, Some(Mark::Possible)),
                };
            }
            Hint::Step(step) => (step.placement(), step.removals()),
        };
        removals
            .iter()
            .try_for_each(|it| self.check_open(it.cell))?;
        for &Candidate { cell, digit } in removals {
            self.set_mark(cell, digit, Some(Mark::RuledOut))?;
        }
        entry.map_or(Ok(()), |it| self.set(it.cell, Some(it.digit)))
    }

    /// The marks of one kind, in reading order.
    pub(super) fn marked(&self, mark: Mark) -> impl Iterator<Item = Candidate> + Clone {
        let in_cell = |cell| Digit::all().map(move |digit| Candidate { cell, digit });
        let all = Cell::all().flat_map(in_cell);
        all.filter(move |it| self.mark(it.cell, it.digit) == Some(mark))
    }

    /// An entry hides its cell's marks, so these are in blank cells.
    fn ruled_out(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.marked(Mark::RuledOut)
            .filter(|it| self.board.get(it.cell).is_none())
    }

    fn check_open(&self, cell: Cell) -> Result<(), Error> {
        match self.givens.get(cell) {
            Some(_) => Err(Error::Given(cell)),
            None => Ok(()),
        }
    }
}
