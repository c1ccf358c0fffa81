//! Dynamic forcing chains: assume in turn that each candidate is true, and that it is false, and
//! follow the singles, or the singles and simple patterns.
//!
//! An assumption that leads to a contradiction is wrong. And a fact holds if it follows from
//! every member of a group, or from a candidate both when it is true and when it is false.

use alloc::{vec, vec::Vec};

use super::prelude::*;
use crate::rating::chains::{ByNode, Fact, Frame, Group, Node, Propagation, Rules};

pub fn find(scene: &Scene, round: &mut Round) {
    find_with(scene, Technique::DynamicChains, Rules::Singles, round);
}

pub fn find_plus(scene: &Scene, round: &mut Round) {
    find_with(scene, Technique::DynamicChainsPlus, Rules::Patterns, round);
}

fn find_with(scene: &Scene, technique: Technique, rules: Rules, round: &mut Round) {
    let frame = Frame::new(scene.puzzle, scene.position);
    let position = &frame.position;
    let mut search = Search::new(scene, &frame, technique, rules);
    let mut outcomes = Outcomes::new(position);
    for node in Node::all(position) {
        for assumption in [node.is(false), node.is(true)] {
            search.try_assumption(assumption, round);
            outcomes.record(assumption, &search.propagation);
        }
    }
    for group in Group::all().filter(|group| group.slots(position) != 0) {
        let cases = group.members(position).map(|node| node.is(true));
        search.offer_agreed(&outcomes, cases, round, || {
            format!("every {}", frame.own_group(group))
        });
    }
    for node in Node::all(position).filter(|node| position.digits(node.cell()).size() > 2) {
        let cases = [node.is(true), node.is(false)];
        search.offer_agreed(&outcomes, cases.into_iter(), round, || {
            let [on, off] = cases.map(|case| frame.own(case).claim());
            format!("each of {on} and {off}")
        });
    }
}

/// What each assumption leads to.
struct Outcomes {
    numbers: ByNode<u16>,
    nodes: usize,
    /// For each assumption, the false and the true candidates.
    known: Vec<[Marks; 2]>,
    /// For each assumption and each node, the claims of the chain between them.
    claims: Vec<u16>,
}

impl Outcomes {
    fn new(position: &Position) -> Self {
        let (mut numbers, mut nodes) = (ByNode::default(), 0);
        for node in Node::all(position) {
            numbers[node] = nodes as u16;
            nodes += 1;
        }
        Self {
            numbers,
            nodes,
            known: vec![[Marks::NONE; 2]; 2 * nodes],
            claims: vec![0; 2 * nodes * nodes],
        }
    }

    fn row(&self, assumption: Fact) -> usize {
        2 * usize::from(self.numbers[assumption.node]) + usize::from(assumption.holds)
    }

    fn place(&self, assumption: Fact, node: Node) -> usize {
        self.row(assumption) * self.nodes + usize::from(self.numbers[node])
    }

    fn record(&mut self, assumption: Fact, propagation: &Propagation) {
        let row = self.row(assumption);
        self.known[row] = *propagation.known();
        for (node, claims) in propagation.claims() {
            let place = self.place(assumption, node);
            self.claims[place] = claims;
        }
    }
}

/// Follows assumptions in the canonical form, and offers what they prove of the puzzle itself.
pub struct Search<'a> {
    position: &'a Position,
    frame: &'a Frame,
    technique: Technique,
    rules: Rules,
    propagation: Propagation<'a>,
}

impl<'a> Search<'a> {
    pub fn new(scene: &Scene<'a>, frame: &'a Frame, technique: Technique, rules: Rules) -> Self {
        let propagation = Propagation::new(&frame.position, rules);
        Self {
            position: scene.position,
            frame,
            technique,
            rules,
            propagation,
        }
    }

    /// Follows an assumption, and offers its denial if it leads to a contradiction.
    pub fn try_assumption(&mut self, assumption: Fact, round: &mut Round) {
        let Err(contradiction) = self.propagation.assume(assumption) else {
            return;
        };
        let claims = self.propagation.claims_of(&contradiction);
        let grade = self.technique.with_claims(claims);
        let wrong = self.frame.own(assumption);
        round.settle(self.position, grade, wrong.negated(), || {
            let chains = self.propagation.chains_of(&contradiction);
            let chains = chains.map(|chain| self.frame.tell(chain));
            let ends = chains.iter().filter_map(|chain| chain.claims().last());
            let (wrong, ends) = (wrong.claim(), say::list(ends, "and"));
            let reason = format!("{wrong} would lead to both {ends}");
            Why::from_chains(reason, chains.into())
        });
    }

    /// Offers the facts that follow from each of `cases`, one of which is true.
    fn offer_agreed(
        &self,
        outcomes: &Outcomes,
        cases: impl Iterator<Item = Fact> + Clone,
        round: &mut Round,
        subject: impl Fn() -> String,
    ) {
        for holds in [false, true] {
            let known = |case| outcomes.known[outcomes.row(case)][usize::from(holds)];
            let agreed = cases
                .clone()
                .map(known)
                .fold(self.frame.position.marks, |all, marks| all & marks);
            for digit in 0..9 {
                for node in agreed[digit].ones().map(|cell| Node::new(cell, digit)) {
                    let claims = cases
                        .clone()
                        .map(|case| usize::from(outcomes.claims[outcomes.place(case, node)]));
                    let grade = self.technique.with_claims(claims.sum());
                    if !round.admits(grade) {
                        continue;
                    }
                    let fact = self.frame.own(node.is(holds));
                    round.settle(self.position, grade, fact, || {
                        let reason = format!("{} leads to {}", subject(), fact.claim());
                        let chains = cases.clone().map(|case| self.chain(case, node));
                        Why::from_chains(reason, chains.collect())
                    });
                }
            }
        }
    }

    fn chain(&self, assumption: Fact, node: Node) -> crate::rating::Chain {
        let mut propagation = Propagation::new(&self.frame.position, self.rules);
        // What comes before a contradiction follows all the same.
        let _ = propagation.assume(assumption);
        self.frame.tell(propagation.chain_to(node))
    }
}
