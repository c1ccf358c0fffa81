//! A quick way to write lines that differ only in their boards and in the digits of their
//! numbers, as those of grids do: copy the first line, and overwrite a column at a time.

use std::slice::ChunksExactMut;

use sudoku_sizes::Boards;

use super::digits::{FOUR_DIGITS, put_integer};
use super::table::Table;
use crate::drawing::put_marks;
use crate::values::{Type, Values};

/// Whether the rows' lines have all else in common with the first.
pub(super) fn applies(columns: &[Values<'_>], table: &Table) -> bool {
    let is_even = |(values, stored_as): (&Values<'_>, Type)| match (values, stored_as) {
        (Values::Boards(_), Type::Board(_)) => true,
        (Values::Integers([first @ (1000..), rest @ ..]), _) => {
            // No distance is larger than this, and it takes less time than finding the largest.
            let distances = rest.iter().map(|number| number.wrapping_sub(*first));
            let longer = 10u64.saturating_pow(first.ilog10() + 1);
            distances.fold(0, |bits, distance| bits | distance) < longer - first
        }
        _ => false,
    };
    let types = table.fields.iter().map(|field| field.stored_as);
    columns.iter().zip(types).all(is_even)
}

/// Adds the other lines to the first, which is the end of `out` from `start` on. `ends` says where
/// in `out` each of its values ends.
pub(super) fn complete(
    columns: &[Values<'_>],
    rows: usize,
    blank: u8,
    (start, ends): (usize, &[usize]),
    out: &mut Vec<u8>,
) {
    let length = out.len() - start;
    let total = start + rows * length;
    out.reserve(total - out.len());
    while out.len() < total {
        out.extend_from_within(start..out.len().min(start + total - out.len()));
    }
    for (values, end) in columns.iter().zip(ends) {
        let (lines, end) = (out[start..].chunks_exact_mut(length), end - start);
        match values {
            Values::Integers(numbers) => put_numbers(numbers, lines, end),
            Values::Boards(boards) => put_boards(boards, blank, lines, end),
            _ => unreachable!("only numbers and boards are even"),
        }
    }
}

// Inlined, this loop and the next run short of registers.
#[inline(never)]
fn put_numbers(numbers: &[u64], lines: ChunksExactMut<'_, u8>, end: usize) {
    let shared = numbers[0] - numbers[0] % 10_000;
    for (line, &number) in lines.zip(numbers) {
        match number - shared {
            last @ ..10_000 => line[end - 4..end].copy_from_slice(&FOUR_DIGITS[last as usize]),
            _ => put_integer(&mut line[..end], number),
        }
    }
}

#[inline(never)]
fn put_boards(boards: &Boards, blank: u8, mut lines: ChunksExactMut<'_, u8>, end: usize) {
    boards.for_each_with(
        blank,
        #[inline(always)]
        |board, blank| {
            if let Some(line) = lines.next() {
                put_marks(board, blank, &mut line[end - board.len()..]);
            }
        },
    );
}
