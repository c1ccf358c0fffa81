//! What solvers answer.

use core::{fmt, ops::ControlFlow};

use crate::Grid;

/// A solver's answer and the effort behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Report<T> {
    /// The answer, unless the work limit came first.
    pub answer: Result<T, GaveUp>,
    /// How often the solver made a choice that it did not know to be forced.
    pub guesses: u64,
}

impl<T> Report<T> {
    /// The report of a search that reached its answer.
    pub const fn finished(answer: T, guesses: u64) -> Self {
        Self {
            answer: Ok(answer),
            guesses,
        }
    }

    /// The report of a search that reached its work limit.
    pub const fn gave_up(guesses: u64) -> Self {
        Self {
            answer: Err(GaveUp),
            guesses,
        }
    }

    /// The same report with its answer converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Report<U> {
        Report {
            answer: self.answer.map(convert),
            guesses: self.guesses,
        }
    }
}

/// Whether a puzzle has no solution, one or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// No grid agrees with the clues.
    Unsolvable,
    /// This grid alone does.
    Unique(Grid),
    /// Two or more do.
    Multiple,
}

impl Outcome {
    /// The solution, if it is the only one.
    pub const fn unique(self) -> Option<Grid> {
        match self {
            Self::Unique(grid) => Some(grid),
            Self::Unsolvable | Self::Multiple => None,
        }
    }
}

/// What the visitor of a solution answers.
#[inline(always)]
pub(super) fn continue_if(wants_more: bool) -> ControlFlow<()> {
    match wants_more {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    }
}

/// The solver reached its work limit, which says nothing about the puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GaveUp;

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the solver reached its work limit and gave up")
    }
}

impl core::error::Error for GaveUp {}
