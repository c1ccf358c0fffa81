//! How a file's arrays write their cells.

use sudoku_read::{Cells, FieldValue, answer_to};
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
    pub fn of(first: &[Row], size: Size) -> Self {
        let (mut arrays, mut with_top_token, mut from_zero) = (0, 0, 0);
        let (mut clues, mut raised, mut kept, mut lowered) = (0, 0, 0, 0);
        let side = size.side() as u8;
        for row in first {
            for numbers in row.answers().filter_map(|answer| answer.numbers(size)) {
                arrays += 1;
                with_top_token += usize::from(numbers.contains(&(side + 1)));
                from_zero +=
                    usize::from(numbers.contains(&0) && numbers.iter().max() == Some(&(side - 1)));
                for (&clue, &number) in row.puzzle.iter().zip(&*numbers).filter(|cell| *cell.0 != 0)
                {
                    clues += 1;
                    raised += usize::from(number.checked_sub(1) == Some(clue));
                    kept += usize::from(number == clue);
                    lowered += usize::from(number == clue - 1 && number != 0);
                }
            }
        }
        if 2 * with_top_token > arrays || 2 * raised > clues {
            Self::Tokens
        } else if 2 * lowered > clues
            || (10 * from_zero > 9 * arrays && kept <= lowered && lowered > 0)
        {
            Self::Labels
        } else {
            Self::Digits
        }
    }

    /// The cells that an answer to `puzzle` gives, which may be no board.
    pub fn cells(self, puzzle: &[u8], answer: &FieldValue, size: Size) -> Cells {
        match (answer.numbers(size), self) {
            (None, _) => answer_to(puzzle, &answer.text(), size).unwrap_or_default(),
            (Some(numbers), Self::Digits) => numbers,
            (Some(numbers), _) => {
                let mut cells = [0; 256];
                for (cell, number) in cells.iter_mut().zip(&*numbers) {
                    *cell = number.saturating_add_signed(if self == Self::Tokens { -1 } else { 1 });
                }
                Cells::from_cells(cells.get(..numbers.len()).unwrap_or_default())
            }
        }
    }
}
