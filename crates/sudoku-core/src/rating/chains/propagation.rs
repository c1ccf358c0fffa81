//! Everything that follows from one assumption, when each conclusion may use all earlier ones.
//!
//! The order of work decides the length of chains, and so is fixed:
//!
//! 1. The oldest true fact not yet used makes false the rest of its cell, lowest digit first, and
//!    then its digit in the cells that it sees, in reading order.
//! 2. If there is none, the oldest false fact not yet used leaves its cell, box, row and column,
//!    in that order, and makes true any last member.
//! 3. If there is none of those either, patterns may add false facts.
//!
//! It stops at the first fact that contradicts an earlier one.

use alloc::vec::Vec;

use super::group::ByNode;
use super::{Cause, Fact, Node, patterns};
use crate::rating::cells::{Bits, peers};
use crate::rating::marks::Marks;
use crate::rating::position::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Hidden singles of the assumption's digit.
    OneDigit,
    /// Hidden and naked singles.
    Singles,
    /// Singles, intersections, pairs and X-wings.
    Patterns,
}

#[derive(Clone, Copy)]
struct Entry {
    fact: Fact,
    cause: Cause,
    /// Where in `ancestries` the set of entries that this one rests on begins.
    ancestry: u32,
    /// How many those are, plus one for itself.
    claims: u16,
}

pub struct Propagation<'a> {
    start: &'a Position,
    rules: Rules,
    /// The start, less the false facts that have been used.
    position: Position,
    /// The false and the true candidates.
    known: [Marks; 2],
    /// The facts in the order found.
    entries: Vec<Entry>,
    /// Where each known node is in `entries`.
    index: ByNode<u16>,
    /// Sets of entries, `words` words each.
    ancestries: Vec<u64>,
    words: usize,
}

/// The last fact denies the one at this place.
pub struct Contradiction(usize);

impl<'a> Propagation<'a> {
    pub fn new(start: &'a Position, rules: Rules) -> Self {
        let nodes: usize = start.marks.0.iter().map(|cells| cells.size()).sum();
        Self {
            start,
            rules,
            position: start.clone(),
            known: [Marks::NONE; 2],
            entries: Vec::with_capacity(nodes + 1),
            index: ByNode::default(),
            ancestries: Vec::with_capacity(512),
            words: (nodes + 1).div_ceil(64),
        }
    }

    /// Forgets the last assumption and follows this one.
    pub fn assume(&mut self, assumption: Fact) -> Result<(), Contradiction> {
        self.position.clone_from(self.start);
        self.known = [Marks::NONE; 2];
        self.entries.clear();
        self.ancestries.clear();
        self.derive(assumption, Cause::Assumed, [].into_iter())?;
        if assumption.holds {
            self.use_true(0)?;
        }
        let mut next = 0;
        loop {
            while let Some(&Entry { fact, .. }) = self.entries.get(next) {
                if !fact.holds {
                    let first_new = self.entries.len();
                    self.use_false(fact.node)?;
                    (first_new..self.entries.len()).try_for_each(|entry| self.use_true(entry))?;
                }
                next += 1;
            }
            if self.rules == Rules::Patterns {
                self.use_patterns()?;
            }
            if next == self.entries.len() {
                return Ok(());
            }
        }
    }

    /// The false and the true candidates, without any that contradicts.
    pub fn known(&self) -> &[Marks; 2] {
        &self.known
    }

    /// Each known node, with the number of claims that its fact takes.
    pub fn claims(&self) -> impl Iterator<Item = (Node, u16)> {
        // Backwards, so that a contradicted fact comes after its denial.
        self.entries
            .iter()
            .rev()
            .map(|entry| (entry.fact.node, entry.claims))
    }

    /// The claims of the chains to both sides of a contradiction.
    pub fn claims_of(&self, &Contradiction(denied): &Contradiction) -> usize {
        let claims = |entry: usize| usize::from(self.entries[entry].claims);
        claims(denied) + claims(self.entries.len() - 1)
    }

    /// Those two chains.
    pub fn chains_of(&self, denied: &Contradiction) -> [impl Iterator<Item = (Fact, Cause)>; 2] {
        [denied.0, self.entries.len() - 1].map(|side| self.chain(side))
    }

    /// The chain to what is known of a node.
    pub fn chain_to(&self, node: Node) -> impl Iterator<Item = (Fact, Cause)> {
        self.chain(self.index[node].into())
    }

    fn chain(&self, last: usize) -> impl Iterator<Item = (Fact, Cause)> {
        let ancestry = &self.ancestries[self.entries[last].ancestry as usize..];
        let needed =
            move |&entry: &usize| entry == last || ancestry[entry / 64] >> (entry % 64) & 1 != 0;
        (0..=last)
            .filter(needed)
            .map(|entry| (self.entries[entry].fact, self.entries[entry].cause))
    }

    #[inline]
    fn use_true(&mut self, entry: usize) -> Result<(), Contradiction> {
        let entry = self.entries[entry];
        let (cell, digit) = (entry.fact.node.cell(), entry.fact.node.digit());
        let excluded = |node: Node| Entry {
            fact: node.is(false),
            cause: Cause::Excluded,
            ancestry: entry.ancestry,
            claims: entry.claims + 1,
        };
        if self.rules != Rules::OneDigit {
            for other in (self.position.digits(cell) & !(1 << digit)).ones() {
                if !self.known[0][other].has(cell) {
                    self.add(excluded(Node::new(cell, other)))?;
                }
            }
        }
        for peer in (self.start.marks[digit] & peers(cell) & !self.known[0][digit]).ones() {
            self.add(excluded(Node::new(peer, digit)))?;
        }
        Ok(())
    }

    #[inline]
    fn use_false(&mut self, node: Node) -> Result<(), Contradiction> {
        self.position.remove(node.cell(), node.digit());
        for &group in &node.groups()[usize::from(self.rules == Rules::OneDigit)..] {
            let left = group.slots(&self.position);
            if left.size() != 1 {
                continue;
            }
            let last = group.member(left.lowest());
            if !self.known[1][last.digit()].has(last.cell()) {
                let others = (group.slots(self.start) & !left)
                    .ones()
                    .map(|slot| group.member(slot));
                self.derive(last.is(true), Cause::LastOf(group), others)?;
            }
        }
        Ok(())
    }

    fn use_patterns(&mut self) -> Result<(), Contradiction> {
        for found in patterns::easiest(self.start, &self.position) {
            for (cell, digit) in found.excluded.without(self.known[0]).iter() {
                let (node, premises) = (Node::new(cell, digit), found.premises.iter().copied());
                self.derive(node.is(false), Cause::Pattern(found.technique), premises)?;
            }
        }
        Ok(())
    }

    /// Adds a fact that rests on what is known of the `premises`.
    #[inline]
    fn derive(
        &mut self,
        fact: Fact,
        cause: Cause,
        premises: impl Iterator<Item = Node>,
    ) -> Result<(), Contradiction> {
        let ancestry = self.ancestries.len();
        self.ancestries.resize(ancestry + self.words, 0);
        let (older, set) = self.ancestries.split_at_mut(ancestry);
        let insert = |set: &mut [u64], entry: usize| set[entry / 64] |= 1 << (entry % 64);
        insert(set, self.entries.len());
        for premise in premises {
            let entry = usize::from(self.index[premise]);
            let inherited = &older[self.entries[entry].ancestry as usize..];
            set.iter_mut()
                .zip(inherited)
                .for_each(|(word, more)| *word |= more);
            insert(set, entry);
        }
        let claims = set.iter().map(|word| word.count_ones() as u16).sum();
        self.add(Entry {
            fact,
            cause,
            ancestry: ancestry as u32,
            claims,
        })
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry) -> Result<(), Contradiction> {
        let Fact { node, holds } = entry.fact;
        self.entries.push(entry);
        if self.known[usize::from(!holds)][node.digit()].has(node.cell()) {
            return Err(Contradiction(self.index[node].into()));
        }
        self.known[usize::from(holds)][node.digit()] |= 1 << node.cell();
        self.index[node] = self.entries.len() as u16 - 1;
        Ok(())
    }
}
