//! Follows every assumption at a stage, with patterns and inner chains where singles run out.

use alloc::{boxed::Box, vec::Vec};

use super::graph::{Graph, Stage};
use super::lemma::{Argument, Lemma, Proof, Told};
use super::linked_chains;
use super::links::Links;
use super::proofs::Survey;
use super::trail::{Front, Trail};
use crate::rating::Technique::{self, *};
use crate::rating::chains::{Node, patterns};
use crate::rating::position::Position;
use crate::rating::set::Set;

/// The chains that may stand inside those of a technique, in the order in which they are tried.
fn inside(technique: Technique) -> &'static [Technique] {
    match technique {
        NestedChains => &[XyChain],
        NestedMultipleChains => &[XyChain, MultipleChains],
        NestedDynamicChains => &[DynamicChains],
        TwiceNestedChains => &[DynamicChains, NestedChains],
        _ => &[],
    }
}

pub struct Search<'a, const W: usize> {
    graph: &'a Graph<'a, W>,
    /// Whether lemmas keep their chains.
    explain: bool,
    /// One for each node.
    trails: Vec<Trail<W>>,
    front: Front<W>,
    links: Links<'a, W>,
    inner: Option<Box<Self>>,
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(graph: &'a Graph<'a, W>, explain: bool) -> Self {
        Self {
            graph,
            explain,
            trails: (0..graph.nodes.len()).map(Trail::new).collect(),
            front: Front::new(graph.stage()),
            links: Links::new(graph),
            inner: None,
        }
    }

    /// The best proof by `technique` of each conclusion at a stage, best first. The `position`
    /// has the stage's open and true nodes.
    pub fn proofs(
        &mut self,
        technique: Technique,
        stage: &Stage<W>,
        position: &Position,
    ) -> Vec<Proof> {
        for node in stage.open.ones() {
            self.follow(technique, node, stage, position);
        }
        self.survey(stage).proofs()
    }

    /// The chains of a proof at the graph's own stage.
    pub fn explain(&mut self, technique: Technique, stage: &Stage<W>, proof: Proof) -> Vec<Told> {
        let cases = self.survey(stage).cases(proof.argument, proof.conclusion);
        for case in cases.ones() {
            self.follow(technique, case, stage, self.graph.position);
        }
        self.lemma(technique, stage, proof).chains
    }

    fn survey<'b>(&'b self, stage: &'b Stage<W>) -> Survey<'b, W> {
        Survey {
            graph: self.graph,
            stage,
            trails: &self.trails,
        }
    }

    /// Finds all that follows if the node `case` is true.
    #[inline]
    pub fn follow(
        &mut self,
        technique: Technique,
        case: usize,
        start: &Stage<W>,
        at: &Position,
    ) -> &Trail<W> {
        let trail = &mut self.trails[case];
        trail.begin(self.graph, start, &mut self.front);
        trail.follow_singles(self.graph, &mut self.front);
        if technique != DynamicChains {
            self.deepen(technique, case, at.clone());
        }
        &self.trails[case]
    }

    /// Adds lemmas and their singles to a trail until there is a contradiction or no lemma.
    fn deepen(&mut self, technique: Technique, case: usize, mut position: Position) {
        let graph = self.graph;
        let mut removed = 0;
        while self.trails[case].contradiction.is_none() {
            for &node in &self.front.falses[removed..] {
                let node = graph.nodes[usize::from(node)];
                position.remove(node.cell(), node.digit());
            }
            removed = self.front.falses.len();
            let mut lemmas = self.patterns(&position);
            for &inner in inside(technique) {
                if lemmas.is_empty() {
                    lemmas = self.chains(inner, &position);
                }
            }
            if lemmas.is_empty() {
                return;
            }
            let trail = &mut self.trails[case];
            let open = self.front.stage.open;
            for (mut lemma, victims) in lemmas {
                // None rests on another of the same batch.
                lemma.support = lemma.support.without(open);
                if !(victims & self.front.stage.open).is_empty() {
                    trail.apply(lemma, victims, &mut self.front);
                }
            }
            trail.follow_singles(graph, &mut self.front);
        }
    }

    /// The easiest patterns at the front, each with the nodes that it removes.
    fn patterns(&self, position: &Position) -> Vec<(Lemma<W>, Set<W>)> {
        let number = |node| self.graph.number(node);
        let lemma = |found: patterns::Pattern| {
            let mut lemma = Lemma::new(found.technique, None);
            lemma.support = Set::of(found.premises.into_iter().map(number));
            let victims = found.excluded.iter();
            let victims = victims.map(|(cell, digit)| number(Node::new(cell, digit)));
            (lemma, Set::of(victims))
        };
        let found = patterns::easiest(self.graph.position, position);
        found.into_iter().map(lemma).collect()
    }

    /// What one kind of chains proves at the front, best first, with the nodes that each removes.
    fn chains(&mut self, technique: Technique, position: &Position) -> Vec<(Lemma<W>, Set<W>)> {
        let (graph, stage) = (self.graph, &self.front.stage);
        let mut lemmas = match technique {
            XyChain => linked_chains::single(&mut self.links, stage, self.explain),
            MultipleChains => linked_chains::multiple(&mut self.links, stage, self.explain),
            _ => {
                let new = || Box::new(Self::new(graph, self.explain));
                let inner = self.inner.get_or_insert_with(new);
                let proofs = inner.proofs(technique, stage, position).into_iter();
                proofs
                    .map(|proof| inner.lemma(technique, stage, proof))
                    .collect()
            }
        };
        lemmas.sort_unstable_by_key(|lemma| lemma.proof);
        let with_victims = |lemma: Lemma<W>| {
            let conclusion = lemma.proof?.conclusion;
            let victims = match conclusion.holds() {
                true => graph.cell_mates(conclusion.node()),
                false => Set::one(conclusion.node()),
            };
            Some((lemma, victims))
        };
        lemmas.into_iter().filter_map(with_victims).collect()
    }

    /// A proof from the trails, as a lemma for the assumption that they are nested in.
    fn lemma(&self, technique: Technique, stage: &Stage<W>, proof: Proof) -> Lemma<W> {
        let mut lemma = Lemma::new(technique, Some(proof));
        if let Argument::Cell(group) | Argument::House(group) = proof.argument {
            lemma.support = self.graph.members(group);
        }
        let survey = self.survey(stage);
        survey.each_chain(proof.argument, proof.conclusion, |trail, end| {
            trail.contribute(self.graph, end, &mut lemma);
            if self.explain {
                lemma.chains.extend(trail.tell(end));
            }
        });
        lemma
    }
}
