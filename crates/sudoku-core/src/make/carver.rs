use alloc::vec::Vec;
use core::convert::Infallible;

use super::{pace::MOST_ROWS, plan::Plan, request::Request};
use crate::{Error, Grid, Puzzle};

/// Makes puzzles from grids of the caller's choice.
///
/// It works as a [`PuzzleStream`](crate::PuzzleStream) does, except that every attempt keeps the
/// grid. Not every grid has a puzzle for every request, so it may give up on one.
///
/// ```
/// use sudoku_core::{Carver, Grid, Request};
///
/// let carver = Carver::new(42, &Request::new().clues(30..=30))?;
/// let puzzle = carver.carve(0, &Grid::first()).expect("30 clues are easy to find");
/// assert_eq!(puzzle.solve().unique(), Some(Grid::first()));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Carver {
    seed: u64,
    plan: Plan,
}

impl Carver {
    /// A carver whose choices are fixed by `seed`.
    ///
    /// # Errors
    ///
    /// Those of [`PuzzleStream::new`](crate::PuzzleStream::new) for uniform grids. Depth 2, ratings
    /// above 9.0 and fewer than 19 clues are refused too, since their search changes the grid.
    pub fn new(seed: u64, request: &Request) -> Result<Self, Error> {
        let plan = Plan::new(request, None)?;
        Ok(Self { seed, plan })
    }

    /// A puzzle whose only solution is `grid`, or `None` if far more attempts than a typical grid
    /// needs have all missed. Each `row` makes its own choices, and takes its turn of clue counts.
    pub fn carve(&self, row: u64, grid: &Grid) -> Option<Puzzle> {
        self.carve_many(row, &[*grid]).pop()?
    }

    /// [`carve`](Self::carve) for consecutive rows, several times faster a row.
    pub fn carve_many(&self, first_row: u64, grids: &[Grid]) -> Vec<Option<Puzzle>> {
        let attempts = self.plan.attempts_on_one_grid;
        let mut puzzles = Vec::with_capacity(grids.len());
        for given in grids.chunks(MOST_ROWS) {
            let first = first_row.wrapping_add(puzzles.len() as u64);
            let rows = Vec::from_iter((0..given.len()).map(|nth| first.wrapping_add(nth as u64)));
            let fill_grids = |wanted: &[(u64, u32)], grids: &mut [Grid]| {
                for (&(row, _), grid) in wanted.iter().zip(grids) {
                    *grid = given[row.wrapping_sub(first) as usize];
                }
                Ok::<_, Infallible>(())
            };
            let Ok(rows) = self
                .plan
                .rows(self.seed, attempts, &rows, fill_grids, &|_| true);
            puzzles.extend(rows.iter().map(|row| row.map(|row| row.puzzle)));
        }
        puzzles
    }

    /// As [`PuzzleStream::batch_rows`](crate::PuzzleStream::batch_rows).
    pub fn batch_rows(&self) -> usize {
        self.plan.batch_rows
    }
}
