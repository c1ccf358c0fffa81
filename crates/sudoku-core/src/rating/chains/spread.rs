//! A breadth-first search along links, from many assumptions at once.
//!
//! Every node has one bit for each assumption. A layer holds, for every node, the assumptions
//! whose shortest chain to it ends there:
//!
//! ```text
//! layer    0       1        2       3        4     …
//!        true → false  →  true → false  →  true
//!            weak    strong   weak    strong
//! ```
//!
//! An assumption that a node is true starts in layer 0, and one that it is false in layer 1.
//! Shortest lengths do not depend on how nodes are numbered, so ratings do not either.

use alloc::{vec, vec::Vec};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{Cause, Fact, Group, Links, Reach};
use crate::rating::set::Set;

/// A set of the assumptions of one spread. Unlike a `u128`, it loads into a vector.
pub type Sources = Set<2>;

pub struct Spread<'a> {
    links: &'a Links,
    assumptions: &'a [Fact],
    /// The layers, one after another.
    layers: Vec<Sources>,
    /// For each node, the assumptions under which it is known to be false, and true.
    /// The second ends with the last node that can be true.
    known: [Vec<Sources>; 2],
    tallies: Tallies,
}

impl<'a> Spread<'a> {
    /// Layers 0 and 1 for at most [`Sources::WIDTH`] assumptions.
    pub fn new(links: &'a Links, assumptions: &'a [Fact]) -> Self {
        let nodes = links.nodes.len();
        let mut layers = Vec::with_capacity(12 * nodes);
        layers.resize(2 * nodes, Sources::EMPTY);
        let (trues, falses) = layers.split_at_mut(nodes);
        let assume = |holds: bool, layer: &mut [Sources]| {
            let numbered = assumptions.iter().enumerate();
            for (source, fact) in numbered.filter(|(_, fact)| fact.holds == holds) {
                layer[links.number(fact.node)].insert(source);
            }
        };
        assume(true, trues);
        let (mut tallies, mut can_be_true) = (Tallies::new(), links.linked);
        if assumptions.iter().any(|fact| fact.holds) {
            tallies.follow_weak(links, [&*trues; 2], falses);
            can_be_true = nodes;
        }
        assume(false, falses);
        let known = [falses.to_vec(), trues[..can_be_true].to_vec()];
        Self {
            links,
            assumptions,
            layers,
            known,
            tallies,
        }
    }

    /// The number of the last layer, which is odd.
    pub fn depth(&self) -> usize {
        self.layers.len() / self.links.nodes.len() - 1
    }

    pub fn layer(&self, depth: usize) -> &[Sources] {
        let nodes = self.links.nodes.len();
        &self.layers[depth * nodes..][..nodes]
    }

    /// For each node, the assumptions that make it false.
    pub fn falsified(&self) -> &[Sources] {
        &self.known[0]
    }

    /// For each node, the assumptions that are about a node weakly linked to it.
    pub fn neighbours(&self) -> Vec<Sources> {
        let mut neighbours = vec![Sources::EMPTY; self.links.nodes.len()];
        let assumed = &self.layer(1)[..self.links.linked];
        Tallies::new().follow_weak(self.links, [assumed; 2], &mut neighbours);
        neighbours
    }

    /// Adds two layers, and says whether they hold anything.
    pub fn grow(&mut self) -> bool {
        let (nodes, linked) = (self.links.nodes.len(), self.links.linked);
        let end = self.layers.len();
        self.layers.resize(end + 2 * nodes, Sources::EMPTY);
        let (last, new) = self.layers[end - nodes..].split_at_mut(nodes);
        let (trues, falses) = new.split_at_mut(nodes);
        for link in &self.links.strong {
            let [a, b] = link.ends.map(usize::from);
            trues[a] |= last[b];
            trues[b] |= last[a];
        }
        let trues = &mut trues[..linked];
        if !keep_new(trues, &mut self.known[1]) {
            return false;
        }
        self.tallies
            .follow_weak(self.links, [trues, &self.known[1]], falses);
        keep_new(falses, &mut self.known[0]);
        true
    }

    /// How many claims the shortest chain makes from an assumption to a node that it falsifies.
    #[inline]
    pub fn claims_to_false(&self, source: usize, node: usize) -> usize {
        self.depth_of_false(source, node) + usize::from(self.assumptions[source].holds)
    }

    #[inline]
    pub fn depth_of_false(&self, source: usize, node: usize) -> usize {
        let by_layer = self.layers[node..].iter().step_by(self.links.nodes.len());
        let mut false_layers = by_layer.enumerate().skip(1).step_by(2);
        false_layers
            .find(|(_, sources)| sources.has(source))
            .map_or(0, |(depth, _)| depth)
    }

    /// A shortest chain from an assumption to a node in a layer.
    pub fn chain(&self, source: usize, mut node: usize, depth: usize) -> Vec<(Fact, Cause)> {
        let assumption = self.assumptions[source];
        let mut chain = Vec::new();
        for depth in (usize::from(!assumption.holds) + 1..=depth).rev() {
            let before = self.layer(depth - 1);
            let reached = |earlier: usize| before[earlier].has(source);
            let holds = depth % 2 == 0;
            let link = if holds {
                self.links.strong.iter().find_map(|link| {
                    let [a, b] = link.ends.map(usize::from);
                    let other = [a, b].contains(&node).then(|| a + b - node)?;
                    reached(other).then_some((other, Cause::LastOf(link.group)))
                })
            } else {
                let mut nodes = 0..self.links.nodes.len();
                let other = nodes
                    .find(|&other| reached(other) && self.links.are_weakly_linked(other, node));
                other.map(|other| (other, Cause::Excluded))
            };
            let (earlier, cause) = link.expect("a layer follows from the one before");
            chain.push((self.links.nodes[node].is(holds), cause));
            node = earlier;
        }
        chain.push((assumption, Cause::Assumed));
        chain.reverse();
        chain
    }
}

/// Leaves in `layer` only what is not yet `known`, adds that, and says whether there is any.
#[inline]
fn keep_new(layer: &mut [Sources], known: &mut [Sources]) -> bool {
    dispatch!(Level::baseline(), simd => {
        let mut any = Sources::EMPTY.load(simd);
        for (layer, known) in layer.iter_mut().zip(known) {
            let new = layer.load(simd) & !known.load(simd);
            known.store(known.load(simd) | new);
            layer.store(new);
            any |= new;
        }
        any.to_array() != [0; 2]
    })
}

/// For each group, the assumptions under which one member has been true so far, and two.
struct Tallies(Vec<[Sources; 2]>);

impl Tallies {
    fn new() -> Self {
        Self(vec![[Sources::EMPTY; 2]; Group::COUNT])
    }

    /// Counts the `new` true nodes, and gives each node the sources of the true nodes, other than
    /// itself, in its groups. `all` is those that have been counted, the new ones included.
    fn follow_weak(&mut self, links: &Links, trues: [&[Sources]; 2], falses: &mut [Sources]) {
        dispatch!(Level::baseline(), simd => match links.reach {
            Reach::Xy => self.follow_groups::<_, 0>(simd, links, trues, falses),
            // The other candidate of a cell only leads back to the first.
            Reach::X | Reach::Y => self.follow_groups::<_, 1>(simd, links, trues, falses),
        })
    }

    #[inline(always)]
    fn follow_groups<S: Simd, const FIRST: usize>(
        &mut self,
        simd: S,
        links: &Links,
        [new, all]: [&[Sources]; 2],
        falses: &mut [Sources],
    ) {
        let tallies = &mut self.0[..Group::COUNT];
        for (groups, sources) in links.groups.iter().zip(new) {
            let sources = sources.load(simd);
            for group in &groups[FIRST..] {
                let [once, twice] = &mut tallies[group.index()];
                twice.store(twice.load(simd) | once.load(simd) & sources);
                once.store(once.load(simd) | sources);
            }
        }
        for (node, (groups, falses)) in links.groups.iter().zip(falses).enumerate() {
            let [mut once, mut twice] = [Sources::EMPTY.load(simd); 2];
            for group in &groups[FIRST..] {
                let tally = &tallies[group.index()];
                once |= tally[0].load(simd);
                twice |= tally[1].load(simd);
            }
            falses.store(match all.get(node) {
                Some(own) => once & !own.load(simd) | twice,
                None => once,
            });
        }
    }
}
