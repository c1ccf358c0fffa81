//! The candidates of a position and their links, numbered for chain searches.

use alloc::vec::Vec;

use super::{ByNode, Fact, Group, Node};
use crate::rating::cells::{BOXES, Bits, House, LINES};
use crate::rating::marks::Marks;
use crate::rating::position::Position;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Only links within houses, so that a chain keeps to one digit.
    X,
    /// Strong links only within cells.
    Y,
    /// All links.
    Xy,
}

/// A group of two.
pub struct StrongLink {
    pub ends: [u16; 2],
    pub group: Group,
}

/// The nodes that chains may pass, with the strong links among them.
pub struct Links {
    pub reach: Reach,
    /// First the ends of strong links, and then the other nodes.
    pub nodes: Vec<Node>,
    /// How many nodes are ends of strong links.
    pub linked: usize,
    pub groups: Vec<[Group; 4]>,
    pub strong: Vec<StrongLink>,
    /// Each node's number, plus 1.
    numbers: ByNode<u16>,
}

impl Links {
    /// Of the candidates that are in no strong link, it has only the `others`.
    pub fn new(position: &Position, reach: Reach, others: &Marks) -> Self {
        let mut links = Self {
            reach,
            nodes: Vec::with_capacity(256),
            linked: 0,
            groups: Vec::with_capacity(256),
            strong: Vec::with_capacity(128),
            numbers: ByNode::default(),
        };
        if reach != Reach::X {
            for cell in position.cells_with(2).ones() {
                links.join(position, Group::cell(cell));
            }
        }
        if reach != Reach::Y {
            for house in House::among(BOXES | LINES) {
                for digit in crate::rating::subsets::sized(position.spots_in(house), 2).ones() {
                    links.join(position, Group::places(house, digit));
                }
            }
        }
        links.linked = links.nodes.len();
        // A cycle of cells removes candidates by itself; other chains must reach them.
        if reach != Reach::Y {
            let mut linked = Marks::NONE;
            for node in &links.nodes {
                linked[node.digit()] |= 1 << node.cell();
            }
            for digit in 0..9 {
                for cell in (others[digit] & !linked[digit]).ones() {
                    links.add(Node::new(cell, digit));
                }
            }
        }
        links
    }

    #[inline]
    pub fn number(&self, node: Node) -> usize {
        usize::from(self.numbers[node]) - 1
    }

    /// For each end of a strong link, that it is false.
    pub fn false_ends(&self) -> impl Iterator<Item = Fact> {
        self.nodes[..self.linked].iter().map(|node| node.is(false))
    }

    /// Whether two nodes cannot both be true, by a link within reach.
    pub fn are_weakly_linked(&self, a: usize, b: usize) -> bool {
        let first = usize::from(self.reach == Reach::X);
        a != b && (first..4).any(|kind| self.groups[a][kind] == self.groups[b][kind])
    }

    #[inline]
    fn join(&mut self, position: &Position, group: Group) {
        let slots = group.slots(position);
        let mut ends = [slots, slots & (slots - 1)];
        for end in &mut ends {
            let node = group.member(end.lowest());
            if self.numbers[node] == 0 {
                self.add(node);
            }
            *end = self.numbers[node] - 1;
        }
        self.strong.push(StrongLink { ends, group });
    }

    #[inline]
    fn add(&mut self, node: Node) {
        self.nodes.push(node);
        self.groups.push(node.groups());
        self.numbers[node] = self.nodes.len() as u16;
    }
}
