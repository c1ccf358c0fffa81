//! All box-line moves, subsets and fish at once, for a position whose solution is known.
//!
//! A house matches its cells with its digits, and a digit its rows with its columns. A candidate
//! that is on no perfect matching is false. The solution is one matching, so name each cell by its
//! digit there, and draw an arrow to each of its candidates: those on a cycle are the ones to keep.

use super::pencil::{Pencil, triad_cells};
use crate::parts::HOUSES;
use crate::{Grid, bits::Bits};

/// The graphs of the 27 houses, then from here those of the nine digits.
const DIGITS: usize = 32;
const GRAPHS: usize = DIGITS + 16;

/// For each of nine nodes, the nodes that it has an arrow to in each graph.
type Arrows = [[u16; GRAPHS]; 9];

impl Pencil {
    /// Removes such candidates until none is left. That takes in singles too.
    #[inline(always)]
    pub(crate) fn reduce(&mut self, solution: &Grid) {
        let digit_of = |cell: usize| usize::from(solution.0[cell] - 1);
        loop {
            let before = *self;
            self.match_lines_with_boxes();

            let mut arrows = [[0; GRAPHS]; 9];
            for (graph, house) in HOUSES.iter().enumerate() {
                for cell in house.map(usize::from) {
                    arrows[digit_of(cell)][graph] = self.0[cell];
                }
            }
            for (row, cells) in self.0.as_chunks::<9>().0.iter().enumerate() {
                let mut columns = [0; 16];
                for (column, digits) in cells.iter().enumerate() {
                    for (digit, columns) in columns.iter_mut().enumerate() {
                        *columns |= (digits >> digit & 1) << column;
                    }
                }
                for (column, arrows) in arrows.iter_mut().enumerate() {
                    let digit = digit_of(9 * row + column);
                    arrows[DIGITS + digit] = columns[digit];
                }
            }

            if keep_those_on_no_cycle(&mut arrows) {
                for (graph, house) in HOUSES.iter().enumerate() {
                    for cell in house.map(usize::from) {
                        self.0[cell] &= !arrows[digit_of(cell)][graph];
                    }
                }
                for cell in 0..81 {
                    for column in arrows[cell % 9][DIGITS + digit_of(cell)].ones() {
                        self.0[cell / 9 * 9 + column] &= !(1 << digit_of(cell));
                    }
                }
            }
            if *self == before {
                return;
            }
        }
    }

    /// In a band or stack, a digit's three lines lie in three different boxes.
    #[inline(always)]
    fn match_lines_with_boxes(&mut self) {
        for chute in 0..6 {
            let triads = self.triads(chute);
            for line in 0..3 {
                let (second, third) = (triads[(line + 1) % 3], triads[(line + 2) % 3]);
                for block in 0..3 {
                    let (next, last) = ((block + 1) % 3, (block + 2) % 3);
                    for cell in triad_cells(chute, line, block) {
                        self.0[cell] &= second[next] & third[last] | second[last] & third[next];
                    }
                }
            }
        }
    }
}

/// Says whether there are any.
#[inline(always)]
fn keep_those_on_no_cycle(arrows: &mut Arrows) -> bool {
    let mut reach = *arrows;
    for via in 0..9 {
        let onward = reach[via];
        for reach in &mut reach {
            for graph in 0..GRAPHS {
                reach[graph] |= onward[graph] & (reach[graph] >> via & 1).wrapping_neg();
            }
        }
    }
    let mut any = 0;
    for (node, arrows) in arrows.iter_mut().enumerate() {
        for (target, reach) in reach.iter().enumerate() {
            for graph in 0..GRAPHS {
                arrows[graph] &= !((reach[graph] >> node & 1) << target);
            }
        }
        any = arrows.iter().fold(any, |any, targets| any | targets);
    }
    any != 0
}
