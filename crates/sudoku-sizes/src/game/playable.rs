//! A board as core's game sees it.

use alloc::{format, vec::Vec};

use sudoku_core::game::Playable;
use sudoku_core::rating;

use super::board::RuledBoard;
use super::layout::each;
use super::parts::{Candidate, Cell, Clash, Digit, Step};
use super::position::Position;
use super::{telling, trial};
use crate::error::{Error, refuse};

impl Playable for RuledBoard {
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
        Some(Digit(self.digits.cells[self.index_of(cell)?])).filter(|digit| digit.0 != 0)
    }

    fn write(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Error> {
        match (self.index_of(cell), digit) {
            (None, _) => refuse!("the board has no cell {cell}"),
            (_, Some(digit)) if usize::from(digit.0) > self.size().side() => {
                refuse!("the board has no digit {digit}")
            }
            (Some(index), _) => self.digits.cells[index] = digit.map_or(0, Digit::get),
        }
        Ok(())
    }

    fn allowed(&self, cell: Cell) -> impl Iterator<Item = Digit> + Clone {
        let allowed = |cell| self.layout.allowed(&self.digits, cell);
        each(self.index_of(cell).map_or(0, allowed)).map(Digit)
    }

    fn clashes(&self) -> impl Iterator<Item = Clash> + Clone {
        let (layout, digits) = (&self.layout, self.cells());
        let name = |&cell: &usize| Cell::of(self.size(), cell);
        let mut clashes = Vec::new();
        // A pair that shares a line and a box is told by its line.
        let (boxes, others) = layout.houses.split_at(self.size().side());
        for house in others.iter().chain(boxes) {
            for (nth, a) in house.cells.iter().enumerate() {
                let is_twin = |b: &&usize| digits[*a] != 0 && digits[**b] == digits[*a];
                for b in house.cells[nth + 1..].iter().filter(is_twin) {
                    let (digit, kind, [a, b]) = (Digit(digits[*a]), house.kind, [a, b].map(name));
                    let text = format!("{a} and {b} both hold {digit} in one {kind}");
                    let cells = [a, b].into();
                    clashes.push(Clash { cells, text });
                }
            }
        }
        for (place, part) in layout.parts.iter().enumerate() {
            let mut rest = self.digits;
            while let Some(culprits) = layout.culprits(place, &rest) {
                let told = |cell| format!("{}={}", name(cell), Digit(digits[*cell]));
                let told = Vec::from_iter(culprits.iter().map(told)).join(", ");
                let text = format!("a rule is broken by {told} ({})", part.words());
                let cells = culprits.iter().map(name).collect();
                clashes.push(Clash { cells, text });
                rest.cells[culprits[0]] = 0;
            }
        }
        clashes.sort_by(|a, b| a.cells.cmp(&b.cells));
        clashes.dedup_by(|a, b| a.cells == b.cells);
        clashes.into_iter()
    }

    fn only_solution(&self) -> Result<Self, Error> {
        let mut solution = self.clone();
        solution.digits = match self.rated() {
            Some(puzzle) => puzzle.only_solution()?.into(),
            None => self.view().solve()?,
        };
        Ok(solution)
    }

    fn next_step(&self, givens: &Self, solution: &Self, ruled_out: &[Candidate]) -> Option<Step> {
        if let [Some(board), Some(givens), Some(solution)] =
            [self, givens, solution].map(Self::rated)
        {
            let ruled_out = Vec::from_iter(ruled_out.iter().filter_map(at_nine));
            return (board.next_step(&givens, &solution, &ruled_out)).map(rating::Step::convert);
        }
        let (position, solution) = (Position::new(self, ruled_out), &solution.digits);
        let proof = || trial::shortest_proof(&position, solution);
        (position.single())
            .or_else(|| Some(telling::tell(&position, proof()?)))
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
