//! A position as it looks in its puzzle's canonical form.
//!
//! What dynamic chains find depends on the order in which they meet candidates. Equivalent
//! puzzles share a canonical form, so in that form they meet them in the same order.

use core::array;

use super::{Cause, Fact, Group, Node};
use crate::Puzzle;
use crate::rating::cells::{Bits, Cells, House};
use crate::rating::marks::Marks;
use crate::rating::position::Position;

pub struct Frame {
    pub position: Position,
    /// The puzzle's own cell and digit for each of the form's.
    cells: [usize; 81],
    digits: [usize; 9],
}

impl Frame {
    pub fn new(puzzle: &Puzzle, position: &Position) -> Self {
        let transform = puzzle.canonical().transform;
        let cells = array::from_fn(|cell| {
            let row = usize::from(transform.rows[cell / 9]);
            let column = usize::from(transform.columns[cell % 9]);
            if transform.transposed {
                column * 9 + row
            } else {
                row * 9 + column
            }
        });
        let digits = crate::order::inverse(&transform.digits).map(usize::from);
        let mut new_cells = [0; 81];
        (0..81).for_each(|cell| new_cells[cells[cell]] = cell);
        let moved = |own: Cells| {
            own.ones()
                .fold(0, |moved, cell| moved | 1 << new_cells[cell])
        };
        let marks = Marks(digits.map(|digit| moved(position.marks[digit])));
        let mut position = Position::with(moved(position.blanks), marks);
        position.refresh(|_, _| ());
        Self {
            position,
            cells,
            digits,
        }
    }

    /// A fact about the form, as a fact about the puzzle.
    pub fn own(&self, fact: Fact) -> Fact {
        Node::new(self.cells[fact.node.cell()], self.digits[fact.node.digit()]).is(fact.holds)
    }

    pub fn own_group(&self, group: Group) -> Group {
        let cells: Cells = group
            .cells()
            .ones()
            .fold(0, |own, cell| own | 1 << self.cells[cell]);
        match House::holding(cells).next() {
            Some(house) if cells.has_several() => {
                Group::places(house, self.digits[group.member(0).digit()])
            }
            _ => Group::cell(cells.lowest()),
        }
    }

    /// A chain in the form, told of the puzzle.
    pub fn tell(&self, chain: impl Iterator<Item = (Fact, Cause)>) -> crate::rating::Chain {
        super::tell(chain.map(|(fact, cause)| match cause {
            Cause::LastOf(group) => (self.own(fact), Cause::LastOf(self.own_group(group))),
            _ => (self.own(fact), cause),
        }))
    }
}
