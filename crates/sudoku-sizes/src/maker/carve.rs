//! Taking clues out of a grid with marks, in a random order.

use alloc::vec::Vec;

use sudoku_core::kernel::Bits;

use crate::Board;
use crate::variant::solver::{Model, Position, Search};

/// Takes out each orbit in turn if that leaves one solution and at least `target` clues.
pub(super) fn carve(model: &Model, grid: &Board, orbits: &[u128], target: usize) -> Board {
    let with = |settled: &Position, cells: u128| {
        let mut position = *settled;
        cells
            .ones()
            .for_each(|cell| position.give(cell, grid.cells[cell]));
        position
    };
    // What the last orbits settle by themselves. Once that is all, the earlier ones need no search.
    let mut endings = Vec::with_capacity(32);
    let mut position = model.opened(&[]).expect("the grid fits");
    for &orbit in orbits.iter().rev() {
        if position.open_cells() == 0 {
            break;
        }
        endings.push(position);
        position = with(&position, orbit);
        model.settle(&mut position, &endings[endings.len() - 1]);
    }
    let mut search = Search::new(model).near(grid.cells());
    let (mut puzzle, mut count, mut kept) = (*grid, grid.cells().len(), 0);
    for (later, &orbit) in (0..orbits.len()).rev().zip(orbits) {
        let is_needed = |ending: &Position| {
            let mut same = kept;
            (orbit & ending.open_cells()).ones().any(|cell| {
                let mut other = with(ending, same);
                other.keep(cell, !(1 << (grid.cells[cell] - 1)));
                same |= 1 << cell;
                model.settle(&mut other, ending) && search.has_over(&other, 0)
            })
        };
        if count - orbit.size() < target || endings.get(later).is_some_and(is_needed) {
            kept |= orbit;
        } else {
            count -= orbit.size();
            orbit.ones().for_each(|cell| puzzle.cells[cell] = 0);
        }
    }
    puzzle
}
