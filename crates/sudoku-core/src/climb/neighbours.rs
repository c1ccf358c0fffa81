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
    let most_links = links(parent) + MORE_LINKS;
    for clue in (0..81).filter(|&cell| parent.0[cell] != 0 && Some(cell) != fixed) {
        let mut fewer = *parent;
        fewer.0[clue] = 0;
        if !solutions.list_without((parent, solution), clue, limit) {
            continue;
        }
        let census = solutions.census();
        for moved in (0..81).filter(|&cell| fewer.0[cell] == 0) {
            for digit in census.lone_digits(moved).ones() {
                let mut puzzle = fewer;
                puzzle.0[moved] = digit as u8 + 1;
                let links = links(&puzzle);
                if links <= most_links && puzzle != *parent {
                    found.extend(solutions.with(moved, digit).map(|solution| Neighbour {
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

/// A cheap sign of an easy puzzle: its singles and links, before any deduction.
#[inline(always)]
fn links(puzzle: &Puzzle) -> u32 {
    Pencil::new(puzzle).singles_and_links().iter().sum()
}
