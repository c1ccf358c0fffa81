//! The chain a line at a time.
//!
//! With a table for each ordered pair of axes, one routine makes all three kinds of move. A line of
//! a table is a permutation, which one byte shuffle applies. A set is a line too, with a byte of ones
//! for each member.

use core::array;

use fearless_simd::{Simd, prelude::*, u8x16};

use super::{COLUMN, DIGIT, Move, ROW, Table};
use crate::Board;
use crate::order::{Order, UNMOVED};
use crate::size::MAX_SIDE;

#[inline(always)]
pub(super) fn walk<S: Simd>(simd: S, start: &Board, moves: impl Iterator<Item = Move>) -> Table {
    let mut chain = Chain::new(start);
    for step in moves {
        chain.make(simd, step);
    }
    chain.tables[ROW][COLUMN]
}

#[repr(C, align(64))]
struct Chain {
    /// `tables[ROW][DIGIT]` gives the column by row and digit, and so on. Past the side of the
    /// board, each line leaves things in place.
    tables: [[Table; 3]; 3],
    /// The stack of each column.
    stacks: Order,
    /// The three rows after each in its band, wrapping round.
    below: [Order; 3],
}

impl Chain {
    fn new(grid: &Board) -> Self {
        let size = grid.size();
        let (side, height) = (size.side(), size.box_rows());
        let mut tables = [[[UNMOVED; MAX_SIDE]; 3]; 3];
        for (row, cells) in grid.cells().chunks(side).enumerate() {
            for (column, &digit) in cells.iter().enumerate() {
                let at = [row, column, usize::from(digit - 1)];
                for [x, y, z] in [
                    [ROW, COLUMN, DIGIT],
                    [COLUMN, DIGIT, ROW],
                    [DIGIT, ROW, COLUMN],
                ] {
                    tables[x][y][at[x]][at[y]] = at[z] as u8;
                    tables[y][x][at[y]][at[x]] = at[z] as u8;
                }
            }
        }
        let below = |row, by| match row < side {
            true => row / height * height + (row + by) % height,
            false => row,
        };
        Self {
            tables,
            stacks: array::from_fn(|column| (column / size.box_columns()) as u8),
            below: [1, 2, 3].map(|by| array::from_fn(|row| below(row, by) as u8)),
        }
    }

    /// The pair is on the axis `x`, and its start on `y`.
    #[inline(always)]
    fn make<S: Simd>(&mut self, simd: S, step: Move) {
        let Move { axis: x, a, b, .. } = step;
        let y = if x == ROW { COLUMN } else { ROW };
        let z = ROW + COLUMN + DIGIT - x - y;
        let (by_y, by_z) = (&self.tables[x][y], &self.tables[x][z]);
        let (z_of_a, z_of_b) = (load(simd, &by_y[a]), load(simd, &by_y[b]));
        let (y_of_a, y_of_b) = (load(simd, &by_z[a]), load(simd, &by_z[b]));
        let links = y_of_a.swizzle_dyn_within_blocks(z_of_b);
        let mut ys = closed::<S, 4>(only(simd, step.start), links);
        if x == DIGIT {
            let boxes = self.box_links(z_of_a, z_of_b);
            // One turn is nearly always enough, so the branch is seldom mispredicted.
            loop {
                ys = closed::<S, 2>(ys, boxes);
                ys = closed::<S, 4>(ys, links);
                ys = closed::<S, 2>(ys, boxes);
                if ys.swizzle_dyn_within_blocks(links).simd_eq(ys).all_true() {
                    break;
                }
            }
        }
        let zs = ys.swizzle_dyn_within_blocks(y_of_a);
        self.trade([x, y, z], [a, b], ys, z_of_a ^ z_of_b);
        self.trade([x, z, y], [a, b], zs, y_of_a ^ y_of_b);
    }

    /// From two digits' columns in each row, the row in which the second is in the first one's box.
    #[inline(always)]
    fn box_links<S: Simd>(&self, first: u8x16<S>, second: u8x16<S>) -> u8x16<S> {
        let simd = first.simd;
        let stacks = load(simd, &self.stacks);
        let first = stacks.swizzle_dyn_within_blocks(first);
        let second = stacks.swizzle_dyn_within_blocks(second);
        let mut links = load(simd, &UNMOVED);
        for rows in &self.below {
            let rows = load(simd, rows);
            let shares_the_box = second.swizzle_dyn_within_blocks(rows).simd_eq(first);
            links = shares_the_box.select(rows, links);
        }
        links
    }

    /// Changes three of the tables, for a pair on the axis `x` that trades at some `places` on `y`.
    /// Along `y`, their values on `z` differ in the bits of `difference`.
    #[inline(always)]
    fn trade<S: Simd>(
        &mut self,
        [x, y, z]: [usize; 3],
        [a, b]: [usize; 2],
        places: u8x16<S>,
        difference: u8x16<S>,
    ) {
        let (simd, len) = (places.simd, S::u8s::LEN);
        for line in [a, b] {
            flip(simd, &mut self.tables[x][y][line], places & difference);
        }
        let z_changes = S::u8s::block_splat(places & difference);
        let x_changes = S::u8s::block_splat(places & (a ^ b) as u8);
        let pair = S::u8s::block_splat(only(simd, a) | only(simd, b));
        for start in (0..MAX_SIDE * MAX_SIDE).step_by(len) {
            let lines = S::u8s::from_fn(
                simd,
                #[inline(always)]
                |byte| ((start + byte) / MAX_SIDE) as u8,
            );
            let zs = &mut self.tables[y][x].as_flattened_mut()[start..][..len];
            flip(simd, zs, pair & z_changes.swizzle_dyn_within_blocks(lines));
            let xs = &mut self.tables[y][z].as_flattened_mut()[start..][..len];
            let is_in_pair = pair.swizzle_dyn_within_blocks(S::u8s::from_slice(simd, xs));
            flip(
                simd,
                xs,
                is_in_pair & x_changes.swizzle_dyn_within_blocks(lines),
            );
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &Order) -> u8x16<S> {
    u8x16::from_slice(simd, line)
}

#[inline(always)]
fn flip<S: Simd, V: SimdInt<S, Element = u8>>(simd: S, bytes: &mut [u8], bits: V) {
    (V::from_slice(simd, bytes) ^ bits).store_slice(bytes);
}

/// The set with one member.
#[inline(always)]
fn only<S: Simd>(simd: S, member: usize) -> u8x16<S> {
    load(simd, &UNMOVED)
        .simd_eq(member as u8)
        .to_vector()
        .bitcast()
}

/// A set with the rest of its cycles in a permutation, none longer than 2 to the power of `DOUBLINGS`.
#[inline(always)]
fn closed<S: Simd, const DOUBLINGS: usize>(mut set: u8x16<S>, mut links: u8x16<S>) -> u8x16<S> {
    for _ in 0..DOUBLINGS {
        set |= set.swizzle_dyn_within_blocks(links);
        links = links.swizzle_dyn_within_blocks(links);
    }
    set
}
