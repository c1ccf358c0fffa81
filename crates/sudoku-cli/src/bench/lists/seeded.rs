//! Seeded puzzles of each kind.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sudoku_core::{Cell, Digit, Grid, Puzzle};

/// Removes clues in random order while one solution remains, but stops at `fewest`.
fn carved(dice: &mut Dice, fewest: usize) -> (Puzzle, Grid) {
    let grid = Grid::random(&mut dice.0);
    let mut puzzle = Puzzle::from(grid);
    for cell in dice.cells() {
        puzzle.set(cell, None);
        if puzzle.clue_count() < fewest || puzzle.count_solutions(2) > 1 {
            puzzle.set(cell, Some(grid.get(cell)));
        }
    }
    (puzzle, grid)
}

pub fn easy(dice: &mut Dice) -> Puzzle {
    loop {
        let (puzzle, _) = carved(dice, 36);
        if puzzle.guesses() == Some(0) {
            return puzzle;
        }
    }
}

pub fn typical(dice: &mut Dice) -> Puzzle {
    carved(dice, 0).0
}

/// A minimal puzzle less one clue: the question that making puzzles asks most.
pub fn multiple(dice: &mut Dice) -> Puzzle {
    let mut puzzle = typical(dice);
    puzzle.set(dice.clues(&puzzle)[0], None);
    puzzle
}

/// A minimal puzzle and one wrong clue that clashes with no other.
pub fn unsolvable(dice: &mut Dice) -> Puzzle {
    let (puzzle, grid) = carved(dice, 0);
    with_wrong_clue(puzzle, grid, dice)
}

/// Puzzles with one solution, several and none, which are quick even for a slow solver. Those of a
/// list may all have the same answer, and then it can't tell a solver from a constant.
pub fn controls() -> [Puzzle; 3] {
    let dice = &mut Dice::new(2);
    let (unique, grid) = carved(dice, 40);
    // Two digits that have no clues can change places.
    let mut several = Puzzle::from(grid);
    for cell in Cell::all().filter(|cell| grid.digits()[cell.index()] <= 2) {
        several.set(cell, None);
    }
    [unique, several, with_wrong_clue(unique, grid, dice)]
}

fn with_wrong_clue(puzzle: Puzzle, grid: Grid, dice: &mut Dice) -> Puzzle {
    let wrong: Vec<Puzzle> = with_another_clue(&puzzle)
        .filter(|fuller| !grid.solves(fuller))
        .collect();
    wrong[(dice.0.next_u64() % wrong.len() as u64) as usize]
}

/// Every way to add a clue that clashes with no other.
pub fn with_another_clue(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let blanks = Cell::all().filter(|&cell| puzzle.get(cell).is_none());
    blanks.flat_map(move |cell| {
        let seen = Cell::all().filter(|&other| cell.sees(other));
        let taken = seen.fold(0u16, |taken, other| {
            taken | 1 << puzzle.digits()[other.index()]
        });
        (1..=9)
            .filter(move |digit| taken >> digit & 1 == 0)
            .map(move |digit| {
                let mut fuller = *puzzle;
                fuller.set(cell, Digit::new(digit).ok());
                fuller
            })
    })
}

/// Seeded choices.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.sort_by_cached_key(|_| self.0.next_u64());
    }

    pub fn many(&mut self, count: usize, make: fn(&mut Self) -> Puzzle) -> Vec<Puzzle> {
        (0..count).map(|_| make(self)).collect()
    }

    /// The cells that hold a clue, in random order.
    pub fn clues(&mut self, puzzle: &Puzzle) -> Vec<Cell> {
        let mut cells = self.cells();
        cells.retain(|&cell| puzzle.get(cell).is_some());
        cells
    }

    fn cells(&mut self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = Cell::all().collect();
        self.shuffle(&mut cells);
        cells
    }
}
