//! Chains as sentences.

use alloc::{string::String, vec::Vec};

use super::{Group, Node};
use crate::rating::cells::House;
use crate::rating::round::Why;
use crate::rating::{Chain, Claim, Technique};

/// That a candidate is true, or false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fact {
    pub node: Node,
    pub holds: bool,
}

impl Fact {
    #[inline]
    pub fn negated(self) -> Self {
        Self {
            holds: !self.holds,
            ..self
        }
    }

    pub fn claim(self) -> Claim {
        Claim {
            candidate: self.node.candidate(),
            holds: self.holds,
        }
    }
}

impl Node {
    #[inline]
    pub fn is(self, holds: bool) -> Fact {
        Fact { node: self, holds }
    }
}

/// Why a fact follows from earlier ones.
#[derive(Clone, Copy)]
pub enum Cause {
    Assumed,
    /// A candidate that shares a group with it is true.
    Excluded,
    /// The others of this group are false.
    LastOf(Group),
    /// A pattern that the false candidates have uncovered removes it.
    Pattern(Technique),
}

/// `if r1c1=5, then r1c7≠5, r3c8=5 (the last place for 5 in box 3), …`
pub fn tell(facts: impl IntoIterator<Item = (Fact, Cause)>) -> Chain {
    let (mut claims, mut text) = (Vec::with_capacity(16), String::with_capacity(256));
    for (fact, cause) in facts {
        let lead = ["if ", ", then ", ", "][claims.len().min(2)];
        let claim @ Claim { candidate, holds } = fact.claim();
        let sign = if holds { "=" } else { "≠" };
        text.extend([lead, candidate.cell.name(), sign, candidate.digit.name()]);
        match cause {
            Cause::Assumed | Cause::Excluded => {}
            Cause::LastOf(group) => match group.house().map(House::words) {
                Some([kind, number]) => text.extend([" (last place in ", kind, number, ")"]),
                None => text.push_str(" (last candidate)"),
            },
            Cause::Pattern(technique) => text.extend([" (", technique.name(), ")"]),
        }
        claims.push(claim);
    }
    Chain { claims, text }
}

impl Why {
    pub fn from_chains(reason: String, chains: Vec<Chain>) -> Self {
        let claims = chains.iter().flat_map(Chain::claims);
        let cells = claims.fold(0, |cells, claim| cells | 1 << claim.candidate.cell.index());
        Self {
            cells,
            reason,
            chains,
        }
    }
}
