//! The puzzles that differ from one by a moved clue.

use alloc::vec::Vec;

use crate::assume::Pencil;
use crate::solver::Solutions;
use crate::{Grid, Puzzle, bits::Bits};

/// A neighbour may have this many more links than its parent.
const MORE_LINKS: u32 = 4;

pub(super) struct Neighbour {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Grid,
    /// The cell of the clue that came.
    pub(super) moved: usize,
    links: u32,
}

/// The neighbours that have few links, fewest first. The clue in the cell `fixed` doesn't move, nor
/// one without which there are more than `limit` solutions.
///
/// A digit that just one of the solutions has in a cell makes that one unique, so no neighbour needs
/// a check of its own.
#[inline(always)]
pub(super) fn neighbours(
    solutions: &mut Solutions,
    (parent, solution): (&Puzzle, &Grid),
    fixed: Option<usize>,
    limit: usize,
) -> Vec<Neighbour> {
    let mut found = Vec::new();
    let most_links = links(&Pencil::new(parent)) + MORE_LINKS;
    let clues = Vec::from_iter((0..81).filter(|&cell| parent.0[cell] != 0 && Some(cell) != fixed));
    let lists = solutions.list_without((parent, solution), &clues, limit);
    for clue in clues.into_iter().filter(|&clue| lists[clue].len() <= limit) {
        let mut fewer = *parent;
        fewer.0[clue] = 0;
        let (lone, pencil) = (lone_digits(&lists[clue]), Pencil::new(&fewer));
        for moved in (0..81).filter(|&cell| fewer.0[cell] == 0) {
            for digit in lone[moved].ones() {
                let links = links(&pencil.with_clue(moved, digit - 1));
                if links <= most_links && parent.0[moved] != digit as u8 {
                    let mut puzzle = fewer;
                    puzzle.0[moved] = digit as u8;
                    let fits = |grid: &&Grid| grid.0[moved] == digit as u8;
                    found.extend(lists[clue].iter().find(fits).map(|&solution| Neighbour {
                        puzzle,
                        solution,
                        moved,
                        links,
                    }));
                }
            }
        }
    }
    found.sort_by_key(|neighbour| neighbour.links);
    found
}

/// For each cell, bit `d` for each digit `d` that exactly one of the grids has there.
#[inline(always)]
fn lone_digits(grids: &[Grid]) -> [u16; 81] {
    let [mut once, mut twice] = [[0; 81]; 2];
    for grid in grids {
        for (cell, digit) in grid.0.iter().enumerate() {
            twice[cell] |= once[cell] & 1 << digit;
            once[cell] |= 1 << digit;
        }
    }
    core::array::from_fn(|cell| once[cell] ^ twice[cell])
}

/// A cheap sign of an easy puzzle: its singles and links, before any deduction.
#[inline(always)]
fn links(position: &Pencil) -> u32 {
    position.singles_and_links().iter().sum()
}
