//! Finds the first attempt that passes, for many rows side by side.

use alloc::{vec, vec::Vec};

use super::attempt::{self, Attempt};
use super::plan::Plan;
use crate::{Grid, Puzzle};

/// A puzzle with its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Carved {
    /// The clues.
    pub puzzle: Puzzle,
    /// The grid that they were carved from.
    pub solution: Grid,
}

/// The attempts to run at once, when few rows are left to share them.
const ROUND: usize = 256;

pub(super) struct Search<'a> {
    pub(super) plan: &'a Plan,
    pub(super) seed: u64,
    /// The attempts after which a row is given up.
    pub(super) attempts: u32,
}

impl Search<'_> {
    /// The puzzles of `count` rows, where `fill_grids` gives the grid for each row and attempt.
    pub(super) fn rows<E>(
        &self,
        first_row: u64,
        count: usize,
        fill_grids: impl Fn(&[(u64, u32)], &mut [Grid]) -> Result<(), E>,
    ) -> Result<Vec<Option<Carved>>, E> {
        let symmetry = self.plan.symmetry;
        let row_at = |index: usize| first_row.wrapping_add(index as u64);
        let mut found = vec![None; count];
        let mut open: Vec<usize> = (0..count).collect();
        let (mut wanted, mut grids, mut attempts) = (Vec::new(), Vec::new(), Vec::new());
        let mut misses = 0;
        while !open.is_empty() && misses < self.attempts {
            // Attempts after a row's first success are wasted, so look only a fraction ahead.
            let ahead = (1 + misses / 4).min(ROUND.div_ceil(open.len()) as u32);
            let numbers = misses..self.attempts.min(misses.saturating_add(ahead));
            misses = numbers.end;

            wanted.clear();
            for &index in &open {
                wanted.extend(numbers.clone().map(|number| (row_at(index), number)));
            }
            grids.resize(wanted.len(), Grid([0; 81]));
            fill_grids(&wanted, &mut grids)?;
            attempts.clear();
            attempts.extend(wanted.iter().zip(&grids).map(|(&(row, number), &grid)| {
                let key = [self.seed, row, number.into()];
                Attempt::new(symmetry, grid, self.plan.target(row), key)
            }));
            attempt::run(symmetry, &mut attempts);

            for (&index, attempts) in open.iter().zip(attempts.chunks(numbers.len())) {
                found[index] = attempts.iter().find_map(|attempt| {
                    Some(Carved {
                        puzzle: self.plan.accept(attempt)?,
                        solution: attempt.grid,
                    })
                });
            }
            open.retain(|&index| found[index].is_none());
        }
        Ok(found)
    }
}
