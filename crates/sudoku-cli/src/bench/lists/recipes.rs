//! The default lists.
//!
//! They depend only on seeds, and on facts such as numbers of solutions and the reference search's
//! guesses. So tuning a solver never changes the puzzles that it is timed on.

use sudoku_core::Puzzle;

use super::hard;
use super::seeded::{Dice, easy, multiple, typical, unsolvable};

pub struct Recipe {
    pub name: &'static str,
    /// Puzzles in the list, once those that were made are repeated under transforms.
    pub length: usize,
    distinct: usize,
    make: fn(&mut Dice, usize) -> Vec<Puzzle>,
}

pub const RECIPES: &[Recipe] = &[
    Recipe::new("easy", 50_000, 2_000, |dice, count| dice.many(count, easy)),
    Recipe::new("typical", 30_000, 3_000, |dice, count| {
        dice.many(count, typical)
    }),
    Recipe::new("hard", 4_000, 200, hard::from_typical),
    Recipe::new("hardest", 4_000, 200, hard::from_deep),
    Recipe::new("multiple", 30_000, 2_000, |dice, count| {
        dice.many(count, multiple)
    }),
    Recipe::new("unsolvable", 30_000, 2_000, |dice, count| {
        dice.many(count, unsolvable)
    }),
];

impl Recipe {
    const fn new(
        name: &'static str,
        length: usize,
        distinct: usize,
        make: fn(&mut Dice, usize) -> Vec<Puzzle>,
    ) -> Self {
        Self {
            name,
            length,
            distinct,
            make,
        }
    }

    /// One `shrink`th of the list's distinct puzzles.
    pub fn make(&self, shrink: usize) -> Vec<Puzzle> {
        (self.make)(&mut Dice::new(1), self.distinct / shrink)
    }
}

#[cfg(test)]
mod tests {
    use sudoku_core::solver::Variant;

    use super::*;

    #[test]
    fn each_list_has_the_number_of_solutions_that_its_name_says() {
        for (recipe, solutions) in RECIPES.iter().zip([1, 1, 1, 1, 2, 0]) {
            let puzzles = recipe.make(recipe.distinct / 3);
            assert_eq!(puzzles.len(), 3, "{}", recipe.name);
            assert!(puzzles.iter().all(|puzzle| puzzle.clash().is_none()));
            for puzzle in &puzzles {
                let count = Variant::Dlx.solver().count(puzzle, 2).answer;
                assert_eq!(count, Ok(solutions), "{}", recipe.name);
            }
        }
    }
}
