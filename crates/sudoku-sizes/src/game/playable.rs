//! A board as core's game sees it.

use alloc::{format, vec::Vec};

use sudoku_core::game::Playable;
use sudoku_core::rating;

use super::houses::each;
use super::parts::{Candidate, Cell, Clash, Digit, Step};
use super::position::Position;
use super::trial;
use crate::Board;
use crate::error::{Error, refuse};

impl Playable for Board {
    type Solution = Self;
    type Clash = Clash;

    fn all_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.size().cells()).map(|index| Cell::of(self.size(), index))
    }

    fn all_digits(&self) -> impl Iterator<Item = Digit> + Clone {
        (1..=self.size().side() as u8).map(Digit)
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        cell.index(self.size())
    }

    fn digit_in(&self, cell: Cell) -> Option<Digit> {
        Some(Digit(self.cells[self.index_of(cell)?])).filter(|digit| digit.0 != 0)
    }

    fn write(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Error> {
        match (self.index_of(cell), digit) {
            (None, _) => refuse!("the board has no cell {cell}"),
            (_, Some(digit)) if usize::from(digit.0) > self.size().side() => {
                refuse!("the board has no digit {digit}")
            }
            (Some(index), _) => self.cells[index] = digit.map_or(0, Digit::get),
        }
        Ok(())
    }

    fn allowed(&self, cell: Cell) -> impl Iterator<Item = Digit> + Clone {
        each(self.index_of(cell).map_or(0, |it| self.allowed_in(it))).map(Digit)
    }

    fn clashes(&self) -> impl Iterator<Item = Clash> + Clone {
        (0..self.size().cells()).flat_map(|cell| self.clashes_from(cell))
    }

    fn only_solution(&self) -> Result<Self, Error> {
        match self.rated() {
            Some(puzzle) => puzzle.only_solution().map(Self::from),
            None => self.solve(),
        }
    }

    fn next_step(&self, givens: &Self, solution: &Self, ruled_out: &[Candidate]) -> Option<Step> {
        if let [Some(board), Some(givens), Some(solution)] =
            [self, givens, solution].map(Self::rated)
        {
            let ruled_out = Vec::from_iter(ruled_out.iter().filter_map(at_nine));
            return (board.next_step(&givens, &solution, &ruled_out)).map(rating::Step::convert);
        }
        let position = Position::new(self, ruled_out);
        (position.single())
            .or_else(|| trial::refutation(&position, solution))
            .or_else(|| position.looked_up(solution))
    }

    fn given(cell: Cell) -> Error {
        Error::Refused(format!("{cell} holds a given, which can't be changed"))
    }
}

fn at_nine(&Candidate { cell, digit }: &Candidate) -> Option<rating::Candidate> {
    Some(rating::Candidate {
        cell: sudoku_core::Cell::at(cell.row(), cell.column()).ok()?,
        digit: sudoku_core::Digit::new(digit.0).ok()?,
    })
}
