//! A quick way to write lines that differ only in their boards and in the last digits of their
//! numbers, as those of grids do: copy the first line, and overwrite a column at a time.

use sudoku_dataset::{Type, Values, put_marks};

use super::digits::FOUR_DIGITS;
use super::table::Table;

/// Whether the rows' lines have all else in common with the first.
pub(super) fn applies(columns: &[Values<'_>], table: &Table) -> bool {
    let is_even = |(values, stored_as): (&Values<'_>, Type)| match (values, stored_as) {
        (Values::Boards(_), Type::Board(_)) => true,
        (Values::Integers([first @ (1000..), rest @ ..]), _) => {
            // No distance is larger than this, and it takes less time than finding the largest.
            let distances = rest.iter().map(|number| number.wrapping_sub(*first));
            distances.fold(0, |bits, distance| bits | distance)
                < (10_000 - first % 10_000).min(!first)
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
        let mut lines = out[start..].chunks_exact_mut(length);
        let end = end - start;
        match values {
            Values::Integers(numbers) => {
                let shared = numbers[0] - numbers[0] % 10_000;
                for (line, &number) in lines.zip(*numbers) {
                    line[end - 4..end].copy_from_slice(&FOUR_DIGITS[(number - shared) as usize]);
                }
            }
            Values::Boards(boards) => boards.for_each_with(
                blank,
                #[inline(always)]
                |board, blank| {
                    if let Some(line) = lines.next() {
                        put_marks(board, blank, &mut line[end - board.len()..]);
                    }
                },
            ),
            _ => unreachable!("only numbers and boards are even"),
        }
    }
}
