//! Proofs, far cheaper than a search, that a clue can go or must stay.

use fearless_simd::{Simd, prelude::*, u32x4};

use super::swaps::{ByDigit, Swaps};
use crate::{
    Grid,
    solver::lanes::layout::{ALL, FIELD, Position, spot_of, units_of},
};

pub(super) enum Verdict {
    /// The other clues force the cell at once.
    Forced,
    /// Without it there is a second solution.
    Needed,
    Unknown,
}

/// A set of cells by spot, as a vector holds it.
type Cells = [u32; 4];

/// Where a cell is.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Site {
    /// The other cells of its row, of its column and of its box.
    peers: [Cells; 3],
    row: u8,
    column: u8,
    word: u8,
    diagonal: u8,
    shift: u8,
}

static SITES: [Site; 81] = {
    let mut sites = [Site {
        peers: [[0; 4]; 3],
        row: 0,
        column: 0,
        word: 0,
        diagonal: 0,
        shift: 0,
    }; 81];
    let mut cell = 0;
    while cell < 81 {
        let (spot, [row, column, block]) = (spot_of(cell), units_of(cell));
        sites[cell] = Site {
            peers: [words(row), words(column), words(block)],
            row: cell as u8 / 9,
            column: cell as u8 % 9,
            word: spot as u8 % 32,
            diagonal: spot as u8 % 32 % 3,
            shift: (spot / 32 * FIELD as usize) as u8,
        };
        cell += 1;
    }
    sites
};

const fn words(cells: u128) -> Cells {
    [cells as u32, (cells >> 32) as u32, (cells >> 64) as u32, 0]
}

/// A grid and which of its cells are clues, in each form that some proof needs. Digits count from 0.
pub(super) struct Clues {
    grid: Grid,
    swaps: Swaps,
    solution: Position,
    /// The clues of each diagonal's boxes.
    settled: [u32; 4],
    blanks: Cells,
    /// The digits that each row lacks, and each column.
    lacking: [[u32; 16]; 2],
    /// By digit, the cells of the rows, of the columns and of the boxes that lack it.
    open: [[Cells; 3]; 9],
    rows_with: ByDigit,
}

impl Clues {
    pub(super) fn new() -> Self {
        Self {
            grid: Grid([1; 81]),
            swaps: Swaps::NONE,
            solution: Position::default(),
            settled: [ALL; 4],
            blanks: [0; 4],
            lacking: [[0; 16]; 2],
            open: [[[0; 4]; 3]; 9],
            rows_with: ByDigit::ALL_ROWS,
        }
    }

    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, grid: &Grid) {
        self.grid = *grid;
        self.swaps.find(simd, grid);
        self.solution.set_puzzle(simd, &grid.0);
        self.settled = [ALL; 4];
        self.blanks = [0; 4];
        self.lacking = [[0; 16]; 2];
        self.open = [[[0; 4]; 3]; 9];
        self.rows_with = ByDigit::ALL_ROWS;
    }

    /// Bit `i` is for cell `i`.
    #[inline(always)]
    pub(super) fn cells(&self) -> u128 {
        (0..9).fold(0, |cells, row| {
            cells | u128::from(!self.lacking[0][row] >> 16 & 0o777) << (9 * row)
        })
    }

    #[inline(always)]
    fn digit(&self, cell: usize) -> usize {
        usize::from(self.grid.0[cell] - 1)
    }

    /// Takes a clue away or puts it back, and says whether the other clues force a blank there.
    #[inline(always)]
    pub(super) fn toggle<S: Simd>(&mut self, simd: S, cell: usize) -> bool {
        let (site, digit) = (SITES[cell], self.digit(cell));
        let open = &mut self.open[digit];
        let [row, column, block] = site.peers.map(
            #[inline(always)]
            |unit| u32x4::load_array(simd, unit),
        );
        let alone = row & column;
        let blanks = flip_cells(&mut self.blanks, alone);
        let rivals = (blanks ^ alone)
            & flip_cells(&mut open[0], row)
            & flip_cells(&mut open[1], column)
            & flip_cells(&mut open[2], block);
        let is_hidden = (rivals & row).simd_eq(0).all_true()
            | (rivals & column).simd_eq(0).all_true()
            | (rivals & block).simd_eq(0).all_true();

        let in_box = flip(
            &mut self.settled[usize::from(site.diagonal % 4)],
            1 << digit << site.shift,
        ) >> site.shift;
        let candidates = flip(
            &mut self.lacking[0][usize::from(site.row % 16)],
            1 << digit | 1 << 16 << site.column,
        ) & flip(
            &mut self.lacking[1][usize::from(site.column % 16)],
            1 << digit,
        ) & !in_box;
        self.rows_with.toggle(digit, site.row.into());
        is_hidden | (candidates == 1 << digit)
    }

    #[inline(always)]
    pub(super) fn remove<S: Simd>(&mut self, simd: S, cell: usize) -> Verdict {
        let (row, digit) = (SITES[cell].row.into(), self.digit(cell));
        if self.toggle(simd, cell) {
            Verdict::Forced
        } else if self.swaps.has_clueless(simd, row, digit, &self.rows_with) {
            Verdict::Needed
        } else {
            Verdict::Unknown
        }
    }

    /// Writes the position of the clues, with the grid's digit forbidden in the blank `cell`.
    #[inline(always)]
    pub(super) fn ask<S: Simd>(&self, simd: S, cell: usize, position: &mut Position) {
        let (site, [a, b, c, _]) = (&SITES[cell], self.settled);
        position.set_clues(simd, &self.solution, [a, b, c]);
        position.0[usize::from(site.word % 32)] ^= 1 << self.digit(cell) << site.shift;
    }
}

#[inline(always)]
fn flip(set: &mut u32, members: u32) -> u32 {
    *set ^= members;
    *set
}

#[inline(always)]
fn flip_cells<S: Simd>(set: &mut Cells, members: u32x4<S>) -> u32x4<S> {
    let flipped = members ^ u32x4::load_array_ref(members.simd, set);
    flipped.store_array(set);
    flipped
}
