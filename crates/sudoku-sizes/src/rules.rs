//! What makes a board valid, and what such boards can have.

use core::fmt;
use core::num::Wrapping;

use crate::error::{Error, refuse};
use crate::size::{MAX_SIDE, Size};

/// The rules of a board: every digit once in each row, column and box of a [`Size`].
///
/// Ask them what boards [offer](Self::offers), and not their size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
}

/// Something that the boards of only some [`Rules`] have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// Sudoku Explainer's ratings, with their techniques, steps and hints.
    Ratings,
    /// A number for every grid, and so tests of uniformity.
    Ranks,
    /// [Minlex forms](crate::Board::canonical).
    Forms,
    /// [`Method::Shuffle`](sudoku_core::Method::Shuffle).
    Shuffling,
    /// A choice of [solvers](sudoku_core::solver::Variant).
    Solvers,
    /// The filler of 2008, which always ends.
    Filler,
}

impl Rules {
    /// The plain rules of a size.
    pub const fn new(size: Size) -> Self {
        Self { size }
    }

    /// The size of the boards.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whether such boards have a feature.
    pub fn offers(&self, feature: Feature) -> bool {
        match feature {
            Feature::Forms => self.size <= Size::Nine,
            _ => self.size == Size::Nine,
        }
    }

    /// Refuses a feature that such boards lack, and says what they have instead.
    pub fn require(&self, feature: Feature) -> Result<(), Error> {
        match feature {
            _ if self.offers(feature) => Ok(()),
            Feature::Ratings => refuse!(
                "Sudoku Explainer's ratings, techniques and steps exist only for 9×9; {self} \
                 puzzles have depth, guesses and search_trace"
            ),
            Feature::Ranks => refuse!("only 9×9 grids have a rank, not {self}"),
            Feature::Forms => refuse!(
                "{self} boards have no minlex form; their class is a hash that no transform changes"
            ),
            Feature::Shuffling => refuse!("the shuffle method makes only 9×9 grids, not {self}"),
            Feature::Filler => refuse!("the original filler is only for 9×9 boards, not {self}"),
            Feature::Solvers => refuse!("only 9×9 has a choice of solvers; {self} boards have one"),
        }
    }

    /// Whether grids are so few that splits go by [other keys](crate::SplitBy) than their classes,
    /// and that unrelated rows share solutions.
    pub const fn has_few_grids(&self) -> bool {
        self.size.is_small()
    }

    /// Whether a search on someone's board may reach its limit of work.
    pub const fn may_give_up(&self) -> bool {
        self.size.side() > 9
    }

    /// The most boards that a thread should take at once to solve, since any may be a slow one.
    pub const fn batch_boards(&self) -> usize {
        match self.size.side() {
            16.. => 8,
            10.. => 64,
            _ => 4096,
        }
    }

    /// Whether these are the cells of a board: as many as it has, each a digit or 0 for a blank.
    #[inline(always)]
    pub fn fit(&self, cells: &[u8]) -> bool {
        // Without an early exit, it compiles to vector code.
        let largest = cells.iter().fold(0, |largest, &cell| cell.max(largest));
        cells.len() == self.size.cells() && usize::from(largest) <= self.size.side()
    }

    /// Whether the digits in these cells break a rule. Cells of another number break none.
    pub fn are_broken_by(&self, cells: &[u8]) -> bool {
        // With a constant size, the loops unroll.
        match <&[u8; 81]>::try_from(cells) {
            Ok(cells) if self.size == Size::Nine => has_a_digit_twice(Size::Nine, cells),
            _ => cells.len() == self.size.cells() && has_a_digit_twice(self.size, cells),
        }
    }
}

/// Each row, column and box sums its cells in a word that has four bits for each digit.
#[inline(always)]
fn has_a_digit_twice(size: Size, board: &[u8]) -> bool {
    const ONE_OF: [u64; 256] = {
        let (mut table, mut digit) = ([0; 256], 1);
        while digit <= MAX_SIDE {
            table[digit] = 1 << (4 * (digit - 1));
            digit += 1;
        }
        table
    };
    const MORE_THAN_ONE: u64 = 0xeeee_eeee_eeee_eeee;
    let (side, height) = (size.side(), size.box_rows());
    let (mut columns, mut all) = ([Wrapping(0); MAX_SIDE], 0);
    for band in 0..side / height {
        let mut boxes = [Wrapping(0); MAX_SIDE];
        for row in 0..height {
            let (cells, mut sum) = (&board[(band * height + row) * side..][..side], Wrapping(0));
            for (column, &cell) in cells.iter().enumerate() {
                let one = ONE_OF[usize::from(cell)];
                sum += one;
                columns[column] += one;
                boxes[column / (side / height)] += one;
            }
            all |= sum.0;
        }
        all = boxes[..height].iter().fold(all, |all, sum| all | sum.0);
    }
    // A count of 16 carries over, but such a house crosses others that hold the digit twice.
    columns[..side].iter().fold(all, |all, sum| all | sum.0) & MORE_THAN_ONE != 0
}

impl From<Size> for Rules {
    fn from(size: Size) -> Self {
        Self::new(size)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.fmt(f)
    }
}
