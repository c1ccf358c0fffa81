//! A breadth-first search along links from one assumption, for the shortest chains.

use alloc::vec::Vec;

use super::graph::Literal;
use super::lemma::{Lemma, Told};
use super::links::Links;
use crate::rating::chains::Cause;
use crate::rating::set::Set;

pub struct Ripple<'a, const W: usize> {
    links: &'a Links<'a, W>,
    assumption: Literal,
    /// The false and the true nodes, after each number of strong links.
    layers: Vec<[Set<W>; 2]>,
}

impl<'a, const W: usize> Ripple<'a, W> {
    pub fn new(links: &'a Links<'a, W>) -> Self {
        Self {
            links,
            assumption: Literal::new(0, true),
            layers: Vec::new(),
        }
    }

    /// Follows an assumption until it leads to its own denial, which it reports, or ends.
    pub fn spread(&mut self, assumption: Literal) -> bool {
        let (links, rivals) = (self.links, &self.links.graph.rivals);
        let own = Set::one(assumption.node());
        let [mut falses, mut trues] = match assumption.holds() {
            true => [rivals[assumption.node()] & links.open, own],
            false => [own, Set::EMPTY],
        };
        let mut fresh = falses;
        self.assumption = assumption;
        self.layers.clear();
        loop {
            self.layers.push([falses, trues]);
            if !(falses & trues & own).is_empty() {
                return true;
            }
            let ends = (fresh & links.linked).ones();
            let new = Set::union(ends.map(|end| links.partners[end])).without(trues);
            if new.is_empty() {
                return false;
            }
            fresh = (Set::union(new.ones().map(|node| rivals[node])) & links.open).without(falses);
            trues |= new;
            falses |= fresh;
        }
    }

    /// The nodes that the assumption makes false.
    pub fn falses(&self) -> Set<W> {
        self.layers[self.layers.len() - 1][0]
    }

    /// The claims of the shortest chain to a fact that follows.
    #[inline]
    pub fn claims(&self, fact: Literal) -> u32 {
        2 * self.depth(fact) as u32 + u32::from(self.assumption.holds()) + u32::from(!fact.holds())
    }

    /// The strong links of that chain.
    #[inline]
    fn depth(&self, fact: Literal) -> usize {
        let lacks = |layer: &&[Set<W>; 2]| !layer[usize::from(fact.holds())].has(fact.node());
        self.layers.iter().filter(lacks).count()
    }

    /// Adds that chain to a lemma. Walking back, it takes the lowest node that will do.
    pub fn trace(&self, mut fact: Literal, explain: bool, lemma: &mut Lemma<W>) {
        let (links, graph) = (self.links, self.links.graph);
        let mut depth = self.depth(fact);
        let mut claims = Vec::new();
        while fact != self.assumption {
            let node = fact.node();
            let (earlier, cause) = if fact.holds() {
                depth -= 1;
                let partner = (links.partners[node] & self.layers[depth][0]).lowest();
                let ends = Set::of([node, partner]);
                let mut groups = graph.groups[node].into_iter();
                let group = groups.find(|&group| links.members(group) == ends);
                let group = group.expect("partners are a group");
                lemma.support |= graph.members(group);
                (partner, Cause::LastOf(group))
            } else {
                let rival = (graph.rivals[node] & self.layers[depth][1]).lowest();
                (rival, Cause::Excluded)
            };
            lemma.nodes.insert(node);
            if explain {
                claims.push((fact, cause));
            }
            fact = Literal::new(earlier, !fact.holds());
        }
        if explain {
            claims.push((self.assumption, Cause::Assumed));
            claims.reverse();
            let purpose = None;
            lemma.chains.push(Told { purpose, claims });
        }
    }
}
