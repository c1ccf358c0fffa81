//! One climb: best first, from a carved puzzle until it stops getting anywhere.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
use alloc::{boxed::Box, vec::Vec};
use core::cmp::Reverse;

use fearless_simd::dispatch;

use super::effort::{Effort, Fortune};
use super::neighbours::neighbours;
use super::score::Score;
use crate::assume::Sweep;
use crate::solver::Solutions;
use crate::{Backend, Grid, Puzzle};

/// No climb makes more moves, which bounds its memory.
const MOST_MOVES: u32 = 10_000;
/// How much of its parent's breadth a neighbour needs. Most fall short after one sweep.
const KEPT_PERCENT: u32 = 85;

/// A puzzle that a search has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Find {
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Grid,
    /// The class hash of the solution.
    pub(crate) class: u64,
}

impl Find {
    pub(crate) fn new(puzzle: Puzzle, solution: Grid) -> Self {
        Self {
            puzzle,
            solution,
            class: solution.class_hash(),
        }
    }
}

struct Node {
    find: Find,
    score: Score,
    /// Until it is measured, nine tenths of the parent's.
    stamina: u32,
    is_measured: bool,
    /// The clue that moved last. Moving it again would give the parent's neighbours.
    moved: Option<usize>,
}

#[derive(Default)]
struct Class {
    moves: i32,
    best_find: Option<i32>,
}

/// The finds of a climb, in order.
pub(crate) struct Climb {
    effort: Effort,
    backend: Backend,
    sweep: Box<Sweep>,
    solutions: Solutions,
    nodes: Vec<Node>,
    /// Priorities and indices of nodes. A priority may have fallen since, but never risen.
    queue: BinaryHeap<(i32, Reverse<usize>)>,
    /// The packed canonical forms of the puzzles that were scored.
    seen: BTreeSet<[u128; 2]>,
    classes: BTreeMap<u64, Class>,
    finds: VecDeque<Find>,
    moves: u32,
    fortune: Fortune,
}

impl Climb {
    /// A climb from the best of some puzzles of one solution, and at most 32 clues.
    pub(crate) fn new(
        backend: Backend,
        effort: Effort,
        starts: impl Iterator<Item = (Puzzle, Grid)>,
    ) -> Self {
        let mut climb = Self {
            effort,
            backend,
            sweep: Box::new(Sweep::new(backend)),
            solutions: Solutions::new(backend),
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            seen: BTreeSet::new(),
            classes: BTreeMap::new(),
            finds: VecDeque::new(),
            moves: 0,
            fortune: Fortune {
                record: i32::MIN,
                classes_found: 0,
                last_gain: 0,
            },
        };
        starts
            .for_each(|(puzzle, solution)| climb.consider(Find::new(puzzle, solution), None, None));
        climb
    }

    /// Scores a puzzle and queues it, unless it falls short or is equivalent to an earlier one.
    fn consider(&mut self, find: Find, moved: Option<usize>, parent: Option<usize>) {
        if !self.seen.insert(packed(&find.puzzle.canonical().form)) {
            return;
        }
        let (effort, parent) = (&self.effort, parent.map(|index| &self.nodes[index]));
        let least = parent.map_or(0, |parent| parent.score.breadth * KEPT_PERCENT / 100);
        let (sweep, boards) = (&mut *self.sweep, (&find.puzzle, &find.solution));
        let score = dispatch!(self.backend.0, _ => Score::of(sweep, boards, effort.sweeps, least));
        let Some(score) = score.filter(|score| score.breadth <= effort.most_breadth) else {
            return;
        };
        let is_measured = score.breadth < effort.stamina_from;
        let inherited = parent.filter(|_| !is_measured);
        let stamina = inherited.map_or(0, |parent| parent.stamina * 9 / 10);
        let looks_high = effort.is_high(score, stamina);
        self.nodes.push(Node {
            find,
            score,
            stamina,
            is_measured,
            moved,
        });
        self.enqueue(self.nodes.len() - 1, looks_high);
    }

    /// Queues a node, after measuring it if asked, and reports it if it is its class's best find.
    fn enqueue(&mut self, index: usize, measures: bool) {
        let (node, effort) = (&mut self.nodes[index], &self.effort);
        if measures && !node.is_measured {
            node.stamina =
                (effort.stamina)(&mut self.sweep, &node.find.puzzle, &node.find.solution);
            node.is_measured = true;
        }
        let merit = effort.merit(node.score, node.stamina);
        let class = self.classes.entry(node.find.class).or_default();
        let priority = merit - effort.for_repeat * class.moves;
        self.queue.push((priority, Reverse(index)));

        if effort.is_high(node.score, node.stamina) && class.best_find < Some(merit) {
            if class.best_find.replace(merit).is_none() {
                self.fortune.classes_found += 1;
                self.fortune.last_gain = self.moves;
            }
            self.finds.push_back(node.find);
        }
    }

    /// Measures the best puzzle's stamina, or else moves its clues. `None` ends the climb.
    fn step(&mut self) -> Option<()> {
        let (queued, Reverse(index)) = self.queue.pop()?;
        let (node, effort) = (&self.nodes[index], &self.effort);
        let class = self.classes.entry(node.find.class).or_default();
        let merit = effort.merit(node.score, node.stamina);
        let priority = merit - effort.for_repeat * class.moves;
        if priority < queued {
            self.queue.push((priority, Reverse(index)));
        } else if !node.is_measured {
            self.enqueue(index, true);
        } else if self.moves < MOST_MOVES.min((effort.allowance)(&self.fortune)) {
            (class.moves, self.moves) = (class.moves + 1, self.moves + 1);
            if merit > self.fortune.record {
                (self.fortune.record, self.fortune.last_gain) = (merit, self.moves);
            }
            self.move_from(index);
        } else {
            self.queue.clear();
        }
        Some(())
    }

    /// A few milliseconds of the climb, and the next find if there is one yet. `None` ends it.
    pub(crate) fn advance(&mut self) -> Option<Option<Find>> {
        if self.finds.is_empty() {
            self.step()?;
        }
        Some(self.finds.pop_front())
    }

    fn move_from(&mut self, index: usize) {
        let (node, effort, solutions) = (&self.nodes[index], self.effort, &mut self.solutions);
        let neighbours = dispatch!(self.backend.0, _ => {
            neighbours(solutions, (&node.find.puzzle, &node.find.solution), node.moved, effort.solutions)
        });
        let is_fresh = |class: &Class| {
            class.moves < effort.moves_in_class
                && !(effort.one_find_a_class && class.best_find.is_some())
        };
        let chosen: Vec<_> = (neighbours.iter())
            .map(|next| (Find::new(next.puzzle, next.solution), next.moved))
            .filter(|(find, _)| self.classes.get(&find.class).is_none_or(is_fresh))
            .take(effort.neighbours)
            .collect();
        for (find, moved) in chosen {
            self.consider(find, Some(moved), Some(index));
        }
    }
}

/// The cells of the clues, and their digits in four bits each.
pub(crate) fn packed(puzzle: &Puzzle) -> [u128; 2] {
    let clues = (0..81).filter(|&cell| puzzle.0[cell] != 0);
    clues.fold([0; 2], |[cells, digits], cell| {
        [cells | 1 << cell, digits << 4 | u128::from(puzzle.0[cell])]
    })
}
