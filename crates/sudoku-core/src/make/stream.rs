use alloc::{collections::BTreeMap, vec::Vec};
use core::ops::Range;

use super::family::{Family, Quest};
use super::plan::Plan;
use super::request::Request;
use super::search::Carved;
use crate::{Error, Grid, Stream};

type Step<'a> = &'a mut dyn FnMut(&mut Family) -> bool;

/// A sequence of puzzles with distinct solutions, fixed for good by a [`Stream`] of grids and a
/// [`Request`].
///
/// Any row can be had without those before it, so threads and machines can share the work. The
/// hardest and sparsest puzzles cost the search of their [family](Request::per_family), as far as that row.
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
        let plan = Plan::new(request, Some(&grids))?;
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
        let new_family = |_, step: Step<'_>| {
            let mut family = Family::default();
            while step(&mut family) {}
            Ok(())
        };
        self.get_in_families(&Vec::from_iter(rows), &admits, &new_family)
    }

    /// Like [`get_where`](Self::get_where), for a caller that keeps searches from call to call.
    ///
    /// `lend` gets the [number](Self::family) of each family that the rows need, and a step. It
    /// must call the step on its [`Family`] of that number until the step returns false, or else
    /// fail. A `Family` serves one number, one stream and one `admits`.
    ///
    /// # Errors
    ///
    /// Those of [`get`](Self::get) and of `lend`.
    pub fn get_in_families<E: From<Error>>(
        &self,
        rows: &[u64],
        admits: &dyn Fn(&Grid) -> bool,
        lend: &dyn Fn(u64, Step<'_>) -> Result<(), E>,
    ) -> Result<Vec<Carved>, E> {
        let (plan, grids) = (&self.plan, &self.grids);
        if !plan.has_searches {
            return Ok(plan.rows_of(grids, rows, admits)?);
        }
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for (index, &row) in rows.iter().enumerate() {
            grids.candidate(row, 0)?;
            families.entry(self.family(row)).or_default().push(index);
        }
        let mut puzzles = Vec::with_capacity(rows.len());
        for (family, indices) in families {
            let own = Vec::from_iter(indices.iter().map(|&index| rows[index]));
            let (mut made, mut stepped) = (Vec::new(), Ok(()));
            if let Some(quest) = self.quest(own[0], admits) {
                lend(family, &mut |search| {
                    let member = |&row: &u64| search.row(&quest, plan.seat(row).1, row);
                    made.extend(own[made.len()..].iter().map_while(member));
                    made.len() < own.len() && {
                        stepped = search.step(&quest);
                        stepped.is_ok()
                    }
                })?;
            } else {
                made = plan.rows_of(grids, &own, admits)?;
            }
            stepped?;
            puzzles.extend(indices.into_iter().zip(made));
        }
        puzzles.sort_unstable_by_key(|&(index, _)| index);
        Ok(puzzles.into_iter().map(|(_, puzzle)| puzzle).collect())
    }

    /// Does a few milliseconds of what `family` lacks for its rows up to this one, and tells
    /// whether it lacked anything. So idle threads can search ahead for
    /// [`get_in_families`](Self::get_in_families).
    pub fn advance(&self, family: &mut Family, row: u64, admits: &dyn Fn(&Grid) -> bool) -> bool {
        let quest = self.quest(row, admits);
        quest.is_some_and(|quest| family.advance(&quest, self.plan.seat(row).1))
    }

    /// Each family's last row among these, with earlier families first.
    pub fn last_of_families(&self, rows: Range<u64>) -> impl Iterator<Item = u64> {
        self.plan.last_of_families(rows)
    }

    /// How many rows one search gives.
    pub fn family_rows(&self) -> u64 {
        self.plan.per_family
    }

    fn quest<'a>(&'a self, row: u64, admits: &'a dyn Fn(&Grid) -> bool) -> Option<Quest<'a>> {
        Some(Quest {
            grids: &self.grids,
            family: self.family(row),
            goal: self.plan.searched_goal(row)?,
            target: self.plan.target(row),
            members: self.plan.per_family as usize,
            admits,
        })
    }

    /// The number of the [search](Request::per_family) that gives a row. Rows that share it are
    /// relatives. If the request takes no search, it is the row's own number.
    pub fn family(&self, row: u64) -> u64 {
        self.plan.seat(row).0
    }

    /// Whether some rows come from a search, and so may take seconds.
    pub fn has_families(&self) -> bool {
        self.plan.has_searches
    }

    /// A good number of rows to ask of one call to [`get_many`](Self::get_many) when threads share
    /// the work: hundreds if rows are cheap, down to one; or whole families, since each call runs
    /// their searches anew. It may change between releases.
    pub fn batch_rows(&self) -> usize {
        self.plan.batch_rows
    }
}
