//! The simplest ways to change a grid into another. Each set of cells that changes must keep a clue.
//!
//! - Two digits trade places. The set holds both digits of every row, column and box that it
//!   touches, so it is known by its rows.
//! - Two **lines**, which are rows of a band or columns of a stack, trade some cells. The set holds
//!   the same digits in both, so it is known by its digits.
//!
//! Either way it is a connected part of a graph with nine nodes, and all the graphs are worked on
//! side by side.

use fearless_simd::{Simd, prelude::*, u16x8, u16x16};

use crate::Grid;

/// The first graphs are at `8 × digit + other digit`, as [`ByDigit::others`] orders them. One
/// follows for each line and the [`next`], first the nine rows and then the columns.
const LINES: usize = 72;
const GRAPHS: usize = (LINES + 18).next_multiple_of(16);

/// The next line of the same band or stack, wrapping round.
pub(super) const fn next(line: usize) -> usize {
    line / 3 * 3 + (line + 1) % 3
}

/// Some rows for each digit from 0, twice over, so that the eight after any digit are the others.
#[derive(Clone, Copy)]
pub(super) struct ByDigit([u16; 18]);

impl ByDigit {
    pub(super) const ALL_ROWS: Self = Self([0o777; 18]);

    #[inline(always)]
    pub(super) fn get(&self, digit: usize) -> u16 {
        self.0[digit]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, digit: usize, rows: u16) {
        (self.0[digit], self.0[digit + 9]) = (rows, rows);
    }

    #[inline(always)]
    pub(super) fn others<S: Simd>(&self, simd: S, digit: usize) -> u16x8<S> {
        u16x8::from_slice(simd, &self.0[digit + 1..][..8])
    }
}

/// By node and graph, the nodes that are connected to it.
#[repr(align(32))]
pub(super) struct Swaps([[u16; GRAPHS]; 9]);

impl Swaps {
    pub(super) const NONE: Self = Self([[0; GRAPHS]; 9]);

    #[inline(always)]
    pub(super) fn find<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let rows = grid.0.as_chunks::<9>().0;
        let (mut in_column, mut in_box) = ([ByDigit::ALL_ROWS; 9], [[ByDigit::ALL_ROWS; 3]; 3]);
        for row in 0..9 {
            let (digits, below, in_box) = (&rows[row], &rows[next(row)], &mut in_box[row / 3]);
            for column in 0..9 {
                let digit = usize::from(digits[column]) - 1;
                // A digit leads to the one beside it in the other line.
                self.0[digit][LINES + row] = 1 << (below[column] - 1);
                self.0[digit][LINES + 9 + column] = 1 << (digits[next(column)] - 1);
                in_column[column].set(digit, 1 << row);
                in_box[column / 3].set(digit, 1 << row);
            }
        }
        for row in 0..9 {
            let (digits, in_box) = (&rows[row], &in_box[row / 3]);
            for column in 0..9 {
                // A row leads to those that have the other digit in this one's column and box.
                let digit = usize::from(digits[column]) - 1;
                let links =
                    in_column[column].others(simd, digit) | in_box[column / 3].others(simd, digit);
                links.store_slice(&mut self.0[row][8 * digit..][..8]);
            }
        }
        for first in (0..GRAPHS).step_by(16) {
            self.close(simd, first);
        }
    }

    /// Warshall's closure of sixteen graphs. Links are permutations, so each can be retraced.
    #[inline(always)]
    fn close<S: Simd>(&mut self, simd: S, first: usize) {
        let none = u16x16::splat(simd, 0);
        let mut reached = [none; 9];
        for (reached, links) in reached.iter_mut().zip(&self.0) {
            *reached = u16x16::from_slice(simd, &links[first..][..16]);
        }
        for via in 0..9 {
            let onward = reached[via];
            for nodes in &mut reached {
                *nodes |= (*nodes & 1 << via).simd_eq(0).select(none, onward);
            }
        }
        for (reached, links) in reached.iter().zip(&mut self.0) {
            reached.store_slice(&mut links[first..][..16]);
        }
    }

    /// For each other digit, the rows in which it trades places with `digit` if it does so in `row`.
    #[inline(always)]
    pub(super) fn of_digits<S: Simd>(&self, simd: S, digit: usize, row: usize) -> u16x8<S> {
        u16x8::from_slice(simd, &self.0[row][8 * digit..][..8])
    }

    /// The digits that `line` trades with the next if it trades `digit`.
    #[inline(always)]
    pub(super) fn of_lines(&self, line: usize, digit: usize) -> u32 {
        self.0[digit][LINES + line].into()
    }
}
