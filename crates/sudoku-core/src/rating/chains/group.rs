//! Candidates as the nodes of chains, and the groups that link them.

use core::fmt;

use crate::rating::cells::{Bits, Cells, House, Nine, seats};
use crate::rating::position::Position;
use crate::rating::{Candidate, wording};

/// A candidate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    cell: u8,
    digit: u8,
}

impl Node {
    #[inline]
    pub fn new(cell: usize, digit: usize) -> Self {
        Self {
            cell: cell as u8,
            digit: digit as u8,
        }
    }

    /// Every candidate, digit by digit.
    #[inline]
    pub fn all(position: &Position) -> impl Iterator<Item = Self> {
        (0..9).flat_map(|digit| {
            position.marks[digit]
                .ones()
                .map(move |cell| Self::new(cell, digit))
        })
    }

    #[inline]
    pub fn cell(self) -> usize {
        self.cell.into()
    }

    #[inline]
    pub fn digit(self) -> usize {
        self.digit.into()
    }

    /// Its cell, then its digit in its box, row and column.
    #[inline]
    pub fn groups(self) -> [Group; 4] {
        let [block, row, column] = seats(self.cell());
        let places = |(house, _)| Group::places(house, self.digit());
        [
            Group::cell(self.cell()),
            places(block),
            places(row),
            places(column),
        ]
    }

    pub fn candidate(self) -> Candidate {
        Candidate::from_indices((self.cell(), self.digit()))
    }
}

/// A value for each node.
pub struct ByNode<T>([[T; 9]; 81]);

impl<T: Copy + Default> Default for ByNode<T> {
    fn default() -> Self {
        Self([[T::default(); 9]; 81])
    }
}

impl<T> core::ops::Index<Node> for ByNode<T> {
    type Output = T;

    #[inline]
    fn index(&self, node: Node) -> &T {
        &self.0[node.cell()][node.digit()]
    }
}

impl<T> core::ops::IndexMut<Node> for ByNode<T> {
    #[inline]
    fn index_mut(&mut self, node: Node) -> &mut T {
        &mut self.0[node.cell()][node.digit()]
    }
}

/// A digit's places in a house (`9 × house + digit`), or a cell's candidates (`243 + cell`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(u16);

impl Group {
    pub const COUNT: usize = 324;
    const FIRST_CELL: usize = 243;

    #[inline]
    pub fn cell(cell: usize) -> Self {
        Self((Self::FIRST_CELL + cell) as u16)
    }

    #[inline]
    pub fn places(house: House, digit: usize) -> Self {
        Self((house.index() * 9 + digit) as u16)
    }

    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The house, unless the group is a cell.
    #[inline]
    pub fn house(self) -> Option<House> {
        (self.index() < Self::FIRST_CELL).then(|| House::new(self.index() / 9))
    }

    /// The spots or digits that are left.
    #[inline]
    pub fn slots(self, position: &Position) -> Nine {
        position.group(self.index())
    }

    #[inline]
    pub fn member(self, slot: usize) -> Node {
        match self.house() {
            Some(house) => Node::new(house.cell(slot), self.index() % 9),
            None => Node::new(self.index() - Self::FIRST_CELL, slot),
        }
    }

    #[inline]
    pub fn members(self, position: &Position) -> impl Iterator<Item = Node> + Clone + use<> {
        self.slots(position)
            .ones()
            .map(move |slot| self.member(slot))
    }

    /// Every cell that could have a member.
    pub fn cells(self) -> Cells {
        self.house()
            .map_or_else(|| 1 << self.member(0).cell(), House::cells)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.member(0);
        match self.house() {
            Some(house) => write!(f, "place for {} in {house}", wording::digit(first.digit())),
            None => write!(f, "candidate of {}", wording::cell(first.cell())),
        }
    }
}
