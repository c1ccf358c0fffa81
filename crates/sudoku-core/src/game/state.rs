use alloc::{vec, vec::Vec};

use super::hint::Hint;
use super::playable::Playable;
use crate::rating::{Candidate, Claim};
use crate::{Error, Puzzle, error::refuse};

/// A puzzle with a player's entries and pencil marks, which may be wrong.
///
/// A clone is cheap, and a [`History`](super::History) is an undo list that is small enough to save.
///
/// # Saving
///
/// With the `serde` feature, a game is saved as these fields. Every later release loads them.
///
/// | Field | Value |
/// |---|---|
/// | `version` | 1. |
/// | `givens`, `entries` | Each 81 characters in reading order, with `.` for a blank; or a board of sudoku-sizes in its own form. |
/// | `possible`, `ruled_out` | The pencil marks of each kind, as a list of `{"cell":"r4c7","digit":5}`. |
///
/// The solution is not saved. Loading refuses another version, givens that [`Game::new`] refuses,
/// an entry or mark on a given, and a digit that is marked twice in a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<B: Playable = Puzzle> {
    givens: B,
    board: B,
    solution: B::Solution,
    /// For each cell and kind of [`Mark`], a bit for each digit.
    marks: Vec<[u16; 2]>,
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
        Self::of(givens)
    }
}

impl<B: Playable> Game<B> {
    /// As [`new`](Game::new), on any kind of board.
    ///
    /// # Errors
    ///
    /// Those of the board's [`only_solution`](Playable::only_solution).
    pub fn of(givens: B) -> Result<Self, Error> {
        Ok(Self {
            solution: givens.only_solution()?,
            marks: vec![[0; 2]; givens.all_cells().count()],
            board: givens.clone(),
            givens,
        })
    }

    /// The puzzle that the game began with.
    pub fn givens(&self) -> &B {
        &self.givens
    }

    /// The givens and the entries together.
    pub fn board(&self) -> &B {
        &self.board
    }

    /// The only solution of the givens.
    pub fn solution(&self) -> &B::Solution {
        &self.solution
    }

    /// Writes an entry, right or wrong, or erases one. No pencil mark changes, so erasing an entry
    /// leaves the game as it was before.
    ///
    /// # Errors
    ///
    /// [`Error::Given`] if the cell holds a given. Other boards refuse that too, and any cell or
    /// digit that they lack.
    pub fn set(&mut self, cell: B::Cell, digit: Option<B::Digit>) -> Result<(), Error> {
        self.open(cell)?;
        self.board.write(cell, digit)
    }

    /// The pencil mark for a digit in a cell, if there is one.
    pub fn mark(&self, cell: B::Cell, digit: B::Digit) -> Option<Mark> {
        let (marks, bit) = (self.marks[self.board.index_of(cell)?], self.bit(digit)?);
        let mut kinds = [Mark::Possible, Mark::RuledOut].into_iter();
        kinds.find(|&kind| marks[kind as usize] & bit != 0)
    }

    /// Writes a pencil mark, or erases one.
    ///
    /// # Errors
    ///
    /// [`Error::Given`] if the cell holds a given. Other boards refuse that too, and any cell or
    /// digit that they lack.
    pub fn set_mark(
        &mut self,
        cell: B::Cell,
        digit: B::Digit,
        mark: Option<Mark>,
    ) -> Result<(), Error> {
        let index = self.open(cell)?;
        let Some(bit) = self.bit(digit) else {
            refuse!("the board has no digit {digit}");
        };
        self.marks[index] = self.marks[index].map(|digits| digits & !bit);
        if let Some(mark) = mark {
            self.marks[index][mark as usize] |= bit;
        }
        Ok(())
    }

    /// Notes every [candidate](Self::candidates) as [possible](Mark::Possible), and erases the
    /// other notes of blank cells.
    pub fn fill_notes(&mut self) {
        self.renew_notes(|_, candidates| candidates);
    }

    /// Erases each note of a blank cell that is no [candidate](Self::candidates) there, as those
    /// that an entry has made stale. Erasing the entry doesn't bring them back, but undoing does.
    pub fn tidy_notes(&mut self) {
        self.renew_notes(|notes, candidates| notes & candidates);
    }

    /// The digits, lowest first, that are not ruled out of a cell and that the board
    /// [allows](Playable::allowed) there, as they are not in its row, column or box. A cell that is
    /// filled has none.
    pub fn candidates(&self, cell: B::Cell) -> impl Iterator<Item = B::Digit> + Clone {
        (self.board.allowed(cell))
            .filter(move |&digit| self.mark(cell, digit) != Some(Mark::RuledOut))
    }

    /// Every pair of cells that holds one digit in one row, column or box, in reading order.
    /// Unlike [`mistakes`](Self::mistakes), these give away nothing that the board doesn't show.
    pub fn clashes(&self) -> impl Iterator<Item = B::Clash> + Clone {
        self.board.clashes()
    }

    /// What the player claims and the solution denies: each wrong entry in reading order, and then
    /// each digit that is wrongly ruled out of a blank cell. The claim of an entry
    /// [`holds`](Claim::holds), and that of a mark doesn't.
    pub fn mistakes(&self) -> impl Iterator<Item = Claim<B::Cell, B::Digit>> + Clone {
        let (entries, solved) = (self.board.filled().map(|it| (it, true)), self.solved());
        let marks = self.ruled_out().map(|candidate| (candidate, false));
        entries.chain(marks).filter_map(move |(candidate, holds)| {
            let is_true = solved.digit_in(candidate.cell) == Some(candidate.digit);
            (holds != is_true).then_some(Claim { candidate, holds })
        })
    }

    /// Whether every cell holds the solution's digit.
    pub fn is_solved(&self) -> bool {
        self.board == self.solved()
    }

    /// The first mistake if there is one, and otherwise a next step; `None` once the game is solved.
    ///
    /// The step is never harder than the [rating](Puzzle::rate) of the givens, whatever the player
    /// has entered or ruled out. It is the easiest on the board, unless that one is harder, as when
    /// an entry has filled a corner of a unique rectangle. Then it is the first of the givens'
    /// [`steps`](Puzzle::steps) that is still to be made, whose pattern may include entries.
    /// Boards without ratings have [steps of their own](Playable::next_step).
    ///
    /// A step may only rule out candidates. It comes again until they are [ruled
    /// out](Mark::RuledOut), which [`apply`](Self::apply) does. Which of several steps is chosen
    /// may change between releases.
    pub fn hint(&self) -> Option<Hint<B>> {
        if let Some(mistake) = self.mistakes().next() {
            return Some(Hint::Mistake(mistake));
        }
        let ruled_out = Vec::from_iter(self.ruled_out());
        let step = self
            .board
            .next_step(&self.givens, &self.solved(), &ruled_out);
        step.map(Hint::Step)
    }

    /// Makes a hint's move. That erases a wrong entry, marks a digit that was wrongly ruled out as
    /// possible, enters a digit, or rules out candidates. A mistake that has been mended since
    /// is left alone.
    ///
    /// # Errors
    ///
    /// [`Error::Given`] for a hint from another game that would change a given. Nothing is changed.
    pub fn apply(&mut self, hint: &Hint<B>) -> Result<(), Error> {
        let (entry, removals) = match hint {
            &Hint::Mistake(claim @ Claim { candidate, holds }) => {
                return match holds {
                    _ if !self.mistakes().any(|it| it == claim) => {
                        self.open(candidate.cell).map(drop)
                    }
                    true => self.set(candidate.cell, None),
                    false => self.set_mark(candidate.cell, candidate.digit, Some(Mark::Possible)),
                };
            }
            Hint::Step(step) => (step.placement(), step.removals()),
        };
        if !removals.is_empty() {
            let mut changed = self.clone();
            for &Candidate { cell, digit } in removals {
                changed.set_mark(cell, digit, Some(Mark::RuledOut))?;
            }
            *self = changed;
        }
        entry.map_or(Ok(()), |it| self.set(it.cell, Some(it.digit)))
    }

    /// The marks of one kind, in reading order.
    pub(super) fn marked(
        &self,
        mark: Mark,
    ) -> impl Iterator<Item = Candidate<B::Cell, B::Digit>> + Clone {
        let cells = self.board.all_cells().zip(&self.marks);
        let cells = cells.filter(move |(_, marks)| marks[mark as usize] != 0);
        cells.flat_map(move |(cell, marks)| {
            let digits = self.board.all_digits().enumerate();
            let marked = digits.filter(move |(place, _)| marks[mark as usize] >> place & 1 == 1);
            marked.map(move |(_, digit)| Candidate { cell, digit })
        })
    }

    /// For each cell, its digit and the bits of its two kinds of mark.
    pub(super) fn contents(&self) -> impl Iterator<Item = (Option<B::Digit>, [u16; 2])> {
        let digits = self.board.all_cells().map(|cell| self.board.digit_in(cell));
        digits.zip(self.marks.iter().copied())
    }

    /// An entry hides its cell's marks, so these are in blank cells.
    fn ruled_out(&self) -> impl Iterator<Item = Candidate<B::Cell, B::Digit>> + Clone {
        self.marked(Mark::RuledOut)
            .filter(|it| self.board.digit_in(it.cell).is_none())
    }

    fn renew_notes(&mut self, renew: fn(u16, u16) -> u16) {
        for (index, cell) in self.givens.all_cells().enumerate() {
            if self.board.digit_in(cell).is_none() {
                let candidates = self.candidates(cell).filter_map(|it| self.bit(it)).sum();
                let notes = &mut self.marks[index][Mark::Possible as usize];
                *notes = renew(*notes, candidates);
            }
        }
    }

    fn solved(&self) -> B {
        self.solution.clone().into()
    }

    fn bit(&self, digit: B::Digit) -> Option<u16> {
        Some(1 << self.board.all_digits().position(|it| it == digit)?)
    }

    /// The index of a cell that the player may change.
    fn open(&self, cell: B::Cell) -> Result<usize, Error> {
        match self.givens.index_of(cell) {
            None => refuse!("the board has no cell {cell}"),
            Some(_) if self.givens.digit_in(cell).is_some() => Err(B::given(cell)),
            Some(index) => Ok(index),
        }
    }
}
