//! Finds the first attempt that passes, for many rows side by side.

use alloc::{vec, vec::Vec};

use super::attempt::{self, Attempt};
use super::{pace::MOST_ROWS, plan::Plan};
use crate::{Error, Grid, Puzzle, Stream};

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

impl Plan {
    /// The puzzles of `rows`, from the attempts of a stream.
    pub(super) fn rows_of(
        &self,
        stream: &Stream,
        rows: &[u64],
        admits: &dyn Fn(&Grid) -> bool,
    ) -> Result<Vec<Carved>, Error> {
        // A row that has been through all its grids goes round again, with other choices.
        let fill_grids = |attempts: &[(u64, u32)], grids: &mut [Grid]| {
            let wrap = |&(row, attempt): &(u64, u32)| (row, attempt % Stream::ATTEMPTS);
            let wrapped: Vec<_> = attempts.iter().map(wrap).collect();
            stream.fill_candidates(&wrapped, grids)
        };
        let mut puzzles = Vec::new();
        for rows in rows.chunks(MOST_ROWS) {
            for row in self.rows(stream.seed(), u32::MAX, rows, fill_grids, admits)? {
                puzzles.push(row.ok_or(Error::NoSuchCandidate)?);
            }
        }
        Ok(puzzles)
    }

    /// The puzzles of `rows`, where `fill_grids` gives the grid for each row and attempt. An attempt
    /// misses unless `admits` its grid, and a row is given up after `most_attempts`.
    pub(super) fn rows<E>(
        &self,
        seed: u64,
        most_attempts: u32,
        rows: &[u64],
        fill_grids: impl Fn(&[(u64, u32)], &mut [Grid]) -> Result<(), E>,
        admits: &dyn Fn(&Grid) -> bool,
    ) -> Result<Vec<Option<Carved>>, E> {
        let symmetry = self.symmetry;
        let mut found = vec![None; rows.len()];
        let mut open: Vec<usize> = (0..rows.len()).collect();
        let (mut wanted, mut grids, mut attempts) = (Vec::new(), Vec::new(), Vec::new());
        let mut misses = 0;
        while !open.is_empty() && misses < most_attempts {
            // Attempts after a row's first success are wasted, so look only a fraction ahead.
            let ahead = (1 + misses / 4).min(ROUND.div_ceil(open.len()) as u32);
            let numbers = misses..most_attempts.min(misses.saturating_add(ahead));
            misses = numbers.end;

            wanted.clear();
            for &index in &open {
                wanted.extend(numbers.clone().map(|number| (rows[index], number)));
            }
            grids.resize(wanted.len(), Grid([0; 81]));
            fill_grids(&wanted, &mut grids)?;
            attempts.clear();
            attempts.extend(wanted.iter().zip(&grids).map(|(&(row, number), &grid)| {
                let key = [seed, row, number.into()];
                Attempt::new(symmetry, grid, self.target(row), key)
            }));
            attempt::run(symmetry, &mut attempts);

            for (&index, attempts) in open.iter().zip(attempts.chunks(numbers.len())) {
                found[index] = attempts.iter().find_map(|attempt| {
                    let (puzzle, solution) = (self.accept(rows[index], attempt)?, attempt.grid);
                    admits(&solution).then_some(Carved { puzzle, solution })
                });
            }
            open.retain(|&index| found[index].is_none());
        }
        Ok(found)
    }
}
