use alloc::vec::Vec;
use core::ops::Range;

use super::search::{Carved, Search};
use super::{pace::MOST_ROWS, plan::Plan, request::Request};
use crate::{Error, Grid, Stream};

/// A sequence of puzzles with distinct solutions, fixed for good by a [`Stream`] of grids and a
/// [`Request`].
///
/// Any row can be had without those before it, so threads and machines can share the work.
///
/// ```
/// use sudoku_core::{Method, PuzzleStream, Request, Stream};
///
/// let grids = Stream::new(Method::Uniform, 42);
/// let puzzles = PuzzleStream::new(grids, &Request::new().clues(30..=30))?;
/// let row = puzzles.get(1_000_000)?;
/// assert_eq!(row.puzzle.clue_count(), 30);
/// assert_eq!(row.puzzle.solve().unique(), Some(row.solution));
///
/// assert!(PuzzleStream::new(grids, &Request::new().clues(16..=16)).is_err());
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleStream {
    grids: Stream,
    plan: Plan,
}

impl PuzzleStream {
    /// The puzzles that meet `request`, carved from the [attempts](Stream::candidate) of `grids`.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the request is impossible or out of practical reach, whatever the
    /// seed. Ratings are settled by a trial run, which for rare ones takes a few seconds.
    pub fn new(grids: Stream, request: &Request) -> Result<Self, Error> {
        let plan = Plan::new(request, grids.method()).map_err(Error::Refused)?;
        Ok(Self { grids, plan })
    }

    /// The puzzle in one row, counted from 0. [`get_many`](Self::get_many) is several times
    /// faster a row.
    ///
    /// # Errors
    ///
    /// Those of [`Stream::candidate`], for a row past the end.
    pub fn get(&self, row: u64) -> Result<Carved, Error> {
        let rows = self.get_many(row..row.saturating_add(1))?;
        rows.first().copied().ok_or(Error::NoSuchCandidate)
    }

    /// The puzzles in consecutive rows.
    ///
    /// # Errors
    ///
    /// Those of [`get`](Self::get) for the last row, before any work is done.
    pub fn get_many(&self, rows: Range<u64>) -> Result<Vec<Carved>, Error> {
        if let Some(last) = rows.clone().next_back() {
            self.grids.candidate(last, 0)?;
        }
        self.get_where(rows, |_| true)
    }

    /// The puzzles in any rows, as fast as in consecutive ones. A row whose solution `admits`
    /// doesn't accept moves on to its next attempt, so the other rows stay as they are.
    ///
    /// `admits` must accept a fair share of all grids, and with [`Method::Shuffle`](crate::Method),
    /// whose rows have one grid each, all of them.
    ///
    /// # Errors
    ///
    /// Those of [`get`](Self::get).
    pub fn get_where(
        &self,
        rows: impl IntoIterator<Item = u64>,
        admits: impl Fn(&Grid) -> bool,
    ) -> Result<Vec<Carved>, Error> {
        self.search(&Vec::from_iter(rows), &admits)
    }

    fn search(&self, rows: &[u64], admits: &dyn Fn(&Grid) -> bool) -> Result<Vec<Carved>, Error> {
        let search = Search {
            plan: &self.plan,
            seed: self.grids.seed(),
            attempts: u32::MAX,
        };
        // A row that has been through all its grids goes round again, with other choices.
        let fill_grids = |attempts: &[(u64, u32)], grids: &mut [Grid]| {
            let wrap = |&(row, attempt): &(u64, u32)| (row, attempt % Stream::ATTEMPTS);
            let wrapped: Vec<_> = attempts.iter().map(wrap).collect();
            self.grids.fill_candidates(&wrapped, grids)
        };
        let mut puzzles = Vec::new();
        for rows in rows.chunks(MOST_ROWS) {
            for row in search.rows(rows, fill_grids, admits)? {
                puzzles.push(row.ok_or(Error::NoSuchCandidate)?);
            }
        }
        Ok(puzzles)
    }

    /// A good number of rows to ask of one call to [`get_many`](Self::get_many) when threads share
    /// the work: hundreds if rows are cheap, down to one. It may change between releases.
    pub fn batch_rows(&self) -> usize {
        self.plan.batch_rows
    }
}
