use alloc::{format, string::String};

use crate::Puzzle;
use crate::rating::{Claim, Step, Terms};

/// What a player should do next, from [`Game::hint`](super::Game::hint).
///
/// With the `serde` feature, it is written as its value under the name `mistake` or `step`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(
    feature = "serde",
    serde(bound = "Claim<B::Cell, B::Digit>: serde::Serialize, Step<B>: serde::Serialize")
)]
#[non_exhaustive]
pub enum Hint<B: Terms = Puzzle> {
    /// Take back this claim, which is one of the game's [`mistakes`](super::Game::mistakes).
    Mistake(Claim<B::Cell, B::Digit>),
    /// Make this deduction.
    Step(Step<B>),
}

/// How much of a hint to give away, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// Where to look.
    Place,
    /// Also the technique, or the kind of mistake.
    Technique,
    /// The move and its reason.
    Move,
}

impl<B: Terms> Hint<B> {
    /// Where to look: the first cell that the move changes.
    pub fn cell(&self) -> B::Cell {
        match self {
            Self::Mistake(Claim { candidate, .. }) => candidate.cell,
            Self::Step(step) => step.placement().unwrap_or_else(|| step.removals()[0]).cell,
        }
    }

    /// The hint in English, whose wording may change between releases. Only [`Detail::Move`] names
    /// a digit. It is one line, followed by a line for each of a step's chains.
    pub fn text(&self, detail: Detail) -> String {
        let cell = self.cell();
        match (self, detail) {
            (Self::Mistake(_), Detail::Place) => format!("there is a mistake in {cell}"),
            (_, Detail::Place) => format!("look at {cell}"),
            (Self::Mistake(claim), Detail::Technique) => match claim.holds {
                true => format!("the digit in {cell} is wrong"),
                false => format!("a digit was wrongly ruled out of {cell}"),
            },
            (Self::Mistake(Claim { candidate, holds }), Detail::Move) => match holds {
                true => format!("the {} in {cell} is wrong: erase it", candidate.digit),
                false => format!("{} was wrongly ruled out of {cell}", candidate.digit),
            },
            (Self::Step(step), Detail::Technique) => {
                format!("look at {cell}, and try {}", step.technique())
            }
            (Self::Step(step), Detail::Move) => {
                let chains = step.chains().iter();
                chains.fold(format!("{step}"), |text, chain| {
                    text + &format!("\n  {chain}")
                })
            }
        }
    }
}
