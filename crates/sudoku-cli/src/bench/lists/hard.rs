//! Hard puzzles, which are too rare to meet by chance.
//!
//! As the public lists were, they are found by searching near hard puzzles: take the hardest so
//! far, exchange one of its clues for another in every way, and keep what has one solution.

use std::collections::{BTreeSet, BinaryHeap};

use sudoku_core::solver::{Solver, Variant};
use sudoku_core::{Method, Puzzle, PuzzleStream, Request, Stream, Transform};

use super::seeded::{Dice, typical, with_another_clue};

/// Puzzles taken from one search. They are relatives, so a list draws on several searches.
const FAMILY: usize = 40;
/// Puzzles whose neighbours are tried, for each puzzle that is wanted.
const STEPS_A_PUZZLE: usize = 4;
/// Clues of such a puzzle that are exchanged.
const CLUES_A_STEP: usize = 6;

pub fn from_typical(dice: &mut Dice, count: usize) -> Vec<Puzzle> {
    search(dice, count, |dice, _, size| dice.many(2 * size, typical))
}

/// Starts from the search for the hardest puzzles. Its rows are hard for logic, and cost a
/// backtracking solver far more guesses once they have been through this search too.
pub fn from_deep(dice: &mut Dice, count: usize) -> Vec<Puzzle> {
    let request = Request::new().depth(2).per_family(FAMILY as u32);
    let stream = PuzzleStream::new(Stream::new(Method::Uniform, 1), &request);
    let stream = stream.expect("depth 2 is within reach");
    search(dice, count, |_, first, size| {
        let rows = stream.get_many(first as u64..(first + size) as u64);
        let rows = rows.expect("the stream is longer than any list");
        rows.iter().map(|row| row.puzzle).collect()
    })
}

/// `starts` gives the puzzles that a family starts from, given its place in the list and its size.
fn search(
    dice: &mut Dice,
    count: usize,
    starts: impl Fn(&mut Dice, usize, usize) -> Vec<Puzzle>,
) -> Vec<Puzzle> {
    let families = (0..count).step_by(FAMILY).flat_map(|first| {
        let size = FAMILY.min(count - first);
        let fresh = starts(dice, first, size);
        family(dice, size, fresh)
    });
    families.collect()
}

fn family(dice: &mut Dice, size: usize, mut fresh: Vec<Puzzle>) -> Vec<Puzzle> {
    let mut solver = Variant::default().solver();
    let mut seen = BTreeSet::new();
    let mut waiting = BinaryHeap::new();
    let mut tried = Vec::new();
    for _ in 0..size * STEPS_A_PUZZLE {
        fresh.retain(|puzzle| seen.insert(*puzzle));
        waiting.extend(fresh.iter().map(|puzzle| (hardness(puzzle), *puzzle)));
        let Some(hardest) = waiting.pop() else { break };
        fresh = neighbours(&hardest.1, dice, solver.as_mut());
        tried.push(hardest);
    }
    waiting.extend(tried);
    (0..size).filter_map(|_| Some(waiting.pop()?.1)).collect()
}

/// The fewest guesses under several transforms, since one search order may merely be unlucky.
fn hardness(puzzle: &Puzzle) -> u64 {
    let guesses = |index| Transform::from_seed(0, index).apply(puzzle).guesses();
    (0..3).filter_map(guesses).min().unwrap_or(0)
}

fn neighbours(puzzle: &Puzzle, dice: &mut Dice, solver: &mut dyn Solver) -> Vec<Puzzle> {
    let mut boards = Vec::new();
    for cell in dice.clues(puzzle).into_iter().take(CLUES_A_STEP) {
        let mut smaller = *puzzle;
        smaller.set(cell, None);
        boards.push(smaller);
        boards.extend(with_another_clue(&smaller));
    }
    let mut counts = Vec::new();
    solver.count_batch(&boards, 2, &mut counts);
    let mut counts = counts.into_iter();
    boards.retain(|_| counts.next() == Some(Ok(1)));
    // If a clue could simply go, any clue of the solution in its place only makes things easier.
    let fewest = boards.iter().map(Puzzle::clue_count).min();
    boards.retain(|board| Some(board.clue_count()) == fewest);
    boards
}
