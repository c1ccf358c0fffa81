//! Hashes of large boards that no transform changes. Whatever has no fixed order is summed.

use core::array;

use crate::chain::Places;
use crate::random::hash;
use crate::size::MAX_SIDE;
use crate::{Board, Size};

type Values = [u64; MAX_SIDE];

/// Two rows, two columns or two digits of a grid are linked by a permutation, and the lengths of
/// its cycles stay the same in every disguise.
pub(super) fn of_grid(grid: &Board) -> u64 {
    let (side, at) = (grid.size().side(), Places::of(grid));
    let lengths: [u64; MAX_SIDE + 1] = array::from_fn(|length| hash(&[length as u64]));
    let cycles = |next: &dyn Fn(usize) -> u8| {
        let (mut unseen, mut sum) = ((1u32 << side) - 1, 0u64);
        while unseen != 0 {
            let (mut member, mut length) = (unseen.trailing_zeros() as usize, 0);
            while unseen >> member & 1 == 1 {
                unseen ^= 1 << member;
                (member, length) = (next(member).into(), length + 1);
            }
            sum = sum.wrapping_add(lengths[length]);
        }
        sum
    };
    let pairs = |block: usize, link: &dyn Fn(usize, usize) -> u64| {
        let mut sums: Values = [0; MAX_SIDE];
        for (a, b) in (0..side).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let pair = hash(&[u64::from(a / block == b / block), link(a, b)]);
            (sums[a], sums[b]) = (sums[a].wrapping_add(pair), sums[b].wrapping_add(pair));
        }
        sums
    };
    let rows = pairs(grid.size().box_rows(), &|a, b| {
        cycles(&|column| at.column[a][usize::from(at.digit[b][column])])
    });
    let columns = pairs(grid.size().box_columns(), &|a, b| {
        cycles(&|row| at.row[a][usize::from(at.digit[row][b])])
    });
    let digits = pairs(1, &|a, b| {
        cycles(&|row| at.row[usize::from(at.column[row][a])][b])
    });
    combined(grid.size(), &rows, &columns, &digits)
}

/// Each house and digit is described by its clues, and each clue by its houses and its digit, a
/// few times over.
pub(super) fn of_clues(board: &Board) -> u64 {
    const ROUNDS: usize = 4;
    let (size, side) = (board.size(), board.size().side());
    let (mut houses, mut digits) = ([0u64; 3 * MAX_SIDE], [0u64; MAX_SIDE]);
    for _ in 0..ROUNDS {
        let (old_houses, old_digits) = (houses, digits);
        for (cell, &digit) in board.cells().iter().enumerate().filter(|clue| *clue.1 != 0) {
            let (own, digit) = (size.houses_of(cell), usize::from(digit - 1));
            let [row, column, own_box] = own.map(|house| old_houses[house]);
            let clue = hash(&[row.min(column), row.max(column), own_box, old_digits[digit]]);
            own.into_iter()
                .for_each(|house| houses[house] = houses[house].wrapping_add(clue));
            digits[digit] = digits[digit].wrapping_add(clue);
        }
    }
    combined(size, &houses, &houses[side..], &digits)
}

fn combined(size: Size, rows: &[u64], columns: &[u64], digits: &[u64]) -> u64 {
    let add = |sum: u64, value: u64| sum.wrapping_add(hash(&[value]));
    let in_blocks = |values: &[u64], block: usize| {
        let blocks = values[..size.side()].chunks(block);
        blocks
            .map(|block| block.iter().copied().fold(0, add))
            .fold(0, add)
    };
    let rows = in_blocks(rows, size.box_rows());
    let columns = in_blocks(columns, size.box_columns());
    hash(&[rows.min(columns), rows.max(columns), in_blocks(digits, 1)])
}
