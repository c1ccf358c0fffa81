//! The facts that follow from one assumption, and what each rests on.

use alloc::{vec, vec::Vec};

use super::graph::{Graph, Literal, Stage};
use super::lemma::{Lemma, Told};
use crate::rating::chains::{Cause, Group};
use crate::rating::set::Set;

#[derive(Clone, Copy)]
enum Source {
    Assumed,
    LastOf(Group),
    Lemma(u16),
}

/// Why a node is true and its rivals are false, or why a lemma's victims are false.
struct Reason<const W: usize> {
    source: Source,
    /// The nodes of the chain, without the false one at its end.
    ancestry: Set<W>,
    /// The claims of the lemmas in the chain.
    nested: u32,
}

/// The last fact of a chain.
#[derive(Clone, Copy)]
pub struct End {
    fact: Literal,
    reason: u16,
}

/// The chains to a node being true, and to its being false.
pub type Contradiction = [End; 2];

pub struct Trail<const W: usize> {
    /// The node that is assumed to be true.
    assumption: usize,
    /// The false and the true nodes.
    pub known: [Set<W>; 2],
    pub contradiction: Option<Contradiction>,
    /// The nodes that were open before the assumption.
    scope: Set<W>,
    /// The nodes that lemmas made false.
    victims: Set<W>,
    reason_of: Vec<u16>,
    reasons: Vec<Reason<W>>,
    lemmas: Vec<Lemma<W>>,
}

/// The stage that a trail has reached.
pub struct Front<const W: usize> {
    pub stage: Stage<W>,
    /// The false nodes in the order found. The tallies still count those from `used` on.
    pub falses: Vec<u16>,
    used: usize,
}

impl<const W: usize> Front<W> {
    pub fn new(stage: Stage<W>) -> Self {
        Self {
            stage,
            falses: Vec::with_capacity(64 * W),
            used: 0,
        }
    }
}

impl<const W: usize> Trail<W> {
    pub fn new(assumption: usize) -> Self {
        Self {
            assumption,
            known: [Set::EMPTY; 2],
            contradiction: None,
            scope: Set::EMPTY,
            victims: Set::EMPTY,
            reason_of: vec![0; 64 * W],
            reasons: Vec::new(),
            lemmas: Vec::new(),
        }
    }

    /// Forgets all, and makes the assumption at `start`.
    #[inline]
    pub fn begin(&mut self, graph: &Graph<W>, start: &Stage<W>, front: &mut Front<W>) {
        (self.known, self.victims) = ([Set::EMPTY; 2], Set::EMPTY);
        (self.scope, self.contradiction) = (start.open, None);
        self.reasons.clear();
        self.lemmas.clear();
        front.stage.clone_from(start);
        front.falses.clear();
        front.used = 0;
        let reason = self.reason(Source::Assumed, Set::one(self.assumption), Set::EMPTY);
        self.affirm(graph, self.assumption, reason, front);
    }

    /// Follows singles until none is left, or there is a contradiction.
    #[inline]
    pub fn follow_singles(&mut self, graph: &Graph<W>, front: &mut Front<W>) {
        while let Some(&node) = front.falses.get(front.used) {
            front.used += 1;
            let groups = graph.groups[usize::from(node)];
            let mut any_single = false;
            for group in groups {
                let tally = &mut front.stage.tallies[group.index()];
                tally.remove(node.into());
                any_single |= tally.is_single();
            }
            if !any_single {
                continue;
            }
            for group in groups {
                let tally = front.stage.tallies[group.index()];
                if !tally.is_single() {
                    continue;
                }
                let last = tally.sum();
                let others = (graph.members(group) & self.scope).without(Set::one(last));
                let reason = self.reason(Source::LastOf(group), Set::one(last), others);
                if self.known[0].has(last) {
                    let fact = Literal::new(last, true);
                    self.contradiction = Some([End { fact, reason }, self.end(fact.negated())]);
                    return;
                }
                self.affirm(graph, last, reason, front);
            }
        }
    }

    /// Makes false those of `victims` that are still open, because of a lemma.
    pub fn apply(&mut self, lemma: Lemma<W>, victims: Set<W>, front: &mut Front<W>) {
        let premises = lemma.support & self.known[0];
        let source = Source::Lemma(self.lemmas.len() as u16);
        self.lemmas.push(lemma);
        let reason = self.reason(source, Set::EMPTY, premises);
        self.victims |= victims & front.stage.open;
        self.deny(victims, reason, front);
    }

    #[inline(always)]
    fn reason(&mut self, source: Source, own: Set<W>, premises: Set<W>) -> u16 {
        let mut ancestry = own | premises;
        for premise in premises.ones() {
            ancestry |= self.reasons[usize::from(self.reason_of[premise])].ancestry;
        }
        let nested = match self.lemmas.is_empty() {
            true => 0,
            false => self.nested(source, ancestry.without(own)),
        };
        self.reasons.push(Reason {
            source,
            ancestry,
            nested,
        });
        self.reasons.len() as u16 - 1
    }

    fn nested(&self, source: Source, ancestry: Set<W>) -> u32 {
        let lemmas = self.lemmas_behind(source, ancestry).ones();
        lemmas.map(|lemma| self.lemmas[lemma].claims()).sum()
    }

    /// The lemmas, by number, of a source and of some nodes.
    fn lemmas_behind(&self, source: Source, nodes: Set<W>) -> Set<W> {
        let sources = (nodes & self.victims).ones().map(|node| self.source(node));
        Set::of(sources.chain([source]).filter_map(|source| match source {
            Source::Lemma(number) => Some(number.into()),
            _ => None,
        }))
    }

    #[inline(always)]
    fn affirm(&mut self, graph: &Graph<W>, node: usize, reason: u16, front: &mut Front<W>) {
        self.reason_of[node] = reason;
        self.known[1].insert(node);
        front.stage.open = front.stage.open.without(self.known[1]);
        for group in graph.groups[node] {
            front.stage.tallies[group.index()].settle();
        }
        self.deny(graph.rivals[node], reason, front);
    }

    #[inline(always)]
    fn deny(&mut self, nodes: Set<W>, reason: u16, front: &mut Front<W>) {
        let new = nodes & front.stage.open;
        front.stage.open = front.stage.open.without(new);
        self.known[0] |= new;
        for node in new.ones() {
            self.reason_of[node] = reason;
            front.falses.push(node as u16);
        }
    }

    #[inline(always)]
    fn source(&self, node: usize) -> Source {
        self.reasons[usize::from(self.reason_of[node])].source
    }

    /// The chain to a known fact.
    #[inline(always)]
    pub fn end(&self, fact: Literal) -> End {
        let reason = self.reason_of[fact.node()];
        End { fact, reason }
    }

    /// The claims of a chain itself, and those of its lemmas.
    #[inline(always)]
    pub fn claims(&self, end: End) -> (u32, u32) {
        let reason = &self.reasons[usize::from(end.reason)];
        let own = reason.ancestry.size() as u32 + u32::from(!end.fact.holds());
        (own, reason.nested)
    }

    /// The lemmas that a chain uses.
    pub fn lemmas(&self, end: End) -> impl Iterator<Item = &Lemma<W>> {
        let reason = &self.reasons[usize::from(end.reason)];
        let earlier = reason.ancestry.without(Set::one(end.fact.node()));
        let numbers = self.lemmas_behind(reason.source, earlier).ones();
        numbers.map(|number| &self.lemmas[number])
    }

    /// Adds a chain to a lemma of the assumption that this one is nested in.
    pub fn contribute(&self, graph: &Graph<W>, end: End, lemma: &mut Lemma<W>) {
        let reason = &self.reasons[usize::from(end.reason)];
        lemma.nodes |= reason.ancestry;
        lemma.nodes.insert(end.fact.node());
        let earlier = (reason.ancestry & (self.known[1] | self.victims)).ones();
        let earlier = earlier.filter(|&node| node != end.fact.node());
        for source in earlier.map(|node| self.source(node)).chain([reason.source]) {
            lemma.support |= match source {
                Source::Assumed => Set::EMPTY,
                Source::LastOf(group) => graph.members(group),
                Source::Lemma(number) => self.lemmas[usize::from(number)].support,
            };
        }
    }

    /// A chain, and after it the chains inside it.
    pub fn tell(&self, last: End) -> Vec<Told> {
        let ancestry = self.reasons[usize::from(last.reason)].ancestry;
        let earlier = ancestry.ones().filter(|&node| node != last.fact.node());
        let end = |node| self.end(Literal::new(node, self.known[1].has(node)));
        let mut ends: Vec<End> = earlier.map(end).chain([last]).collect();
        ends.sort_by_key(|end| (end.reason, !end.fact.holds()));
        let claim = |end: End| {
            let cause = match self.reasons[usize::from(end.reason)].source {
                Source::Lemma(number) => Cause::Pattern(self.lemmas[usize::from(number)].technique),
                Source::LastOf(group) if end.fact.holds() => Cause::LastOf(group),
                Source::Assumed if end.fact.holds() => Cause::Assumed,
                _ => Cause::Excluded,
            };
            (end.fact, cause)
        };
        let mut chains = vec![Told {
            purpose: None,
            claims: ends.into_iter().map(claim).collect(),
        }];
        for lemma in self.lemmas(last) {
            let purpose = lemma.proof.map(|proof| (proof.conclusion, self.assumption));
            chains.extend(lemma.chains.iter().map(|chain| Told {
                purpose: chain.purpose.or(purpose),
                claims: chain.claims.clone(),
            }));
        }
        chains
    }
}
