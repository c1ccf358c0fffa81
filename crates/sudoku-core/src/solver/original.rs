//! `original`: the search of andyzhshg's 2008 C program. It takes cells in reading order and digits
//! from 1 to 9, and three tables mark the digits used in each row, column and box. It never looks
//! ahead, so each placement is a guess.

use alloc::vec::Vec;

use super::run::{Halt, Run};
use crate::{Cell, Puzzle};

pub(super) fn search(puzzle: &Puzzle, run: &mut Run) -> Result<(), Halt> {
    let (mut digits, mut used) = (puzzle.0, Tables::default());
    let mut blanks = Vec::with_capacity(81);
    for cell in Cell::all() {
        match digits[cell.index()] {
            0 => blanks.push(cell),
            clue => used.mark(cell, clue, true),
        }
    }
    used.fill(&blanks, &mut digits, run)
}

#[derive(Default)]
struct Tables {
    in_row: [[bool; 10]; 9],
    in_column: [[bool; 10]; 9],
    in_box: [[bool; 10]; 9],
}

impl Tables {
    fn fill(&mut self, blanks: &[Cell], digits: &mut [u8; 81], run: &mut Run) -> Result<(), Halt> {
        let &[cell, ref later @ ..] = blanks else {
            return run.solution(*digits);
        };
        for digit in 1..10 {
            if self.fits(cell, digit) {
                run.guess()?;
                digits[cell.index()] = digit;
                self.mark(cell, digit, true);
                self.fill(later, digits, run)?;
                self.mark(cell, digit, false);
            }
        }
        Ok(())
    }

    fn fits(&self, cell: Cell, digit: u8) -> bool {
        let digit = usize::from(digit);
        !(self.in_row[cell.row()][digit]
            || self.in_column[cell.column()][digit]
            || self.in_box[cell.block()][digit])
    }

    fn mark(&mut self, cell: Cell, digit: u8, used: bool) {
        let digit = usize::from(digit);
        self.in_row[cell.row()][digit] = used;
        self.in_column[cell.column()][digit] = used;
        self.in_box[cell.block()][digit] = used;
    }
}

#[cfg(test)]
mod tests {
    use crate::solver::{GaveUp, Options, Report, Variant};
    use crate::{Grid, Puzzle};

    #[test]
    fn the_empty_board_takes_391_placements() {
        let expected = "123456789 456789123 789123456 214365897 365897214 897214365 \
                        531642978 642978531 978531642";
        let solver = |limit| Variant::Original.solver_with(Options::new().work_limit(limit));
        assert_eq!(solver(390).find(&Puzzle::EMPTY).answer, Err(GaveUp));
        let found = solver(391).find(&Puzzle::EMPTY);
        assert_eq!(
            found,
            Report::finished(Some(expected.parse().unwrap()), 391)
        );
    }

    #[test]
    fn a_full_board_is_found_once_and_a_clash_never() {
        let mut solver = Variant::Original.solver_with(Options::new().work_limit(0));
        assert_eq!(solver.count(&Grid::first().into(), 9).answer, Ok(1));
        assert_eq!(solver.count(&Puzzle([1; 81]), 9).answer, Ok(0));
    }
}
