//! The candidates of a position, numbered in reading order, and what is left of them later.

use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

use crate::rating::chains::{ByNode, Fact, Group, Node};
use crate::rating::position::Position;
use crate::rating::set::Set;

/// That a numbered candidate is true, or false.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(u16);

impl Literal {
    #[inline(always)]
    pub fn new(node: usize, holds: bool) -> Self {
        Self(2 * node as u16 + u16::from(holds))
    }

    #[inline(always)]
    pub fn node(self) -> usize {
        self.index() / 2
    }

    #[inline(always)]
    pub fn holds(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub struct Graph<'a, const W: usize> {
    pub position: &'a Position,
    pub nodes: Vec<Node>,
    numbers: ByNode<u16>,
    /// Each node's cell, box, row and column.
    pub groups: Vec<[Group; 4]>,
    members: Vec<Set<W>>,
    /// For each node, the others of its groups.
    pub rivals: Vec<Set<W>>,
}

impl<'a, const W: usize> Graph<'a, W> {
    pub fn new(position: &'a Position) -> Self {
        let candidates = position.marks.iter();
        let nodes: Vec<Node> = candidates.map(|(at, digit)| Node::new(at, digit)).collect();
        let groups: Vec<[Group; 4]> = nodes.iter().map(|node| node.groups()).collect();
        let (mut numbers, mut members) = (ByNode::default(), vec![Set::EMPTY; Group::COUNT]);
        for (number, &node) in nodes.iter().enumerate() {
            numbers[node] = number as u16;
            for group in groups[number] {
                members[group.index()].insert(number);
            }
        }
        let rivals = |(number, groups): (usize, &[Group; 4])| {
            let [cell, block, row, column] = groups.map(|group| members[group.index()]);
            (cell | block | row | column).without(Set::one(number))
        };
        Self {
            position,
            rivals: groups.iter().enumerate().map(rivals).collect(),
            nodes,
            numbers,
            groups,
            members,
        }
    }

    #[inline]
    pub fn number(&self, node: Node) -> usize {
        self.numbers[node].into()
    }

    pub fn fact(&self, literal: Literal) -> Fact {
        self.nodes[literal.node()].is(literal.holds())
    }

    #[inline(always)]
    pub fn members(&self, group: Group) -> Set<W> {
        self.members[group.index()]
    }

    /// The other candidates of a node's cell.
    #[inline]
    pub fn cell_mates(&self, node: usize) -> Set<W> {
        self.members(self.groups[node][0]) & self.rivals[node]
    }

    /// The stage before anything is assumed.
    pub fn stage(&self) -> Stage<W> {
        let mut tallies = [Tally(0); Group::COUNT];
        for (node, groups) in self.groups.iter().enumerate() {
            for group in groups {
                let tally = &mut tallies[group.index()].0;
                *tally = tally.wrapping_add(Tally::of(node));
            }
        }
        Stage {
            open: Set::of(0..self.nodes.len()),
            tallies,
        }
    }
}

/// What some assumptions and their singles leave of a graph.
#[derive(Clone)]
pub struct Stage<const W: usize> {
    /// The nodes that are neither true nor false.
    pub open: Set<W>,
    /// The members of each group that are not false.
    pub tallies: [Tally; Group::COUNT],
}

impl<const W: usize> Stage<W> {
    /// The groups whose number of open members is in a range that starts at 2 or more.
    #[inline(always)]
    pub fn groups_of(&self, sizes: RangeInclusive<u16>) -> impl Iterator<Item = Group> {
        // Flags first, which take vector instructions and no branch.
        let mut flags = [0u8; 384];
        for (flag, tally) in flags.iter_mut().zip(&self.tallies) {
            *flag = sizes.contains(&(tally.0 % Tally::UNIT)).into();
        }
        let mut words = [0; 6];
        for (index, &eight) in flags.as_chunks::<8>().0.iter().enumerate() {
            let packed = u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            words[index / 8] |= packed << (index % 8 * 8);
        }
        Set(words).ones().map(Group::from_index)
    }
}

/// A count of nodes in the low four bits, then whether one is true, and then the sum of their
/// numbers, which names the last one without a search.
#[derive(Clone, Copy)]
pub struct Tally(u16);

impl Tally {
    const SETTLED: u16 = 16;
    const UNIT: u16 = 32;

    #[inline(always)]
    fn of(node: usize) -> u16 {
        Self::UNIT * node as u16 + 1
    }

    #[inline(always)]
    pub fn remove(&mut self, node: usize) {
        self.0 = self.0.wrapping_sub(Self::of(node));
    }

    /// Notes that a member is true.
    #[inline(always)]
    pub fn settle(&mut self) {
        self.0 |= Self::SETTLED;
    }

    /// Whether one member is left, and not yet known to be true.
    #[inline(always)]
    pub fn is_single(self) -> bool {
        self.0 % Self::UNIT == 1
    }

    /// Exact for one or two nodes.
    #[inline(always)]
    pub fn sum(self) -> usize {
        usize::from(self.0 / Self::UNIT)
    }
}
