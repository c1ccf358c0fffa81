//! Seeded boards of every kind that a solver may meet.

use rand_xoshiro::Xoshiro256PlusPlus;
use sudoku_core::rand_core::{Rng, SeedableRng};
use sudoku_core::solver::Variant;
use sudoku_core::{Cell, Digit, Grid, Puzzle};

pub struct Boards(Xoshiro256PlusPlus);

impl Boards {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn grid(&mut self) -> Grid {
        Grid::random(&mut self.0)
    }

    pub fn cells(&mut self) -> Vec<Cell> {
        let mut cells: Vec<_> = Cell::all().collect();
        cells.sort_by_cached_key(|_| self.0.next_u64());
        cells
    }

    /// Any `clues` cells of a grid, so there is at least one solution.
    pub fn solvable(&mut self, clues: usize) -> Puzzle {
        let mut puzzle = Puzzle::from(self.grid());
        for cell in self.cells().into_iter().skip(clues) {
            puzzle.set(cell, None);
        }
        puzzle
    }

    /// A puzzle that needs each of its clues, and its solution.
    pub fn minimal(&mut self) -> (Puzzle, Grid) {
        let (grid, mut solver) = (self.grid(), Variant::Bands.solver());
        let mut puzzle = Puzzle::from(grid);
        for cell in self.cells() {
            puzzle.set(cell, None);
            if solver.count(&puzzle, 2).answer != Ok(1) {
                puzzle.set(cell, Some(grid.get(cell)));
            }
        }
        (puzzle, grid)
    }

    /// The puzzle with one more clue, which `keep` accepts.
    pub fn with_clue(
        &mut self,
        puzzle: Puzzle,
        keep: impl Fn(&Puzzle, Cell, Digit) -> bool,
    ) -> Puzzle {
        loop {
            let cell = Cell::new(self.below(81)).unwrap();
            let digit = Digit::new(self.below(9) as u8 + 1).unwrap();
            let mut changed = puzzle;
            changed.set(cell, Some(digit));
            if puzzle.get(cell).is_none() && keep(&changed, cell, digit) {
                return changed;
            }
        }
    }

    /// A minimal puzzle with a wrong clue added that clashes with no other.
    pub fn unsolvable(&mut self) -> Puzzle {
        let (puzzle, grid) = self.minimal();
        self.with_clue(puzzle, |changed, cell, digit| {
            digit != grid.get(cell) && changed.clash().is_none()
        })
    }

    /// A board of 2 to 81 clues, two of which clash.
    pub fn contradictory(&mut self) -> Puzzle {
        let clues = 1 + self.below(80);
        let puzzle = self.solvable(clues);
        self.with_clue(puzzle, |changed, _, _| changed.clash().is_some())
    }

    /// Clues that don't clash and come from no grid, so there may be any number of solutions.
    pub fn scattered(&mut self, clues: usize) -> Puzzle {
        (0..clues).fold(Puzzle::EMPTY, |puzzle, _| {
            self.with_clue(puzzle, |changed, _, _| changed.clash().is_none())
        })
    }
}
