//! What a pattern or inner chains prove while an assumption stands.

use alloc::vec::Vec;

use super::graph::Literal;
use crate::rating::Technique;
use crate::rating::chains::{Cause, Group};
use crate::rating::set::Set;

/// The shape of an argument by chains. Between equal lengths, the first of these is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Argument {
    /// The conclusion follows from each candidate of a cell.
    Cell(Group),
    /// It follows from each place of a digit in a house.
    House(Group),
    /// Its denial leads to a contradiction.
    Contradiction,
}

impl Argument {
    #[inline]
    pub fn by_cases(group: Group) -> Self {
        match group.house() {
            Some(_) => Self::House(group),
            None => Self::Cell(group),
        }
    }
}

/// An argument for a conclusion. The lowest is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Proof {
    /// Those of its chains, and of the chains inside them.
    pub claims: u32,
    pub argument: Argument,
    pub conclusion: Literal,
}

pub struct Lemma<const W: usize> {
    pub technique: Technique,
    /// A pattern has none, and adds nothing to a length.
    pub proof: Option<Proof>,
    /// The nodes that its chains make claims about.
    pub nodes: Set<W>,
    /// It rests on those of these nodes that are false.
    pub support: Set<W>,
    /// Empty unless a step is being explained.
    pub chains: Vec<Told>,
}

impl<const W: usize> Lemma<W> {
    pub fn new(technique: Technique, proof: Option<Proof>) -> Self {
        Self {
            technique,
            proof,
            nodes: Set::EMPTY,
            support: Set::EMPTY,
            chains: Vec::new(),
        }
    }

    #[inline]
    pub fn claims(&self) -> u32 {
        self.proof.map_or(0, |proof| proof.claims)
    }

    /// Whether the two count once in a step that uses both.
    #[inline]
    pub fn repeats(&self, other: &Self) -> bool {
        self.proof == other.proof && self.nodes == other.nodes
    }
}

/// A chain, ready to be put in words.
#[derive(Clone)]
pub struct Told {
    /// For an inner chain, what it helps to show, and the node that is assumed meanwhile.
    pub purpose: Option<(Literal, usize)>,
    pub claims: Vec<(Literal, Cause)>,
}

impl Told {
    /// If a leads to b, then not b leads to not a, by the same links.
    pub fn reverse(&mut self) {
        let facts = self.claims.iter().rev().map(|(fact, _)| fact.negated());
        let causes = self.claims.iter().rev().map(|&(_, cause)| cause);
        self.claims = facts
            .zip([Cause::Assumed].into_iter().chain(causes))
            .collect();
    }
}
