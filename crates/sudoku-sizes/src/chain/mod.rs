//! A Markov chain over the grids of a size.
//!
//! Each move exchanges digits along one cycle, and the same draws undo it. So in the long run all
//! grids that the chain can reach are equally likely.

mod plain;
mod shuffles;
#[cfg(test)]
mod tests;

use core::array;

use fearless_simd::dispatch;
pub(crate) use plain::Places;
use sudoku_core::Backend;

use crate::order::Order;
use crate::random::Generator;
use crate::size::MAX_SIDE;
use crate::{Board, Size};

/// Tests tell the chain from an exact sampler only up to about a tenth of these.
pub(crate) const MOVES: u32 = 2048;

/// The three **axes** of a grid, any two of which decide the third.
const ROW: usize = 0;
const COLUMN: usize = 1;
const DIGIT: usize = 2;

/// One axis by the two others, such as the digit by row and column. All count from 0.
type Table = [Order; MAX_SIDE];

/// `a` and `b` of an axis trade at `start`, and wherever else that makes necessary. Rows start at a
/// column, and the others at a row.
#[derive(Clone, Copy)]
struct Move {
    axis: usize,
    a: usize,
    b: usize,
    start: usize,
}

/// The grid that is this many moves away from a fixed pattern.
pub(crate) fn walk(size: Size, moves: u32, generator: &mut Generator) -> Board {
    let shuffles_bytes = |backend: &Backend| !matches!(backend.name(), "sse2" | "scalar");
    walk_on(
        Some(Backend::best()).filter(shuffles_bytes),
        size,
        moves,
        generator,
    )
}

fn walk_on(backend: Option<Backend>, size: Size, moves: u32, generator: &mut Generator) -> Board {
    let (side, height, width) = (size.side(), size.box_rows(), size.box_columns());
    let pattern = grid(size, |row, column| {
        ((row % height * width + row / height + column) % side) as u8
    });
    let peers = [height, width, side];
    let firsts: [Order; 3] = peers.map(|peers| array::from_fn(|a| (a / peers * peers) as u8));
    let moves = (0..moves).map(
        #[inline(always)]
        |_| {
            let (axis, a) = (generator.index(3), generator.index(side));
            let other = usize::from(firsts[axis][a]) + generator.index(peers[axis] - 1);
            let (b, start) = (other + usize::from(other >= a), generator.index(side));
            Move { axis, a, b, start }
        },
    );
    let digits = match backend {
        Some(backend) => dispatch!(backend.level(), simd => shuffles::walk(simd, &pattern, moves)),
        None => plain::walk(&pattern, moves),
    };
    grid(size, |row, column| digits[row][column])
}

fn grid(size: Size, digit: impl Fn(usize, usize) -> u8) -> Board {
    let mut grid = Board::empty(size);
    for (row, cells) in grid.cells[..size.cells()]
        .chunks_mut(size.side())
        .enumerate()
    {
        (cells.iter_mut().enumerate()).for_each(|(column, cell)| *cell = digit(row, column) + 1);
    }
    grid
}
