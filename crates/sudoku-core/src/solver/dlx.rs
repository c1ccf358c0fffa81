//! `dlx`: Knuth's Algorithm X with dancing links.
//!
//! Each option of [`cover`](super::cover) has four nodes side by side, one on the list of each
//! item that it covers:
//!
//! ```text
//! nodes 0..324      the head of each item's list
//! nodes 324..3240   each option's nodes, from 324 + 4 × option
//! ```

use alloc::{boxed::Box, vec, vec::Vec};

use super::cover::{ITEMS, OPTIONS, items_of};
use super::run::{Halt, Run, Search};
use crate::Puzzle;

const NODES: usize = ITEMS + 4 * OPTIONS;
/// The head of the list of items that are still to be covered.
const ROOT: usize = ITEMS;

pub(super) fn new_search() -> Search {
    let empty_board = Matrix::new();
    Box::new(move |puzzle: &Puzzle, run| {
        let mut matrix = empty_board.clone();
        for (cell, &clue) in puzzle.0.iter().enumerate() {
            if clue != 0 {
                let node = ITEMS + 4 * (9 * cell + usize::from(clue) - 1);
                matrix.cover(matrix.item(node));
                matrix.choose(node);
            }
        }
        matrix.search(run)
    })
}

/// Circular, doubly linked lists. A removed entry keeps its links, and so can put itself back.
#[derive(Clone)]
struct Lists {
    previous: Vec<u16>,
    next: Vec<u16>,
}

impl Lists {
    /// Entries that are each alone on a list.
    fn new(entries: usize) -> Self {
        Self {
            previous: (0..entries as u16).collect(),
            next: (0..entries as u16).collect(),
        }
    }

    fn previous(&self, entry: usize) -> usize {
        self.previous[entry].into()
    }

    fn next(&self, entry: usize) -> usize {
        self.next[entry].into()
    }

    fn append(&mut self, head: usize, entry: usize) {
        self.previous[entry] = self.previous[head];
        self.next[entry] = head as u16;
        self.restore(entry);
    }

    fn remove(&mut self, entry: usize) {
        let (previous, next) = (self.previous(entry), self.next(entry));
        self.next[previous] = next as u16;
        self.previous[next] = previous as u16;
    }

    fn restore(&mut self, entry: usize) {
        let (previous, next) = (self.previous(entry), self.next(entry));
        self.next[previous] = entry as u16;
        self.previous[next] = entry as u16;
    }
}

#[derive(Clone)]
struct Matrix {
    uncovered: Lists,
    nodes: Lists,
    item_of_node: Vec<u16>,
    option_counts: [u8; ITEMS],
    digits: [u8; 81],
}

/// The other three nodes of a node's option.
fn siblings(node: usize) -> [usize; 3] {
    [node ^ 1, node ^ 2, node ^ 3]
}

impl Matrix {
    fn new() -> Self {
        let mut matrix = Self {
            uncovered: Lists::new(ITEMS + 1),
            nodes: Lists::new(NODES),
            item_of_node: vec![0; NODES],
            option_counts: [9; ITEMS],
            digits: [0; 81],
        };
        for item in 0..ITEMS {
            matrix.uncovered.append(ROOT, item);
        }
        for option in 0..OPTIONS {
            for (node, item) in (ITEMS + 4 * option..).zip(items_of(option)) {
                matrix.nodes.append(item, node);
                matrix.item_of_node[node] = item as u16;
            }
        }
        matrix
    }

    fn item(&self, node: usize) -> usize {
        self.item_of_node[node].into()
    }

    fn search(&mut self, run: &mut Run) -> Result<(), Halt> {
        let Some(item) = self.scarcest_item() else {
            return run.solution(self.digits);
        };
        self.cover(item);
        let mut node = self.nodes.next(item);
        while node != item {
            if self.nodes.next(node) != item {
                run.guess()?;
            }
            self.choose(node);
            self.search(run)?;
            for sibling in siblings(node).into_iter().rev() {
                self.uncover(self.item(sibling));
            }
            node = self.nodes.next(node);
        }
        self.uncover(item);
        Ok(())
    }

    /// The first uncovered item that leaves no choice, or else the one with the fewest options.
    fn scarcest_item(&self) -> Option<usize> {
        let (mut scarcest, mut fewest) = (None, u8::MAX);
        let mut item = self.uncovered.next(ROOT);
        while item != ROOT && fewest > 1 {
            if self.option_counts[item] < fewest {
                (scarcest, fewest) = (Some(item), self.option_counts[item]);
            }
            item = self.uncovered.next(item);
        }
        scarcest
    }

    /// Takes the option of a node whose own item is already covered.
    fn choose(&mut self, node: usize) {
        let option = (node - ITEMS) / 4;
        self.digits[option / 9] = (option % 9 + 1) as u8;
        for sibling in siblings(node) {
            self.cover(self.item(sibling));
        }
    }

    /// Removes an item, and every option that would cover it again.
    fn cover(&mut self, item: usize) {
        self.uncovered.remove(item);
        let mut node = self.nodes.next(item);
        while node != item {
            for sibling in siblings(node) {
                self.nodes.remove(sibling);
                self.option_counts[self.item(sibling)] -= 1;
            }
            node = self.nodes.next(node);
        }
    }

    fn uncover(&mut self, item: usize) {
        let mut node = self.nodes.previous(item);
        while node != item {
            for sibling in siblings(node) {
                self.nodes.restore(sibling);
                self.option_counts[self.item(sibling)] += 1;
            }
            node = self.nodes.previous(node);
        }
        self.uncovered.restore(item);
    }
}
