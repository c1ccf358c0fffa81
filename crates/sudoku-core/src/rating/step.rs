//! A deduction, with its reason.

use alloc::{string::String, vec::Vec};
use core::fmt::{self, Debug, Display};

use super::{Rating, Technique};
use crate::Puzzle;
use crate::parts::{Candidate, Cell, Digit};

/// The types in which steps speak of a kind of board. Those of [`Puzzle`] are the default
/// everywhere, and sudoku-sizes has those of other sizes.
pub trait Terms: Clone + Debug + Eq {
    /// A cell, displayed as `r4c7`.
    type Cell: Copy + Debug + Display + Eq;
    /// A digit, displayed as one character.
    type Digit: Copy + Debug + Display + Eq;
    /// A kind of deduction, displayed as its name.
    type Technique: Copy + Debug + Display + Eq;
    /// How hard a step is, where that has a figure.
    type Rating: Copy + Debug + Eq + Into<Option<Rating>>;
}

impl Terms for Puzzle {
    type Cell = Cell;
    type Digit = Digit;
    type Technique = Technique;
    type Rating = Rating;
}

/// That a cell holds a digit, displayed as `r1c2=5`, or that it does not: `r1c2≠5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Claim<C = Cell, D = Digit> {
    /// The cell and the digit.
    pub candidate: Candidate<C, D>,
    /// Whether the cell holds the digit.
    pub holds: bool,
}

impl<C: Display, D: Display> Display for Claim<C, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, digit } = &self.candidate;
        match self.holds {
            true => write!(f, "{cell}={digit}"),
            false => write!(f, "{cell}≠{digit}"),
        }
    }
}

/// An assumption and what follows from it. It is displayed as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain<C = Cell, D = Digit> {
    pub(super) claims: Vec<Claim<C, D>>,
    pub(super) text: String,
}

impl<C, D> Chain<C, D> {
    /// The chain of these claims, which `text` tells.
    pub fn new(claims: Vec<Claim<C, D>>, text: String) -> Self {
        Self { claims, text }
    }

    /// The assumption, then claims that each follow from earlier ones.
    pub fn claims(&self) -> &[Claim<C, D>] {
        &self.claims
    }
}

impl<C, D> Display for Chain<C, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// One deduction, which either places a digit or removes candidates.
///
/// It is displayed as its result and its reason: `r5c5=9: r5c5 is the last blank cell of …`.
///
/// # JSON
///
/// With the `serde` feature, it is written as `sudoku explain --json` prints it.
///
/// | Field | Value |
/// |---|---|
/// | `technique`, `rating` | Such as `"x-chain"` and `6.6`. Other sizes have null for a rating. |
/// | `placement`, `removals` | `{"cell":"r1c2","digit":5}` or null, and a list of such candidates. |
/// | `cells`, `reason` | A list of cells, and a sentence. |
/// | `chains` | For each chain, a list of claims such as `{"cell":"r1c2","digit":5,"holds":false}`. |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step<B: Terms = Puzzle> {
    pub(super) technique: B::Technique,
    pub(super) rating: B::Rating,
    pub(super) placement: Option<Candidate<B::Cell, B::Digit>>,
    pub(super) removals: Vec<Candidate<B::Cell, B::Digit>>,
    pub(super) cells: Vec<B::Cell>,
    pub(super) reason: String,
    pub(super) chains: Vec<Chain<B::Cell, B::Digit>>,
}

impl Step {
    /// The same step in the terms of another kind of board.
    pub fn convert<B>(self) -> Step<B>
    where
        B: Terms<Cell: From<Cell>, Digit: From<Digit>>,
        B: Terms<Technique: From<Technique>, Rating: From<Rating>>,
    {
        let candidate = |it: Candidate| Candidate {
            cell: it.cell.into(),
            digit: it.digit.into(),
        };
        let claim = |it: Claim| Claim {
            candidate: candidate(it.candidate),
            holds: it.holds,
        };
        let chain = |it: Chain| Chain::new(it.claims.into_iter().map(claim).collect(), it.text);
        Step {
            technique: self.technique.into(),
            rating: self.rating.into(),
            placement: self.placement.map(candidate),
            removals: self.removals.into_iter().map(candidate).collect(),
            cells: self.cells.into_iter().map(Into::into).collect(),
            reason: self.reason,
            chains: self.chains.into_iter().map(chain).collect(),
        }
    }
}

impl<B: Terms> Step<B> {
    /// The step that proves one claim, for the logic of another kind of board.
    pub fn new(
        Claim { candidate, holds }: Claim<B::Cell, B::Digit>,
        (technique, rating): (B::Technique, B::Rating),
        cells: Vec<B::Cell>,
        reason: String,
        chains: Vec<Chain<B::Cell, B::Digit>>,
    ) -> Self {
        Self {
            technique,
            rating,
            placement: holds.then_some(candidate),
            removals: Vec::from_iter((!holds).then_some(candidate)),
            cells,
            reason,
            chains,
        }
    }

    /// The technique used.
    pub fn technique(&self) -> B::Technique {
        self.technique
    }

    /// How hard this step is.
    pub fn rating(&self) -> B::Rating {
        self.rating
    }

    /// The digit placed, which also leaves the candidates of every cell that sees it.
    pub fn placement(&self) -> Option<Candidate<B::Cell, B::Digit>> {
        self.placement
    }

    /// The candidates removed, in reading order. There are none if a digit is placed.
    pub fn removals(&self) -> &[Candidate<B::Cell, B::Digit>] {
        &self.removals
    }

    /// The cells of the pattern, in reading order, for highlighting.
    pub fn cells(&self) -> &[B::Cell] {
        &self.cells
    }

    /// Why the step is right, in English.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The chains that the reason speaks of, if any. In a nested step each is followed by its inner
    /// chains, which may also rest on its claims.
    pub fn chains(&self) -> &[Chain<B::Cell, B::Digit>] {
        &self.chains
    }
}

impl<B: Terms> Display for Step<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let holds = self.placement.is_some();
        for (index, &candidate) in self.placement.iter().chain(&self.removals).enumerate() {
            if index > 0 {
                f.write_str(", ")?;
            }
            Display::fmt(&Claim { candidate, holds }, f)?;
        }
        f.write_str(": ")?;
        f.write_str(&self.reason)
    }
}
