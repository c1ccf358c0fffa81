//! How a file's arrays write their cells.

use sudoku_read::{Cells, FieldValue, answer_to};
use sudoku_sizes::Size;

/// What the numbers of an answer mean. One holds for a whole file, so that no row is read in
/// whichever way suits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Each is its digit, or 0 for a blank.
    Digits,
    /// An HRM trainer's: 0 is padding, 1 a blank, and any other its digit plus 1.
    Tokens,
}

impl Notation {
    /// Both notations.
    pub const ALL: &[Self] = &[Self::Digits, Self::Tokens];

    /// Its name in `--numbers`.
    pub fn name(self) -> &'static str {
        ["digits", "tokens"][self as usize]
    }

    /// That of a sample of puzzles and their answers: tokens if most arrays hold the number above
    /// the largest digit, or if most clues come back one higher.
    pub fn of<'a>(
        sample: impl IntoIterator<Item = (&'a [u8], &'a FieldValue)>,
        size: Size,
    ) -> Self {
        let (mut arrays, mut with_top_token, mut clues, mut raised) = (0, 0, 0, 0);
        for (puzzle, answer) in sample {
            let Some(numbers) = answer.numbers(size) else {
                continue;
            };
            arrays += 1;
            with_top_token += usize::from(numbers.contains(&(size.side() as u8 + 1)));
            for (&clue, &number) in puzzle.iter().zip(&*numbers).filter(|cell| *cell.0 != 0) {
                clues += 1;
                raised += usize::from(number.checked_sub(1) == Some(clue));
            }
        }
        match 2 * with_top_token > arrays || 2 * raised > clues {
            true => Self::Tokens,
            false => Self::Digits,
        }
    }

    /// The cells that an answer to `puzzle` gives, which may be no board.
    pub fn cells(self, puzzle: &[u8], answer: &FieldValue, size: Size) -> Cells {
        match (answer.numbers(size), self) {
            (None, _) => answer_to(puzzle, &answer.text(), size).unwrap_or_default(),
            (Some(numbers), Self::Digits) => numbers,
            (Some(tokens), Self::Tokens) => {
                let mut cells = [0; 256];
                for (cell, token) in cells.iter_mut().zip(&*tokens) {
                    *cell = token.saturating_sub(1);
                }
                Cells::from_cells(cells.get(..tokens.len()).unwrap_or_default())
            }
        }
    }
}
