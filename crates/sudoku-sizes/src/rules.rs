//! What makes a board valid, and what such boards can have.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;
use core::num::Wrapping;

use crate::Board;
use crate::error::{Error, refuse};
use crate::size::{MAX_SIDE, Size};
use crate::variant::{Marked, RuleSet, Shape};

/// The rules of a board: every digit once in each row, column and box of a [`Size`], and those of
/// any variant.
///
/// Ask them what boards [offer](Self::offers), and not their size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    variant: Option<Arc<Variant>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Variant {
    /// Those of many boards, each of which has marks of its own.
    Set(RuleSet),
    Marked(Marked),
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
    /// [Search traces](crate::Board::search_trace), and steps that explain a solution.
    Traces,
}

impl Rules {
    /// The plain rules of a size.
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            variant: None,
        }
    }

    /// The rules of puzzles of this size that are to be [made](crate::VariantStream) with some more.
    /// Each such puzzle has rules of its own, with its marks.
    #[must_use]
    pub fn with(self, set: RuleSet) -> Self {
        let variant = (!set.is_classic()).then(|| Arc::new(Variant::Set(set)));
        Self { variant, ..self }
    }

    pub(crate) fn marked(size: Size, marked: Marked) -> Self {
        let variant = (!marked.is_empty()).then(|| Arc::new(Variant::Marked(marked)));
        Self { size, variant }
    }

    /// The rules of a batch in which boards may have any marks.
    pub(crate) fn various(size: Size) -> Self {
        let variant = Some(Arc::new(Variant::Set(RuleSet::default())));
        Self { size, variant }
    }

    /// Whether there is no rule but those of rows, columns and boxes.
    #[inline]
    pub const fn is_classic(&self) -> bool {
        self.variant.is_none()
    }

    /// What was given to [`with`](Self::with).
    pub fn set(&self) -> RuleSet {
        match self.variant.as_deref() {
            Some(Variant::Set(set)) => *set,
            _ => RuleSet::default(),
        }
    }

    pub(crate) fn marks(&self) -> &Marked {
        match self.variant.as_deref() {
            Some(Variant::Marked(marked)) => marked,
            _ => Marked::NONE,
        }
    }

    /// Whether regions of other shapes take the place of the boxes.
    pub fn has_regions(&self) -> bool {
        self.marks().has_regions() || self.set().has_regions()
    }

    /// A puzzle's further rules and all its marks in words, on several lines. It is empty for a
    /// classic puzzle.
    pub fn words(&self) -> String {
        self.marks().words(self.size, true)
    }

    /// The sentences of [`words`](Self::words), without the lists of marks, for beside a drawing.
    pub fn sentences(&self) -> String {
        self.marks().words(self.size, false)
    }

    /// The drawing of a puzzle's marks, from the bottom up.
    pub fn shapes(&self) -> Vec<Shape> {
        self.marks().shapes(self.size)
    }

    /// The size of the boards.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whether such boards have a feature.
    pub fn offers(&self, feature: Feature) -> bool {
        match feature {
            _ if !self.is_classic() => false,
            Feature::Traces => true,
            Feature::Forms => self.size <= Size::Nine,
            _ => self.size == Size::Nine,
        }
    }

    /// Refuses a feature that such boards lack, and says what they have instead.
    pub fn require(&self, feature: Feature) -> Result<(), Error> {
        match feature {
            _ if self.offers(feature) => Ok(()),
            _ if !self.is_classic() => refuse!(
                "{} only for the classic rules, not for {self} puzzles",
                match feature {
                    Feature::Ratings => "Sudoku Explainer's ratings, techniques and steps are",
                    Feature::Ranks => "ranks are",
                    Feature::Forms => "minlex forms are",
                    Feature::Shuffling => "the shuffle method is",
                    Feature::Solvers => "the choice of solvers is",
                    Feature::Filler => "the original filler is",
                    Feature::Traces => "search traces are",
                }
            ),
            Feature::Traces => Ok(()),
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
        self.size.side() > 9 || !self.is_classic()
    }

    /// The guesses without a new solution after which a search gives up, unless told otherwise. They
    /// take from seconds to a minute. It may rise in a later release.
    pub const fn work_limit(&self) -> u64 {
        match self.is_classic() {
            true => Board::WORK_LIMIT,
            false => 30 * Board::WORK_LIMIT,
        }
    }

    /// The most boards that a thread should take at once to solve, since any may be a slow one.
    pub const fn batch_boards(&self) -> usize {
        match self.size.side() {
            16.. => 8,
            10.. => 64,
            _ if !self.is_classic() => 64,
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
            _ if !self.is_classic() => {
                let breach = || self.marks().find_breach(self.size, cells, |_, _| Some(()));
                cells.len() == self.size.cells() && breach().is_some()
            }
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
        match self.set() {
            _ if self.is_classic() => self.size.fmt(f),
            set if set.is_classic() => write!(f, "{} variant", self.size),
            set => write!(f, "{} {set}", self.size),
        }
    }
}
