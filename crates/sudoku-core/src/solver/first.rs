//! The solutions that the original filler reaches first.

use alloc::boxed::Box;

use super::{Solver, bands::Bands, original, run::Plain};
use crate::{Backend, Grid, Puzzle};

impl Grid {
    /// The grid that the original filler reaches from the empty board, which is also the
    /// smallest of all grids. Each call runs the search, in a few microseconds.
    pub fn first() -> Self {
        // Through `Variant`, a program would link every solver.
        let (search, work_limit) = (Box::new(original::search), u64::MAX);
        let found = Plain { search, work_limit }.find(&Puzzle::EMPTY).answer;
        found.ok().flatten().expect("the empty board has solutions")
    }
}

impl Puzzle {
    /// The smallest solution, read as an 81-digit number, or `None` if there is none.
    ///
    /// It is the one that the original filler's order reaches first, but it comes quickly even
    /// where that search would take hours.
    ///
    /// ```
    /// use sudoku_core::{Grid, Puzzle};
    ///
    /// assert_eq!(Puzzle::EMPTY.first_solution(), Some(Grid::first()));
    /// ```
    pub fn first_solution(&self) -> Option<Grid> {
        let mut solver = Bands::new(Backend::best());
        let mut find = |puzzle: &Puzzle| solver.find(puzzle).answer.ok().flatten();
        let mut smallest = find(self)?;
        let mut settled = *self;
        for cell in (0..81).filter(|&cell| self.0[cell] == 0) {
            let smaller = (1..smallest.0[cell]).find_map(|digit| {
                settled.0[cell] = digit;
                find(&settled)
            });
            smallest = smaller.unwrap_or(smallest);
            settled.0[cell] = smallest.0[cell];
        }
        Some(smallest)
    }
}
