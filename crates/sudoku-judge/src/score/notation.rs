//! How a file's arrays write their cells.

use sudoku_read::{Cells, FieldValue, answer_in, answer_to};
use sudoku_sizes::Size;

use super::row::Row;

/// What the numbers of an answer mean. One holds for a whole file, so that no row is read in
/// whichever way suits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Each is its digit, or 0 for a blank.
    Digits,
    /// An HRM trainer's: 0 is padding, 1 a blank, and any other its digit plus 1.
    Tokens,
    /// A classifier's: each is its digit minus 1.
    Labels,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::Digits, Self::Tokens, Self::Labels];

    /// Its name in `--numbers`.
    pub fn name(self) -> &'static str {
        ["digits", "tokens", "labels"][self as usize]
    }

    /// That of the first rows: tokens if most arrays hold the number above the largest digit, or if
    /// most clues come back one higher. Labels if most come back one lower, or if they don't come
    /// back and most arrays run from 0 to the number below the largest digit.
    pub(super) fn of(first: &[Row], size: Size) -> Self {
        let (mut arrays, mut with_top_token, mut from_zero) = (0, 0, 0);
        let (mut clues, mut raised, mut kept, mut lowered) = (0, 0, 0, 0);
        let side = size.side() as u8;
        let array = |(row, _, answer): (_, _, &FieldValue)| Some((row, answer.numbers(size)?));
        for (row, numbers) in Row::samples(first).filter_map(array) {
            arrays += 1;
            with_top_token += usize::from(numbers.contains(&(side + 1)));
            let largest = numbers.iter().max();
            from_zero += usize::from(numbers.contains(&0) && largest == Some(&(side - 1)));
            for (&clue, &number) in row.puzzle.iter().zip(&*numbers).filter(|it| *it.0 != 0) {
                clues += 1;
                raised += usize::from(number == clue + 1);
                kept += usize::from(number == clue);
                lowered += usize::from(number == clue - 1 && number != 0);
            }
        }
        // Variants may have no clues to go by.
        let lack_clues = clues == 0 && first.iter().any(|row| row.rules.is_some());
        let run_from_zero =
            10 * from_zero > 9 * arrays && kept <= lowered && (lowered > 0 || lack_clues);
        if 2 * with_top_token > arrays || 2 * raised > clues {
            Self::Tokens
        } else if 2 * lowered > clues || run_from_zero {
            Self::Labels
        } else {
            Self::Digits
        }
    }

    pub(super) fn cells(self, puzzle: &[u8], answer: &FieldValue, size: Size) -> Cells {
        let (numbers, step) = match (answer.numbers(size), self) {
            (None, _) if puzzle.is_empty() => {
                return answer_in(&answer.text(), size).unwrap_or_default();
            }
            (None, _) => return answer_to(puzzle, &answer.text(), size).unwrap_or_default(),
            (Some(numbers), Self::Digits) => return numbers,
            (Some(numbers), Self::Tokens) => (numbers, -1),
            (Some(numbers), Self::Labels) => (numbers, 1),
        };
        let cells = numbers.iter().map(|it| it.saturating_add_signed(step));
        Cells::from_cells(&Vec::from_iter(cells))
    }
}
