//! Seeded sequences of distinct grids or puzzles. `docs/spec/sizes.md` defines every row.

mod blocks;
mod chained;
mod clues;
mod confinement;
mod levels;
mod listed;
mod plan;
mod pool;

use alloc::sync::Arc;

pub use confinement::Confinement;
use plan::Plan;
pub use plan::Row;
use pool::Pool;
use sudoku_core::Request;

use crate::error::{Error, refuse};
use crate::random::Purpose;
use crate::{Augmentation, Board, Rules};

/// A sequence of distinct rows of any size but 9×9, whose streams are core's. A seed fixes it
/// for good. Any row can be had without those before it, and clones share their tables.
///
/// ```
/// use sudoku_sizes::{Request, Size, Stream};
///
/// let stream = Stream::puzzles(&Size::Four.into(), &Request::new().clues(4..=4), 42)?;
/// assert_eq!(stream.rows(), 25_728);
/// assert!(stream.get(25_728).is_err());
/// # Ok::<(), sudoku_sizes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stream {
    plan: Arc<Plan>,
    source: Arc<Source>,
}

#[derive(Debug)]
enum Source {
    Grids(listed::Grids),
    Puzzles(listed::Puzzles),
    Levels(levels::Levels),
    Chained(chained::Chained),
}

impl Stream {
    /// Solved grids.
    pub fn grids(rules: &Rules, seed: u64) -> Result<Self, Error> {
        Self::new(rules, None, &Confinement::default(), seed)
    }

    /// Puzzles that fit a request, each with one solution. 4×4 rows are uniform over the puzzles of
    /// all its clue counts. Minimal 16×16 puzzles can spare no clue that a bounded search could do
    /// without.
    pub fn puzzles(rules: &Rules, request: &Request, seed: u64) -> Result<Self, Error> {
        Self::new(rules, Some(request), &Confinement::default(), seed)
    }

    /// The puzzles of a request, or else grids, within some keys.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if there are none, or they are out of practical reach, whatever the seed.
    /// Rare requests are settled by a trial run, which can take a few seconds.
    pub fn new(
        rules: &Rules,
        puzzles: Option<&Request>,
        within: &Confinement,
        seed: u64,
    ) -> Result<Self, Error> {
        let plan = Arc::new(Plan::new(rules, puzzles, within, seed)?);
        let source = Arc::new(match (plan.size.side(), plan.has_puzzles) {
            (4 | 6, false) => Source::Grids(listed::Grids::new(&plan)),
            (4, true) => Source::Puzzles(listed::Puzzles::new(&plan)),
            (6, true) => Source::Levels(levels::Levels::new(&plan)?),
            _ => Source::Chained(chained::Chained::new(&plan)?),
        });
        let stream = Self { plan, source };
        match (stream.rows(), &stream.plan) {
            (0, plan) if plan.has_puzzles => Err(plan.too_rare(plan.target(0))),
            (0, plan) => refuse!("no {} grid is left for this request", plan.size),
            _ => Ok(stream),
        }
    }

    /// How many rows there are. For grids of 4×4 and 6×6 and for puzzles of 4×4, they are all that
    /// fit the request, less those that are left for copies.
    pub fn rows(&self) -> u64 {
        match &*self.source {
            Source::Grids(source) => source.rows,
            Source::Puzzles(source) => source.rows,
            Source::Levels(source) => source.rows,
            Source::Chained(source) => source.rows,
        }
    }

    /// Whether its rows are all that fit the request, and not only some of them.
    pub fn is_exhaustive(&self) -> bool {
        matches!(*self.source, Source::Grids(_) | Source::Puzzles(_))
    }

    /// Whether the [search traces](Board::search_trace) of its puzzles are short enough to store: at
    /// 12×12 they need 60 clues or more, and at 16×16 they need 120.
    pub fn has_short_traces(&self) -> bool {
        let fewest = self.plan.targets.iter().min();
        match self.plan.size.side() {
            12 => fewest >= Some(&60),
            16 => fewest >= Some(&120),
            _ => true,
        }
    }

    /// One row, counted from 0.
    ///
    /// # Errors
    ///
    /// [`Error::PastEndOfStream`] past the last row. [`Error::GaveUp`] if all attempts at a 6×6
    /// puzzle miss, which the trial makes vanishingly unlikely.
    pub fn get(&self, row: u64) -> Result<Row, Error> {
        match &*self.source {
            _ if row >= self.rows() => Err(Error::PastEndOfStream(self.rows())),
            Source::Grids(source) => Ok(source.get(&self.plan, row)),
            Source::Puzzles(source) => Ok(source.get(row)),
            Source::Levels(source) => source.get(&self.plan, row),
            Source::Chained(source) => Ok(source.get(&self.plan, row)),
        }
    }

    /// A transform of `original`, which must be the row numbered `row`. Copy 0 is that row itself.
    ///
    /// A row and its copies all differ, and have the same symmetry and key. At 4×4 and 6×6 they
    /// also differ from all other rows and their copies. At larger sizes they do so all but surely.
    ///
    /// # Panics
    ///
    /// If `copy` is above the stream's [`copies`](Confinement::copies), or the row is of another size.
    pub fn copy(&self, row: u64, original: &Row, copy: u32) -> Row {
        let plan = &*self.plan;
        assert!(copy <= plan.within.copies, "the request has fewer copies");
        assert_eq!(original.solution.size(), plan.size);
        let transform = if copy == 0 {
            return *original;
        } else if plan.size.is_small() {
            Pool::new(plan).copy(&original.solution, copy.into())
        } else {
            let copies = Augmentation::new(original.solution, plan.symmetry, plan.seed, row);
            copies.transform(copy).expect("the plan was checked")
        };
        Row {
            puzzle: transform.apply(&original.puzzle),
            solution: transform.apply(&original.solution),
        }
    }

    /// A puzzle whose solution is the `row`th of your own grids, with the request's clues, symmetry
    /// and depth. It is `None` if a bounded search finds none, or the board is no grid of this size.
    pub fn carve(&self, row: u64, grid: &Board) -> Option<Board> {
        let plan = &self.plan;
        let attempts = match plan.size.side() {
            _ if plan.size != grid.size() || !grid.is_grid() => 0,
            12 => 1 << 10,
            16 => 1 << 7,
            _ => 1 << 14,
        };
        let order = |attempt| plan.generator(Purpose::Carving, row, attempt);
        (0..attempts).find_map(|attempt| plan.carve(grid, plan.target(row), order(attempt)))
    }

    /// A good number of rows for a thread to take at once: thousands if rows are cheap, down to
    /// one. It may change between releases.
    pub fn batch_rows(&self) -> usize {
        let plan = &self.plan;
        let is_quick = self.has_short_traces() && plan.depth.is_none();
        match &*self.source {
            Source::Grids(_) | Source::Puzzles(_) => 4096,
            Source::Levels(source) => 512u64.div_ceil(source.attempts) as usize,
            Source::Chained(_) if plan.within.is_split() => 2,
            Source::Chained(_) if !plan.has_puzzles => 64,
            Source::Chained(_) if is_quick => 8,
            Source::Chained(_) => 1,
        }
    }
}
