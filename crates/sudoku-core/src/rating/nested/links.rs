//! The strong links at a stage, and which candidates chains of them remove. That is found for all
//! candidates at once, as a closure of sets.

use alloc::{vec, vec::Vec};

use super::graph::{Graph, Stage};
use crate::rating::chains::Group;
use crate::rating::set::Set;

pub struct Links<'a, const W: usize> {
    pub graph: &'a Graph<'a, W>,
    pub open: Set<W>,
    /// The ends of strong links.
    pub linked: Set<W>,
    /// For each of those, the other ends.
    pub partners: Vec<Set<W>>,
    /// For each of those, the nodes whose truth makes it true, by one strong link or more.
    causes: Vec<Set<W>>,
    /// For each open node, the nodes whose truth makes it false.
    threats: Vec<Set<W>>,
    /// Pairs of linked nodes, of which the first makes the second true.
    implications: Vec<[u16; 2]>,
}

impl<'a, const W: usize> Links<'a, W> {
    pub fn new(graph: &'a Graph<'a, W>) -> Self {
        let sets = || vec![Set::EMPTY; graph.nodes.len()];
        Self {
            graph,
            open: Set::EMPTY,
            linked: Set::EMPTY,
            partners: sets(),
            causes: sets(),
            threats: sets(),
            implications: Vec::new(),
        }
    }

    /// Moves to a stage.
    pub fn connect(&mut self, stage: &Stage<W>) {
        for node in self.linked.ones() {
            self.partners[node] = Set::EMPTY;
            self.causes[node] = Set::EMPTY;
        }
        (self.open, self.linked) = (stage.open, Set::EMPTY);
        for group in stage.groups_of(2..=2) {
            let ends = self.members(group);
            self.linked |= ends;
            let first = ends.lowest();
            let second = stage.tallies[group.index()].sum() - first;
            for [end, other] in [[first, second], [second, first]] {
                self.partners[end].insert(other);
                self.causes[end] |= self.graph.rivals[other] & self.open;
            }
        }
        self.implications.clear();
        for node in self.linked.ones() {
            let causes = (self.causes[node] & self.linked).without(Set::one(node));
            for cause in causes.ones() {
                self.implications.push([cause as u16, node as u16]);
            }
        }
        loop {
            let mut added = Set::EMPTY;
            for &[cause, effect] in &self.implications {
                let more = self.causes[usize::from(cause)];
                added |= more.without(self.causes[usize::from(effect)]);
                self.causes[usize::from(effect)] |= more;
            }
            if added.is_empty() {
                break;
            }
            self.implications.reverse();
        }
    }

    /// The open members of a group.
    #[inline(always)]
    pub fn members(&self, group: Group) -> Set<W> {
        self.graph.members(group) & self.open
    }

    /// The nodes whose truth makes them false.
    pub fn self_refuting(&self) -> Set<W> {
        let refuted = |node: usize| self.causes[node] & self.graph.rivals[node];
        Set::union(self.linked.ones().map(refuted))
    }

    /// Each group of more than two that some nodes' truth leaves empty, with those nodes.
    pub fn emptied(&mut self, stage: &Stage<W>) -> Vec<(Group, Set<W>)> {
        self.threats.copy_from_slice(&self.graph.rivals);
        for node in self.linked.ones() {
            let causes = self.causes[node];
            for rival in (self.graph.rivals[node] & self.open).ones() {
                self.threats[rival] |= causes;
            }
        }
        let threatened = stage.groups_of(3..=9).filter_map(|group| {
            let members = self.members(group).ones();
            let threats = members.fold(self.open, |all, member| all & self.threats[member]);
            (!threats.is_empty()).then_some((group, threats))
        });
        threatened.collect()
    }
}
