//! The shortest proofs that the trails of all assumptions at a stage allow.

use alloc::vec::Vec;

use super::graph::{Graph, Literal, Stage};
use super::lemma::{Argument, Lemma, Proof};
use super::trail::{End, Trail};
use crate::rating::chains::Group;
use crate::rating::set::Set;

/// A stage, with the trail of each of its open nodes.
pub struct Survey<'a, const W: usize> {
    pub graph: &'a Graph<'a, W>,
    pub stage: &'a Stage<W>,
    pub trails: &'a [Trail<W>],
}

impl<const W: usize> Survey<'_, W> {
    /// The best proof of each conclusion, best first.
    pub fn proofs(&self) -> Vec<Proof> {
        let mut best = alloc::vec![None; 2 * self.trails.len()];
        for node in self.stage.open.ones() {
            if self.trails[node].contradiction.is_some() {
                let denial = Literal::new(node, false);
                self.offer(Argument::Contradiction, denial, &mut best);
            }
        }
        for group in self.stage.groups_of(2..=9) {
            self.offer_agreed(group, &mut best);
        }
        let mut proofs: Vec<Proof> = best.into_iter().flatten().collect();
        proofs.sort_unstable();
        proofs
    }

    /// The nodes that an argument assumes in turn.
    #[inline(always)]
    pub fn cases(&self, argument: Argument, conclusion: Literal) -> Set<W> {
        match argument {
            Argument::Contradiction => Set::one(conclusion.node()),
            Argument::Cell(group) | Argument::House(group) => {
                self.graph.members(group) & self.stage.open
            }
        }
    }

    /// Calls `visit` with each chain of an argument.
    #[inline(always)]
    pub fn each_chain<'a>(
        &'a self,
        argument: Argument,
        conclusion: Literal,
        mut visit: impl FnMut(&'a Trail<W>, End),
    ) {
        for case in self.cases(argument, conclusion).ones() {
            let trail = &self.trails[case];
            match trail.contradiction {
                Some(ends) if argument == Argument::Contradiction => {
                    ends.into_iter().for_each(|end| visit(trail, end));
                }
                _ => visit(trail, trail.end(conclusion)),
            }
        }
    }

    #[inline]
    fn offer_agreed(&self, group: Group, best: &mut [Option<Proof>]) {
        let mut agreed: [Set<W>; 2] = [self.stage.open; 2];
        for case in (self.graph.members(group) & self.stage.open).ones() {
            let [falses, trues] = self.trails[case].known;
            agreed = [agreed[0] & falses, agreed[1] & trues];
        }
        if (agreed[0] | agreed[1]).is_empty() {
            return;
        }
        for holds in [false, true] {
            for node in agreed[usize::from(holds)].ones() {
                self.offer(Argument::by_cases(group), Literal::new(node, holds), best);
            }
        }
    }

    #[inline]
    fn offer(&self, argument: Argument, conclusion: Literal, best: &mut [Option<Proof>]) {
        let best = &mut best[conclusion.index()];
        let (mut own, mut most_nested) = (0, 0);
        self.each_chain(argument, conclusion, |trail, end| {
            let (claims, nested) = trail.claims(end);
            (own, most_nested) = (own + claims, most_nested.max(nested));
        });
        let proof = |claims| Proof {
            claims,
            argument,
            conclusion,
        };
        if best.is_some_and(|best| best < proof(own + most_nested)) {
            return;
        }
        let proof = match most_nested {
            0 => proof(own),
            _ => proof(own + self.nested_claims(argument, conclusion)),
        };
        *best = Some(best.map_or(proof, |best| best.min(proof)));
    }

    /// The claims of the different lemmas in an argument.
    fn nested_claims(&self, argument: Argument, conclusion: Literal) -> u32 {
        let mut lemmas: Vec<&Lemma<W>> = Vec::with_capacity(64);
        self.each_chain(argument, conclusion, |trail, end| {
            let earlier = lemmas.len();
            for lemma in trail.lemmas(end).filter(|lemma| lemma.proof.is_some()) {
                if !lemmas[..earlier].iter().any(|other| lemma.repeats(other)) {
                    lemmas.push(lemma);
                }
            }
        });
        lemmas.iter().map(|lemma| lemma.claims()).sum()
    }
}
