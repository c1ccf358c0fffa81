//! Hard puzzles, which are too rare to meet by chance.
//!
//! As the public lists were, they are found by searching near hard puzzles: take the hardest so
//! far, exchange one of its clues for another in every way, and keep what has one solution.

use std::collections::{BTreeSet, BinaryHeap};

use sudoku_core::solver::{Solver, Variant};
use sudoku_core::{Puzzle, Transform};

use super::seeded::{Dice, typical, with_another_clue};

/// Puzzles taken from one search. They are relatives, so a list draws on several searches.
const FAMILY: usize = 40;
/// Puzzles whose neighbours are tried, for each puzzle that is wanted.
const STEPS_A_PUZZLE: usize = 4;
/// Clues of such a puzzle that are exchanged.
const CLUES_A_STEP: usize = 6;

pub fn search(dice: &mut Dice, count: usize) -> Vec<Puzzle> {
    let sizes = (0..count)
        .step_by(FAMILY)
        .map(|made| FAMILY.min(count - made));
    sizes.flat_map(|size| family(dice, size)).collect()
}

fn family(dice: &mut Dice, size: usize) -> Vec<Puzzle> {
    let mut solver = Variant::default().solver();
    let mut seen = BTreeSet::new();
    let mut waiting = BinaryHeap::new();
    let mut tried = Vec::new();
    let mut fresh = dice.many(2 * size, typical);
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
    let clues = dice
        .cells()
        .into_iter()
        .filter(|&cell| puzzle.get(cell).is_some());
    for cell in clues.take(CLUES_A_STEP) {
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
