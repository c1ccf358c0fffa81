use std::ops::Range;
use std::sync::Arc;

use sudoku_core::{Augmentation, Grid, Puzzle, PuzzleStream, Stream, Symmetry};
use sudoku_support::count;
use sudoku_support::pipeline::{Pipeline, chunks};

use crate::boards::{Boards, Grouping};
use crate::chat::Chat;
use crate::column::Column;
use crate::error::{Error, Result, refuse};
use crate::exclusion::Exclusion;
use crate::rows::{Row, Rows};

/// As many grids as stay in the fastest cache until their columns are used.
const BATCH_GRIDS: u64 = 256;
/// About as many draws for a split as take ten milliseconds.
const JOB_DRAWS: u64 = 25_000;
/// Enough for one call of a sink to be worth waking its thread.
const SINK_ROWS: u64 = 4096;

/// The rows of a [`Recipe`](crate::Recipe), or of one of its splits. None is stored, and none
/// depends on which others are made.
#[derive(Clone, Debug)]
pub struct Dataset {
    pub(crate) grids: Stream,
    pub(crate) puzzles: Option<PuzzleStream>,
    pub(crate) symmetry: Symmetry,
    pub(crate) grouping: Grouping,
    pub(crate) exclude: Exclusion,
    pub(crate) chat: Arc<Chat>,
    pub(crate) columns: Vec<Column>,
    pub(crate) capacity: u64,
    /// How many grids are drawn to find one of the split; 0 without splits.
    pub(crate) draws: u64,
}

impl Dataset {
    /// How many rows there are: over ten billion, whatever size the recipe gives a split.
    pub fn capacity(&self) -> u64 {
        self.capacity
    }

    /// The boards of one row, counted from 0. [`rows`](Self::rows) is several times faster a row.
    pub fn get(&self, id: u64) -> Result<Row> {
        let mut rows = Rows::default();
        self.make_boards([id], &mut rows.boards)?;
        Ok(rows.iter().next().expect("one row was asked for"))
    }

    /// The rows with these numbers, such as a range or a list, made on this thread.
    pub fn rows(&self, ids: impl IntoIterator<Item = u64>) -> Result<Rows> {
        let mut rows = Rows::default();
        self.fill(ids, &mut rows)?;
        Ok(rows)
    }

    /// Makes a range of rows on several threads, and gives them to `sink` in order, some at a time,
    /// until it fails. Memory doesn't grow with the range.
    ///
    /// ```
    /// use sudoku_dataset::{Kind, Recipe};
    ///
    /// let mut grids = Vec::new();
    /// Recipe::new(Kind::Grids, 42).open(None)?.for_each(0..10_000, 2, |rows| {
    ///     grids.extend(rows.iter().map(|row| row.solution));
    ///     Ok::<(), sudoku_dataset::Error>(())
    /// })?;
    /// assert_eq!(grids.len(), 10_000);
    /// # Ok::<(), sudoku_dataset::Error>(())
    /// ```
    pub fn for_each<E: From<Error>>(
        &self,
        ids: Range<u64>,
        threads: usize,
        mut sink: impl FnMut(&Rows) -> Result<(), E>,
    ) -> Result<(), E> {
        let rows = ids.end.saturating_sub(ids.start);
        let pipeline = Pipeline::for_items(threads, rows).lookahead(8);
        let job_rows = pipeline.share_of(rows).min(self.job_rows()).min(SINK_ROWS);
        let mut taken = Ok(());
        let made = pipeline.run(
            chunks(ids, job_rows).map(Ok),
            |ids, rows| Ok(self.fill(ids, rows)?),
            |rows: &mut Rows| {
                taken = sink(rows);
                anyhow::ensure!(taken.is_ok());
                Ok(())
            },
        );
        taken.and(made.map_err(|error| Error(format!("{error:#}")).into()))
    }

    /// Like [`rows`](Self::rows), in the memory of earlier ones.
    #[doc(hidden)]
    pub fn fill(&self, ids: impl IntoIterator<Item = u64>, rows: &mut Rows) -> Result<()> {
        self.make_boards(ids, &mut rows.boards)?;
        rows.boards.chat = Arc::clone(&self.chat);
        rows.compute(&self.columns);
        Ok(())
    }

    /// The most rows to give a worker at once: about as many as take ten milliseconds.
    #[doc(hidden)]
    pub fn job_rows(&self) -> u64 {
        let by_draws = JOB_DRAWS.checked_div(self.draws).unwrap_or(u64::MAX);
        let originals = self.carved_rows().unwrap_or(u64::MAX).min(by_draws);
        originals.saturating_mul(self.grouping.size())
    }

    /// The most rows to ask of one call to [`fill`](Self::fill).
    #[doc(hidden)]
    pub fn batch_rows(&self) -> u64 {
        self.carved_rows().unwrap_or(BATCH_GRIDS) * self.grouping.size()
    }

    fn carved_rows(&self) -> Option<u64> {
        Some(self.puzzles.as_ref()?.batch_rows() as u64)
    }

    /// Row `r` is copy `r % size` of the original row `r / size`, and copy 0 is that row itself.
    fn make_boards(&self, ids: impl IntoIterator<Item = u64>, boards: &mut Boards) -> Result<()> {
        boards.renumber(ids, self.grouping);
        // No id is larger than this, and it takes a fraction of the time of a search.
        let bound = boards.ids.iter().fold(0, |bits, id| bits | id);
        let mut past_end = boards.ids.iter().filter(|&&id| id >= self.capacity);
        if bound >= self.capacity
            && let Some(&id) = past_end.next()
        {
            let [id, last] = [id, self.capacity - 1].map(count::grouped);
            refuse!("there is no row {id}; the last is {last}");
        }
        let size = self.grouping.size();
        if size == 1 {
            return self.make_originals(&boards.ids, &mut boards.grids, &mut boards.puzzles);
        }
        let groups = boards.ids.chunk_by(|a, b| a / size == b / size);
        let originals: Vec<_> = groups.clone().map(|ids| ids[0] / size).collect();
        let (mut grids, mut puzzles) = (Vec::new(), Vec::new());
        self.make_originals(&originals, &mut grids, &mut puzzles)?;
        boards.grids.clear();
        boards.puzzles.clear();
        for (index, ids) in groups.enumerate() {
            let (grid, seed) = (grids[index], self.grids.seed());
            let copies = Augmentation::new(grid.into(), self.symmetry, seed, originals[index]);
            for id in ids {
                let transform = copies.transform((id % size) as u32);
                let transform = transform.expect("a recipe has no more transforms than exist");
                boards.grids.push(transform.apply(&grid));
                (boards.puzzles).extend(puzzles.get(index).map(|puzzle| transform.apply(puzzle)));
            }
        }
        Ok(())
    }

    fn make_originals(
        &self,
        numbers: &[u64],
        grids: &mut Vec<Grid>,
        puzzles: &mut Vec<Puzzle>,
    ) -> Result<()> {
        if let Some(stream) = &self.puzzles {
            let carved =
                stream.get_where(numbers.iter().copied(), |grid| self.exclude.admits(grid))?;
            (*puzzles, *grids) = carved.iter().map(|row| (row.puzzle, row.solution)).unzip();
            return Ok(());
        }
        // Any grid will do as a placeholder, and the first takes microseconds to find.
        let placeholder = grids.first().copied().unwrap_or_else(Grid::first);
        grids.resize(numbers.len(), placeholder);
        self.fill_grids(numbers, grids)?;
        for (&number, grid) in numbers
            .iter()
            .zip(grids)
            .filter(|_| !self.exclude.is_empty())
        {
            let mut attempt = 0;
            while !self.exclude.admits(grid) {
                attempt += 1;
                *grid = self.grids.candidate(number, attempt)?;
            }
        }
        Ok(())
    }

    fn fill_grids(&self, numbers: &[u64], grids: &mut [Grid]) -> Result<(), sudoku_core::Error> {
        let first = *numbers.first().unwrap_or(&0);
        let strays = numbers
            .iter()
            .enumerate()
            .map(|(nth, number)| number.wrapping_sub(nth as u64) ^ first);
        if strays.fold(0, |bits, stray| bits | stray) == 0 {
            self.grids.fill(first, grids)
        } else if numbers.iter().all(|&number| number < Stream::FILTERED_ROWS) {
            let first_attempts = Vec::from_iter(numbers.iter().map(|&number| (number, 0)));
            self.grids.fill_candidates(&first_attempts, grids)
        } else {
            let mut rows = numbers.iter().zip(grids.chunks_mut(1));
            rows.try_for_each(|(&number, grid)| self.grids.fill(number, grid))
        }
    }
}
