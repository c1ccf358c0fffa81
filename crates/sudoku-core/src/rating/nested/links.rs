//! Inner chains that use only the links of one stage: single chains, and multiple chains.
//!
//! Which candidates they remove is found for all at once, as a closure of sets. Only for those
//! does a breadth-first search find the shortest chains.

use alloc::{vec, vec::Vec};

use super::graph::{Graph, Literal, Stage};
use super::lemma::{Argument, Lemma, Proof, Told};
use super::set::Set;
use crate::rating::Technique;
use crate::rating::chains::{Cause, Group};

pub struct Links<'a, const W: usize> {
    graph: &'a Graph<'a, W>,
    open: Set<W>,
    /// The ends of strong links.
    linked: Set<W>,
    /// For each of those, the other ends.
    partners: Vec<Set<W>>,
    /// For each of those, the nodes whose truth makes it true, by one strong link or more.
    causes: Vec<Set<W>>,
    /// For each open node, the nodes whose truth makes it false.
    threats: Vec<Set<W>>,
    /// Pairs of linked nodes, of which the first makes the second true.
    implications: Vec<[u16; 2]>,
    /// The groups of more than two, with the nodes whose truth makes all their members false.
    emptied: Vec<(Group, Set<W>)>,
    /// The false and the true nodes, after each number of strong links from one assumption.
    layers: Vec<[Set<W>; 2]>,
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
            emptied: Vec::new(),
            layers: Vec::new(),
        }
    }

    /// Moves to a stage, and adds a lemma for each fact that a single chain proves there.
    pub fn single(&mut self, stage: &Stage<W>, explain: bool, lemmas: &mut Vec<Lemma<W>>) {
        self.connect(stage);
        let doomed = self.linked.ones().fold(Set::EMPTY, |doomed, node| {
            doomed | self.causes[node] & self.graph.rivals[node]
        });
        for denial in self.denials(doomed) {
            let conclusion = denial.negated();
            if self.spread(denial, Some(conclusion)) {
                let proof = Proof {
                    claims: self.claims(denial, conclusion),
                    argument: Argument::Contradiction,
                    conclusion,
                };
                let mut lemma = Lemma::new(Technique::XyChain, Some(proof));
                self.trace(denial, conclusion, explain, &mut lemma);
                lemmas.push(lemma);
            }
        }
    }

    /// The same for multiple chains, at the stage where [`Self::single`] has just found nothing.
    pub fn multiple(&mut self, stage: &Stage<W>, explain: bool, lemmas: &mut Vec<Lemma<W>>) {
        let graph = self.graph;
        for node in self.open.ones() {
            self.threats[node] = graph.rivals[node] & self.open;
        }
        for node in self.linked.ones() {
            for rival in (graph.rivals[node] & self.open).ones() {
                self.threats[rival] |= self.causes[node];
            }
        }
        self.emptied.clear();
        let mut doomed = Set::EMPTY;
        for group in stage.groups_of(3..=9) {
            let members = (graph.members(group) & self.open).ones();
            let threats = members.fold(self.open, |all, member| all & self.threats[member]);
            if !threats.is_empty() {
                doomed |= threats;
                self.emptied.push((group, threats));
            }
        }
        for denial in self.denials(doomed) {
            self.spread(denial, None);
            let [falses, _] = self.layers[self.layers.len() - 1];
            let cases = |group| graph.members(group) & self.open;
            let denied = |group| cases(group).ones().map(|case| Literal::new(case, false));
            let groups = self.emptied.iter().map(|&(group, _)| group);
            let best = groups
                .filter(|&group| cases(group).without(falses).is_empty())
                .map(|group| {
                    let claims: u32 = denied(group).map(|end| self.claims(denial, end)).sum();
                    (claims, Argument::by_cases(group), group)
                })
                .min();
            let Some((claims, argument, group)) = best else {
                continue;
            };
            let proof = Proof {
                claims,
                argument,
                conclusion: denial.negated(),
            };
            let mut lemma = Lemma::new(Technique::MultipleChains, Some(proof));
            lemma.support = graph.members(group);
            denied(group).for_each(|end| self.trace(denial, end, explain, &mut lemma));
            lemma.chains.iter_mut().for_each(Told::reverse);
            lemmas.push(lemma);
        }
    }

    /// Finds the strong links and the causes.
    fn connect(&mut self, stage: &Stage<W>) {
        let rivals = &self.graph.rivals;
        for node in self.linked.ones() {
            self.partners[node] = Set::EMPTY;
        }
        (self.open, self.linked) = (stage.open, Set::EMPTY);
        for group in stage.groups_of(2..=2) {
            let ends = self.graph.members(group) & self.open;
            self.linked |= ends;
            let first = ends.ones().next().unwrap_or_default();
            let second = stage.tallies[group.index()].sum() - first;
            self.partners[first].insert(second);
            self.partners[second].insert(first);
        }
        self.implications.clear();
        for node in self.linked.ones() {
            let partners = self.partners[node].ones();
            let causes = partners.fold(Set::EMPTY, |all, partner| all | rivals[partner]);
            self.causes[node] = causes & self.open;
            for cause in (causes & self.linked).without(Set::one(node)).ones() {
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

    /// That each doomed node is true, and that the last node of a cell that they leave is false.
    fn denials(&self, doomed: Set<W>) -> Vec<Literal> {
        if doomed.is_empty() {
            return Vec::new();
        }
        let spared = self.open.without(doomed);
        let is_last = |&node: &usize| (self.graph.cell_mates(node) & spared).is_empty();
        let lasts = self.linked.ones().filter(is_last);
        let trues = doomed.ones().map(|node| Literal::new(node, true));
        trues
            .chain(lasts.map(|node| Literal::new(node, false)))
            .collect()
    }

    /// Fills the layers from an assumption, and says whether it stopped at the `goal`.
    fn spread(&mut self, assumption: Literal, goal: Option<Literal>) -> bool {
        let own = Set::one(assumption.node());
        let [mut falses, mut trues] = match assumption.holds() {
            true => [self.graph.rivals[assumption.node()] & self.open, own],
            false => [own, Set::EMPTY],
        };
        let mut fresh = falses;
        self.layers.clear();
        loop {
            let layer = [falses, trues];
            self.layers.push(layer);
            if goal.is_some_and(|goal| layer[usize::from(goal.holds())].has(goal.node())) {
                return true;
            }
            let ends = (fresh & self.linked).ones();
            let new = ends.fold(Set::EMPTY, |all, end| all | self.partners[end]);
            let new = new.without(trues);
            if new.is_empty() {
                return false;
            }
            let rivals = new.ones().map(|node| self.graph.rivals[node]);
            fresh = (rivals.fold(Set::EMPTY, |all, more| all | more) & self.open).without(falses);
            trues |= new;
            falses |= fresh;
        }
    }

    /// The number of strong links on the way to a fact of the layers.
    #[inline]
    fn depth(&self, fact: Literal) -> usize {
        let lacks = |layer: &&[Set<W>; 2]| !layer[usize::from(fact.holds())].has(fact.node());
        self.layers.iter().filter(lacks).count()
    }

    #[inline]
    fn claims(&self, assumption: Literal, fact: Literal) -> u32 {
        2 * self.depth(fact) as u32 + u32::from(assumption.holds()) + u32::from(!fact.holds())
    }

    /// Adds a shortest chain to a lemma. Walking back, it takes the lowest node that will do.
    fn trace(&self, assumption: Literal, mut fact: Literal, explain: bool, lemma: &mut Lemma<W>) {
        let graph = self.graph;
        let lowest = |set: Set<W>| set.ones().next().expect("a layer follows from the last");
        let mut depth = self.depth(fact);
        let mut claims = Vec::new();
        while fact != assumption {
            let node = fact.node();
            let (earlier, cause) = if fact.holds() {
                depth -= 1;
                let partner = lowest(self.partners[node] & self.layers[depth][0]);
                let ends = Set::of([node, partner]);
                let mut groups = graph.groups[node].into_iter();
                let group = groups.find(|&group| graph.members(group) & self.open == ends);
                let group = group.expect("partners are a group");
                lemma.support |= graph.members(group);
                (partner, Cause::LastOf(group))
            } else {
                let rival = lowest(graph.rivals[node] & self.layers[depth][1]);
                (rival, Cause::Excluded)
            };
            lemma.nodes.insert(node);
            if explain {
                claims.push((fact, cause));
            }
            fact = Literal::new(earlier, !fact.holds());
        }
        if explain {
            claims.push((assumption, Cause::Assumed));
            claims.reverse();
            let purpose = None;
            lemma.chains.push(Told { purpose, claims });
        }
    }
}
