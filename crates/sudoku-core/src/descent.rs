//! A search for puzzles with fewer clues than carving reaches. `docs/spec/search.md` defines it; it
//! can never change.
//!
//! It exchanges one or two clues for one, always in the latest of the sparsest puzzles so far.
//! Steering by any score would be quicker, but draws all descents to the same few puzzles.

use alloc::collections::{BTreeSet, BinaryHeap, VecDeque};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use crate::climb::{Find, packed};
use crate::solver::{Census, Enumerator};
use crate::{Backend, Puzzle, bits::Bits};

/// The fewest that carving gives in a millisecond or two.
pub(crate) const STARTING_CLUES: u8 = 20;
/// No descent makes more moves, which bounds its memory.
const MOST_MOVES: u32 = 10_000;

/// The finds of a descent, in order.
pub(crate) struct Descent {
    target: u8,
    enumerator: Enumerator,
    puzzles: Vec<Find>,
    /// The clues and the index of each puzzle that is still to be moved from.
    queue: BinaryHeap<(Reverse<usize>, usize)>,
    /// The packed canonical forms of `puzzles`.
    seen: BTreeSet<[u128; 2]>,
    finds: VecDeque<Find>,
    moves: u32,
}

impl Descent {
    /// From a puzzle of one solution down to `target` clues.
    pub(crate) fn new(backend: Backend, start: Puzzle, target: u8) -> Self {
        let mut descent = Self {
            target,
            enumerator: Enumerator::new(backend),
            puzzles: Vec::new(),
            queue: BinaryHeap::new(),
            seen: BTreeSet::new(),
            finds: VecDeque::new(),
            moves: 0,
        };
        descent.consider(start);
        descent
    }

    /// A few milliseconds of the descent, and the next find if there is one yet. `None` ends it.
    pub(crate) fn advance(&mut self) -> Option<Option<Find>> {
        if self.finds.is_empty() {
            let (_, index) = self.queue.pop().filter(|_| self.moves < MOST_MOVES)?;
            self.moves += 1;
            for puzzle in neighbours(&mut self.enumerator, &self.puzzles[index], self.target) {
                self.consider(puzzle);
            }
        }
        Some(self.finds.pop_front())
    }

    fn consider(&mut self, puzzle: Puzzle) {
        if !self.seen.insert(packed(&puzzle.canonical().form)) {
            return;
        }
        let solution = puzzle.solve().unique();
        let find = Find::new(
            puzzle,
            solution.expect("a lone candidate leaves one solution"),
        );
        let clues = puzzle.clue_count();
        if clues == usize::from(self.target) {
            self.finds.push_back(find);
        }
        self.queue.push((Reverse(clues), self.puzzles.len()));
        self.puzzles.push(find);
    }
}

/// The puzzles of one solution, and at least `fewest` clues, that have one clue in place of one or
/// two of the parent's, or lack one. The parent is among them.
fn neighbours(enumerator: &mut Enumerator, parent: &Find, fewest: u8) -> Vec<Puzzle> {
    let (puzzle, own) = (&parent.puzzle, Census::of(&parent.solution));
    let can_lose_one = puzzle.clue_count() > usize::from(fewest);
    let (mut found, mut needed) = (vec![], vec![]);
    for clue in (0..81).filter(|&cell| puzzle.0[cell] != 0) {
        let Some(others) = enumerator.count(puzzle, &[clue], &own) else {
            found.extend(can_lose_one.then(|| without(puzzle, &[clue])));
            continue;
        };
        let mut all = own;
        all.add(&others);
        complete(without(puzzle, &[clue]), &all, &mut found);
        for (earlier, earlier_others) in needed.iter().filter(|_| can_lose_one) {
            // A solution changes neither clue, one of them or both, so only the last are new.
            let (mut all, both) = (all, [*earlier, clue]);
            all.add(earlier_others);
            if let Some(others) = enumerator.count(puzzle, &both, &all) {
                all.add(&others);
            }
            complete(without(puzzle, &both), &all, &mut found);
        }
        needed.push((clue, others));
    }
    found
}

fn without(puzzle: &Puzzle, clues: &[usize]) -> Puzzle {
    let mut fewer = *puzzle;
    clues.iter().for_each(|&clue| fewer.0[clue] = 0);
    fewer
}

/// Adds a puzzle for each clue that leaves just one of the solutions.
fn complete(fewer: Puzzle, solutions: &Census, found: &mut Vec<Puzzle>) {
    for cell in 0..81 {
        for digit in solutions.lone_digits(cell).ones() {
            let mut puzzle = fewer;
            puzzle.0[cell] = digit as u8 + 1;
            found.push(puzzle);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Method, PuzzleStream, Request, Stream};

    /// Tries every clue in every blank.
    fn plain_neighbours(parent: &Puzzle) -> Vec<Puzzle> {
        let (mut found, mut needed) = (vec![], vec![]);
        for clue in (0..81).filter(|&cell| parent.0[cell] != 0) {
            let fewer = without(parent, &[clue]);
            if fewer.count_solutions(2) == 1 {
                found.push(fewer);
                continue;
            }
            let pairs = needed.iter().map(|&other| without(&fewer, &[other]));
            for fewer in [fewer].into_iter().chain(pairs) {
                for cell in (0..81).filter(|&cell| fewer.0[cell] == 0) {
                    let all = (1..=9).map(|digit| {
                        let mut puzzle = fewer;
                        puzzle.0[cell] = digit;
                        puzzle
                    });
                    found.extend(all.filter(|puzzle| puzzle.count_solutions(2) == 1));
                }
            }
            needed.push(clue);
        }
        found
    }

    #[test]
    fn neighbours_are_all_the_exchanges_on_each_back_end() {
        // The last two rows have clues to spare.
        let request = Request::new().clues_in_turn([20..=21, 26..=27]);
        let rows = PuzzleStream::new(Stream::new(Method::Uniform, 18), &request).unwrap();
        let mut counts = BTreeSet::new();
        for row in rows.get_many(0..4).unwrap() {
            let expected = plain_neighbours(&row.puzzle);
            let (parent, clues) = (Find::new(row.puzzle, row.solution), row.puzzle.clue_count());
            counts.extend(expected.iter().map(|it| clues - it.clue_count()));
            for backend in Backend::available() {
                let enumerator = &mut Enumerator::new(backend);
                assert_eq!(neighbours(enumerator, &parent, 17), expected);
                let as_many = expected.iter().filter(|it| it.clue_count() == clues);
                assert!(
                    neighbours(enumerator, &parent, clues as u8)
                        .iter()
                        .eq(as_many)
                );
            }
        }
        assert_eq!(Vec::from_iter(counts), [0, 1]);
    }
}
