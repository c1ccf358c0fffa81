//! A deduction, with its reason.

use alloc::{string::String, vec::Vec};
use core::fmt;

use super::{Rating, Technique};
use crate::parts::{Candidate, Cell};

/// That a cell holds a digit, displayed as `r1c2=5`, or that it does not: `r1c2≠5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Claim {
    /// The cell and the digit.
    pub candidate: Candidate,
    /// Whether the cell holds the digit.
    pub holds: bool,
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.holds { '=' } else { '≠' };
        write!(f, "{}{sign}{}", self.candidate.cell, self.candidate.digit)
    }
}

/// An assumption and what follows from it. It is displayed as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub(super) claims: Vec<Claim>,
    pub(super) text: String,
}

impl Chain {
    /// The assumption, then claims that each follow from earlier ones.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }
}

impl fmt::Display for Chain {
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
/// | `technique`, `rating` | Such as `"x-chain"` and `6.6`. |
/// | `placement`, `removals` | `{"cell":"r1c2","digit":5}` or null, and a list of such candidates. |
/// | `cells`, `reason` | A list of cells, and a sentence. |
/// | `chains` | For each chain, a list of claims such as `{"cell":"r1c2","digit":5,"holds":false}`. |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) placement: Option<Candidate>,
    pub(super) removals: Vec<Candidate>,
    pub(super) cells: Vec<Cell>,
    pub(super) reason: String,
    pub(super) chains: Vec<Chain>,
}

impl Step {
    /// The technique used.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard this step is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The digit placed, which also leaves the candidates of every cell that sees it.
    pub fn placement(&self) -> Option<Candidate> {
        self.placement
    }

    /// The candidates removed, in reading order. There are none if a digit is placed.
    pub fn removals(&self) -> &[Candidate] {
        &self.removals
    }

    /// The cells of the pattern, in reading order, for highlighting.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Why the step is right, in English.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The chains that the reason speaks of, if any. In a nested step each is followed by its inner
    /// chains, which may also rest on its claims.
    pub fn chains(&self) -> &[Chain] {
        &self.chains
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let holds = self.placement.is_some();
        for (index, &candidate) in self.placement.iter().chain(&self.removals).enumerate() {
            let gap = if index == 0 { "" } else { ", " };
            write!(f, "{gap}{}", Claim { candidate, holds })?;
        }
        write!(f, ": {}", self.reason)
    }
}
