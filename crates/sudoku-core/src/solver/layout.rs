//! A board as nine vectors, laid out so that one instruction works on all nine boxes and digits.
//!
//! A cell is a 16-bit lane in which bit `d − 1` says that the digit `d` is a candidate. A solved
//! cell keeps its one bit. There is a vector for each **place** in a box, and a lane for each box:
//!
//! ```text
//! place      0 1 2      lane    0  1  2  (3)     band 0
//!            3 4 5              4  5  6  (7)     band 1
//!            6 7 8              8  9 10 (11)     band 2
//!                             (12 13 14  15)     spare lanes are always zero
//! ```
//!
//! So work within boxes needs no shuffle at all, and work along a band or a stack needs one.

use fearless_simd::{Simd, prelude::*, u16x16, u64x4};

use crate::{Grid, Puzzle, table::table};

/// A word for each box.
pub(super) type Boxes<S> = u16x16<S>;

/// The candidates of every cell, by place.
pub(super) type Cells<S> = [Boxes<S>; 9];

pub(super) const ALL_DIGITS: u16 = 0x1FF;

/// The place and lane of the cell with this index in reading order.
pub(super) const fn position(cell: usize) -> (usize, usize) {
    let (row, column) = (cell / 9, cell % 9);
    (row % 3 * 3 + column % 3, row / 3 * 4 + column / 3)
}

/// `word` for each box, and zero in the spare lanes.
#[inline(always)]
pub(super) fn each_box<S: Simd>(simd: S, word: u16) -> Boxes<S> {
    let w = word;
    Boxes::load_array(simd, [w, w, w, 0, w, w, w, 0, w, w, w, 0, 0, 0, 0, 0])
}

#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> Boxes<S> {
    Boxes::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// The digits that are in two or more of three sets.
#[inline(always)]
pub(super) fn twice<S: Simd>([a, b, c]: [Boxes<S>; 3]) -> Boxes<S> {
    a & b | (a | b) & c
}

/// For each box, the word of the box `STEP` to its right, wrapping round the band.
#[inline(always)]
pub(super) fn across<const STEP: usize, S: Simd>(boxes: Boxes<S>) -> Boxes<S> {
    let indices: [u8; 32] = const {
        table!(0, |byte| {
            let stack = byte / 2 % 4;
            let source = if stack == 3 { 3 } else { (stack + STEP) % 3 };
            ((byte & 0b1001) + 2 * source) as u8
        })
    };
    boxes.swizzle_dyn_within_blocks(indices)
}

/// For each box, the word of the box `STEP` below it, wrapping round the stack.
#[inline(always)]
pub(super) fn down<const STEP: usize, S: Simd>(boxes: Boxes<S>) -> Boxes<S> {
    let bands = boxes.bitcast::<u64x4<S>>().to_array();
    let turned = [
        bands[STEP],
        bands[(STEP + 1) % 3],
        bands[(STEP + 2) % 3],
        bands[3],
    ];
    u64x4::load_array(boxes.simd, turned).bitcast()
}

/// The candidate of each cell that has just one, and zero for the rest.
#[inline(always)]
pub(super) fn singles<S: Simd>(cells: &Cells<S>) -> Cells<S> {
    let mut singles = *cells;
    for cell in &mut singles {
        let is_single = (*cell & (*cell - 1)).simd_eq(0);
        *cell = is_single.select(*cell, Boxes::splat(cell.simd, 0));
    }
    singles
}

/// A sum for each box, which falls whenever the box loses a candidate.
#[inline(always)]
pub(super) fn checksum<S: Simd>(c: &Cells<S>) -> Boxes<S> {
    (c[0] + c[1] + c[2]) + (c[3] + c[4] + c[5]) + (c[6] + c[7] + c[8])
}

/// Where a board stands when deductions end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Dead,
    Solved,
    Stuck,
}

/// [`Cells`] in memory.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Board(pub(super) [[u16; 16]; 9]);

impl Board {
    /// A board with no candidates.
    pub(super) const BLANK: Self = Self([[0; 16]; 9]);

    #[inline(always)]
    pub(super) fn of<S: Simd>(cells: &Cells<S>) -> Self {
        let mut board = Self::BLANK;
        board.store(cells);
        board
    }

    #[inline(always)]
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        const CANDIDATES: [u16; 256] = table!(0, |digit| match digit {
            1..=9 => 1 << (digit - 1),
            _ => ALL_DIGITS,
        });
        let mut board = Self::BLANK;
        for (band, clues) in puzzle.0.as_chunks::<27>().0.iter().enumerate() {
            for (place, lanes) in board.0.iter_mut().enumerate() {
                for stack in 0..3 {
                    let clue = clues[place / 3 * 9 + stack * 3 + place % 3];
                    lanes[4 * band + stack] = CANDIDATES[usize::from(clue)];
                }
            }
        }
        board
    }

    /// The grid of a board on which every cell is solved.
    #[inline(always)]
    pub(super) fn grid(&self) -> Grid {
        let mut digits = [0; 81];
        for (band, digits) in digits.as_chunks_mut::<27>().0.iter_mut().enumerate() {
            for (place, lanes) in self.0.iter().enumerate() {
                for stack in 0..3 {
                    let digit = (u32::from(lanes[4 * band + stack]) << 1).trailing_zeros();
                    digits[place / 3 * 9 + stack * 3 + place % 3] = digit as u8;
                }
            }
        }
        Grid(digits)
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Cells<S> {
        let mut cells = [Boxes::splat(simd, 0); 9];
        for (vector, lanes) in cells.iter_mut().zip(&self.0) {
            *vector = Boxes::load_array_ref(simd, lanes);
        }
        cells
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, cells: &Cells<S>) {
        for (vector, lanes) in cells.iter().zip(&mut self.0) {
            vector.store_array(lanes);
        }
    }
}
