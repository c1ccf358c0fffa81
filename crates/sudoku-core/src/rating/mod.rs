//! Difficulty on the scale of Sudoku Explainer 1.2.1, and the steps behind it.
//!
//! The solver always takes the easiest steps available, and a puzzle is rated by its hardest.
//!
//! ```
//! use sudoku_core::rating::{Technique, Tier};
//! use sudoku_core::{Cell, Grid, Puzzle};
//!
//! let mut puzzle = Puzzle::from(Grid::first());
//! puzzle.set(Cell::at(4, 4)?, None);
//!
//! let difficulty = puzzle.rate()?;
//! assert_eq!(difficulty.rating.to_string(), "1.0");
//! assert_eq!(difficulty.rating.tier(), Tier::Easy);
//! assert_eq!(difficulty.technique, Some(Technique::LastCell));
//!
//! let hint = puzzle.hint(&[])?.expect("a cell is blank");
//! assert_eq!(hint.reason(), "r5c5 is the last blank cell of box 5, which lacks only 9");
//! # Ok::<(), sudoku_core::Error>(())
//! ```
//!
//! Every puzzle with one solution has a rating, up to 11.9. Most take microseconds, and the very
//! hardest up to a second or so.
//!
//! # Terms
//!
//! A **house** is a row, column or box, and a cell **sees** the other cells of its houses. A
//! **candidate** is a digit that a blank cell may still hold.
//!
//! # Stability
//!
//! A puzzle's [`Difficulty`] and [`Trace`] are the same on every platform and in every release,
//! and equivalent puzzles have the same difficulty. Its [`Steps`] stay the same too, word for word,
//! since datasets store them.

mod bound;
mod cells;
mod chain_techniques;
mod chains;
mod ladder;
mod locks;
mod marks;
mod nested;
mod next_step;
mod position;
mod round;
mod scale;
mod scene;
#[cfg(feature = "serde")]
mod serialized;
mod set;
mod singles;
mod solving;
mod step;
mod stepping;
mod subsets;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod truth;
mod wording;

use alloc::vec::Vec;
use core::ops::RangeInclusive;

pub use crate::parts::Candidate;
pub(crate) use next_step::next_step;
pub use scale::{Rating, Tier};
pub use step::{Chain, Claim, Step, Terms};
pub use stepping::Steps;
pub use technique::Technique;

use crate::{Cell, Digit, Error, Grid, Puzzle};
use solving::Solving;

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Difficulty {
    /// The rating of the hardest step, or 0.0 for a full board.
    pub rating: Rating,
    /// The technique of the hardest step, unless the board is full.
    pub technique: Option<Technique>,
}

/// The digits of a solution in the order in which logic finds them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The same as [`Puzzle::rate`] gives.
    pub difficulty: Difficulty,
    /// One for each blank cell.
    pub placements: Vec<Placement>,
}

/// One digit of a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The cell that is filled.
    pub cell: Cell,
    /// Its digit.
    pub digit: Digit,
    /// The hardest technique used since the placement before, so that steps which only remove
    /// candidates show too.
    pub technique: Technique,
}

impl Puzzle {
    /// The puzzle's rating and hardest technique.
    ///
    /// # Errors
    ///
    /// [`Error::Clash`], [`Error::NoSolution`] or [`Error::SeveralSolutions`], unless the puzzle
    /// has exactly one solution. The other methods that rate and explain refuse it likewise.
    pub fn rate(&self) -> Result<Difficulty, Error> {
        Solving::new(self)?.rate(Rating::from_tenths(0), Rating::BEYOND)
    }

    /// The puzzle's difficulty, if it has exactly one solution and its rating lies in `ratings`.
    ///
    /// No technique above the range is tried, which makes this the quick way to filter.
    pub fn rate_within(&self, ratings: RangeInclusive<Rating>) -> Option<Difficulty> {
        Solving::new(self).ok()?.rate_within(ratings)
    }

    /// Whether [`rate_within`](Self::rate_within) gives a difficulty. If the range is open at the
    /// top, the puzzle is solved only as far as its first step in the range.
    pub(crate) fn is_rated_within(&self, ratings: RangeInclusive<Rating>) -> bool {
        Solving::new(self).is_ok_and(|mut solving| solving.is_within(ratings))
    }

    /// [`rate_within`](Self::rate_within) as carved rows are defined: a puzzle that needs nested
    /// chains counts as [`Rating::BEYOND`], so it lies only in ranges that are open at the top.
    pub(crate) fn rate_unnested_within(
        &self,
        ratings: RangeInclusive<Rating>,
    ) -> Option<Difficulty> {
        Solving::new(self).ok()?.unnested().rate_within(ratings)
    }

    /// Whether [`rate_unnested_within`](Self::rate_unnested_within) gives a difficulty, for a puzzle
    /// whose only solution is `solution`.
    pub(crate) fn is_unnested_within(
        &self,
        solution: &Grid,
        ratings: RangeInclusive<Rating>,
    ) -> bool {
        let solving = Solving::new(self).map(|solving| solving.unnested().knowing(solution));
        solving.is_ok_and(|mut solving| solving.is_within(ratings))
    }

    /// The placements of [`steps`](Self::steps), without the cost of explaining them.
    pub fn trace(&self) -> Result<Trace, Error> {
        Solving::new(self)?.trace()
    }

    /// Every step of the solution, each found when it is asked for.
    pub fn steps(&self) -> Result<Steps, Error> {
        Steps::new(self, &[])
    }

    /// The easiest next step for a player who has placed these digits and ruled out these
    /// candidates, or `None` if the board is full.
    ///
    /// A step may only remove candidates: add them to `ruled_out` to get the one after it.
    /// [`Game::hint`](crate::game::Game::hint) keeps track of them, and points out mistakes.
    ///
    /// # Errors
    ///
    /// Those of [`rate`](Self::rate), so a wrongly placed digit gives [`Error::NoSolution`] or
    /// [`Error::Clash`]; and [`Error::WronglyRuledOut`] for a candidate of the solution.
    pub fn hint(&self, ruled_out: &[Candidate]) -> Result<Option<Step>, Error> {
        Ok(Steps::new(self, ruled_out)?.next())
    }
}
