//! A puzzle in the making, with proofs, far cheaper than a search, that a clue can go or must stay.

use fearless_simd::{Simd, prelude::*, u32x4};

use super::swaps::{ByDigit, Swaps, next};
use crate::{
    Grid,
    solver::lanes::layout::{ALL, FIELD, Position, spot_of, units_of},
};

/// With this many clues left, too few are needed to repay finding the grid's swaps.
const MANY_CLUES: u8 = 27;

pub(super) enum Verdict {
    /// The other clues force the cell at once.
    Forced,
    /// Without it there is a second solution.
    Needed,
    Unknown,
}

/// A set of spots, as a vector holds it.
type Cells = [u32; 4];

const fn cells(spots: u128) -> Cells {
    [spots as u32, (spots >> 32) as u32, (spots >> 64) as u32, 0]
}

/// Where a cell is.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Site {
    /// Its row, column and box.
    units: [Cells; 3],
    /// For its row, from 0, and its column, from 9: that line, the next, and the one after.
    lines: [[u8; 3]; 2],
    /// Its field in a position.
    word: u8,
    diagonal: u8,
    shift: u8,
}

impl Site {
    const fn of(cell: usize) -> Self {
        const fn lines(line: usize) -> [u8; 3] {
            [line as u8, next(line) as u8, next(next(line)) as u8]
        }
        let (spot, [row, column, block]) = (spot_of(cell) as u8, units_of(cell));
        Self {
            units: [cells(row), cells(column), cells(block)],
            lines: [lines(cell / 9), lines(9 + cell % 9)],
            word: spot % 32,
            diagonal: spot % 32 % 3,
            shift: spot / 32 * FIELD as u8,
        }
    }
}

static SITES: [Site; 81] = crate::table::table!(Site::of(0), |cell| Site::of(cell));

/// A grid, and which of its cells are clues. Digits count from 0.
pub(super) struct Clues {
    grid: Grid,
    swaps: Swaps,
    /// Whether `swaps` are those of this grid.
    knows_swaps: bool,
    solution: Position,
    tally: Tally,
}

/// The bit from which a row's blanks follow the digits that it lacks.
const BLANKS: u32 = 16;

/// The clues, in each form that some proof needs.
struct Tally {
    blanks: Cells,
    /// By digit, the cells of the rows, of the columns and of the boxes that lack it.
    open: [[Cells; 3]; 9],
    rows_with: ByDigit,
    /// The digits that each line lacks.
    lacking: [u32; 18],
    /// The digits of each diagonal's boxes.
    settled: [u32; 3],
}

impl Tally {
    const FULL: Self = Self {
        blanks: [0; 4],
        open: [[[0; 4]; 3]; 9],
        rows_with: ByDigit::ALL_ROWS,
        lacking: [0; 18],
        settled: [ALL; 3],
    };

    /// Takes a clue away, or puts it back. After taking it, says whether it is a single: its cell
    /// has no other digit, or its digit no other cell in a row, column or box.
    #[inline(always)]
    fn toggle<S: Simd>(&mut self, simd: S, site: &Site, digit: usize) -> bool {
        let [[row, ..], [column, ..]] = site.lines;
        self.rows_with
            .set(digit, self.rows_with.get(digit) ^ 1 << row);
        let blank = 1 << BLANKS << (column - 9);
        let row_lacks = flip(&mut self.lacking[usize::from(row)], 1 << digit | blank);
        let column_lacks = flip(&mut self.lacking[usize::from(column)], 1 << digit);
        let settled = flip(
            &mut self.settled[usize::from(site.diagonal)],
            1 << digit << site.shift,
        );
        let candidates = row_lacks & column_lacks & !(settled >> site.shift);

        let [row, column, block] = &site.units;
        let units = [
            u32x4::load_array_ref(simd, row),
            u32x4::load_array_ref(simd, column),
            u32x4::load_array_ref(simd, block),
        ];
        let alone = units[0] & units[1];
        let mut places = flip_cells(&mut self.blanks, alone);
        for (open, unit) in self.open[digit].iter_mut().zip(units) {
            places &= flip_cells(open, unit);
        }
        // A minimum takes one branch, which is mispredicted less often than four.
        let mut fewest_rivals = candidates ^ 1 << digit;
        for unit in units {
            fewest_rivals = fewest_rivals.min((places & unit).simd_ne(alone).to_bitmask() as u32);
        }
        fewest_rivals == 0
    }
}

impl Clues {
    /// A place for [`fill`](Self::fill) to write to.
    pub(super) fn new() -> Self {
        Self {
            grid: Grid([0; 81]),
            swaps: Swaps::NONE,
            knows_swaps: false,
            solution: Position::default(),
            tally: Tally::FULL,
        }
    }

    /// Starts again with every cell of `grid`, of which at least `floor` will stay.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, grid: &Grid, floor: u8) {
        self.grid = *grid;
        self.knows_swaps = floor < MANY_CLUES;
        if self.knows_swaps {
            self.swaps.find(simd, grid);
        }
        self.solution.set_puzzle(simd, &grid.0);
        self.tally = Tally::FULL;
    }

    #[inline(always)]
    fn digit(&self, cell: usize) -> usize {
        usize::from(self.grid.0[cell]) - 1
    }

    /// The cells that are clues, with bit `i` for cell `i`.
    #[inline(always)]
    pub(super) fn cells(&self) -> u128 {
        let rows = self.tally.lacking[..9].iter().rev();
        rows.fold(0, |cells, row| {
            cells << 9 | u128::from(!row >> BLANKS & 0o777)
        })
    }

    /// Takes a clue away, and judges it by the others.
    #[inline(always)]
    pub(super) fn take<S: Simd>(&mut self, simd: S, cell: usize) -> Verdict {
        let (site, digit) = (&SITES[cell], self.digit(cell));
        if self.tally.toggle(simd, site, digit) {
            Verdict::Forced
        } else if self.knows_swaps && self.is_in_clueless_swap(simd, site, digit) {
            Verdict::Needed
        } else {
            Verdict::Unknown
        }
    }

    /// Takes a clue away or puts it back, without a verdict.
    #[inline(always)]
    pub(super) fn toggle<S: Simd>(&mut self, simd: S, cell: usize) {
        self.tally.toggle(simd, &SITES[cell], self.digit(cell));
    }

    #[inline(always)]
    fn is_in_clueless_swap<S: Simd>(&self, simd: S, site: &Site, digit: usize) -> bool {
        let Tally {
            rows_with, lacking, ..
        } = &self.tally;
        let rows = self.swaps.of_digits(simd, digit, site.lines[0][0].into());
        let clues = rows & (rows_with.others(simd, digit) | rows_with.get(digit));
        let mut fewest_clues = u32::from(!clues.simd_eq(0).any_true());
        for lines in &site.lines {
            let (own, after, before) = (lines[0].into(), lines[1].into(), lines[2].into());
            for (first, second) in [(own, after), (before, own)] {
                let clues = self.swaps.of_lines(first, digit) & !(lacking[first] & lacking[second]);
                fewest_clues = fewest_clues.min(clues);
            }
        }
        fewest_clues == 0
    }

    /// Writes the position of the clues, with the grid's digit forbidden in the blank `cell`.
    #[inline(always)]
    pub(super) fn ask<S: Simd>(&self, simd: S, cell: usize, position: &mut Position) {
        let site = &SITES[cell];
        position.set_clues(simd, &self.solution, self.tally.settled);
        position.0[usize::from(site.word)] ^= 1 << self.digit(cell) << site.shift;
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
