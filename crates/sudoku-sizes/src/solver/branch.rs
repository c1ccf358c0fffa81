//! Finding the blanks with the fewest candidates, where searches branch.

use crate::marks::{Candidate, Marks};

impl<const N: usize, const W: usize, const H: usize> Marks<N, W, H> {
    /// The columns of a row whose cells have exactly two candidates.
    #[inline]
    pub(super) fn pairs(&self, row: usize) -> u64 {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for columns in (0..N).map(|digit| self.columns(row, digit)) {
            thrice |= twice & columns;
            twice |= once & columns;
            once |= columns;
        }
        twice & !thrice
    }

    /// The candidates of a cell, smallest first.
    #[inline]
    pub(super) fn candidates(&self, cell: usize) -> impl Iterator<Item = Candidate> {
        let (row, column) = (cell / N, cell % N);
        let all = (0..N).map(move |digit| Candidate { row, column, digit });
        all.filter(|&candidate| self.has(candidate))
    }

    /// On a stuck board, the blank with the fewest candidates: the first in reading order among
    /// equals.
    pub(super) fn tightest(&self) -> usize {
        let pair = (0..N).find_map(|row| match self.pairs(row) {
            0 => None,
            columns => Some(row * N + columns.trailing_zeros() as usize),
        });
        pair.unwrap_or_else(|| {
            let beyond_two = |&cell: &usize| self.candidates(cell).count().wrapping_sub(2);
            (0..N * N).min_by_key(beyond_two).unwrap_or(0)
        })
    }
}
