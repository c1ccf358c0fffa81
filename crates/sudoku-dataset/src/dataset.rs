use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sudoku_core::Stream;
use sudoku_sizes::Row;
use sudoku_support::count;
use sudoku_support::pipeline::{Pipeline, chunks};

use crate::chat::Chat;
use crate::column::Column;
use crate::disguises::Disguises;
use crate::error::{Error, Result, refuse};
use crate::made::{Grouping, Made, UNIQUE};
use crate::rows::Rows;
use crate::source::{Reading, Source, Supply};

/// Enough for one call of a sink to be worth waking its thread.
const SINK_ROWS: u64 = 4096;
/// Rows are slow if a job has no more of them than this.
const SLOW_JOB_ROWS: u64 = 64;
/// With as many as this, a row is made as quickly as it is looked up.
const INSTANT_JOB_ROWS: u64 = 4096;
/// The original rows of a stretch: many for each row of a batch, yet the searches of few families.
const STRETCH_ROWS: u64 = 1 << 14;
/// As many original rows as are kept without a reason to keep more, in tens of megabytes.
const FEW_KEPT: u64 = 4 * STRETCH_ROWS;
const MOST_KEPT: u64 = 1_000_000;

/// The rows of a [`Recipe`](crate::Recipe), or of one of its splits. None is stored unless you
/// [ask](Self::keeping), and none depends on which others are made.
#[derive(Clone, Debug)]
pub struct Dataset {
    pub(crate) source: Arc<dyn Source>,
    pub(crate) supply: Supply,
    pub(crate) reading: Reading,
    pub(crate) grouping: Grouping,
    pub(crate) disguises: Disguises,
    pub(crate) chat: Arc<Chat>,
    pub(crate) columns: Vec<Column>,
}

impl Dataset {
    /// How many rows there are, whatever size the recipe gives a split. At 9×9, that is over ten
    /// billion.
    pub fn capacity(&self) -> u64 {
        self.with_copies(self.supply.rows)
    }

    /// The boards of one row, counted from 0. [`rows`](Self::rows) is several times faster a row.
    ///
    /// # Errors
    ///
    /// Past the last row; and for variants, whose marks only [`rows`](Self::rows) can give.
    pub fn get(&self, id: u64) -> Result<Row> {
        let mut made = Made::default();
        self.make_boards([id], &mut made)?;
        if !made.puzzles().rules().is_classic() {
            refuse!("a Row has no place for a variant's marks; take its boards from `rows`");
        }
        let puzzle = made.puzzles().board(0).to_board();
        let solution = made.solutions.board(0).to_board();
        Ok(Row { puzzle, solution })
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
    ///     grids.extend(rows.solutions().iter().map(<[u8]>::to_vec));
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
        let job_rows = self.job_rows_of(pipeline.share_of(rows)).min(SINK_ROWS);
        let dataset = self.clone().wanted_up_to(ids.end);
        let mut taken = Ok(());
        let made = pipeline.run(
            chunks(ids, job_rows).map(Ok),
            |ids, rows| Ok(dataset.fill(ids, rows)?),
            |rows: &mut Rows| {
                taken = sink(rows);
                anyhow::ensure!(taken.is_ok());
                Ok(())
            },
        );
        taken.and(made.map_err(|error| Error::Refused(format!("{error:#}")).into()))
    }

    /// Like [`rows`](Self::rows), in the memory of earlier ones.
    pub fn fill(&self, ids: impl IntoIterator<Item = u64>, rows: &mut Rows) -> Result<()> {
        self.make_boards(ids, &mut rows.made)?;
        rows.made.chat = Arc::clone(&self.chat);
        self.recall_ratings(&rows.made)?;
        rows.compute(&self.columns);
        Ok(())
    }

    /// The most rows to give a worker at once: about as many as take ten milliseconds.
    pub fn job_rows(&self) -> u64 {
        self.with_copies(self.supply.job_rows)
    }

    /// Like [`job_rows`](Self::job_rows), cut to a worker's share unless that would only make
    /// workers wait for one search.
    pub fn job_rows_of(&self, share: u64) -> u64 {
        match self.has_families() {
            true => self.job_rows(),
            false => self.job_rows().min(share),
        }
    }

    /// Whether rows come from searches, so that even one may take seconds.
    pub fn has_families(&self) -> bool {
        self.supply.has_families
    }

    /// Whether rows take so long that a few may take seconds.
    pub fn is_slow(&self) -> bool {
        self.supply.job_rows <= SLOW_JOB_ROWS || self.has_families()
    }

    /// Whether rows are grids as the stream has them, which take less time to make than to store.
    pub fn is_instant(&self) -> bool {
        let is_given = |it: &Column| [Column::ID, Column::GROUP, Column::GRID].contains(it);
        // Only a stream without a filter has so many.
        self.supply.job_rows == u64::MAX
            && self.supply.rows > Stream::FILTERED_ROWS
            && self.columns.iter().all(is_given)
    }

    /// How many rows to [shuffle](crate::loader::shuffle) together, where they have no end.
    pub fn stretch_rows(&self) -> u64 {
        self.with_copies(STRETCH_ROWS)
    }

    /// The most rows to ask of one call to [`fill`](Self::fill).
    pub fn batch_rows(&self) -> u64 {
        self.with_copies(self.supply.batch_rows)
    }

    /// Promises that rows will be asked for in order until `end`, so that threads may search ahead.
    pub fn wanted_up_to(mut self, end: u64) -> Self {
        self.reading.wanted_end = end.div_ceil(self.grouping.size()).min(self.supply.rows);
        self
    }

    /// Says that these rows will be asked for in any order, and again. [Slow](Self::is_slow) ones
    /// are then kept with their ratings, for this dataset and its clones: all of them if they are a
    /// million at most, and otherwise the latest 65,536. So are up to 65,536 originals of transforms.
    pub fn keeping(mut self, ids: Range<u64>) -> Self {
        let size = self.grouping.size();
        let originals = ids.start / size..ids.end.div_ceil(size).min(self.supply.rows);
        let rows = originals.end.saturating_sub(originals.start);
        let has_dear_originals = size > 1 && self.supply.job_rows < INSTANT_JOB_ROWS;
        let (room, revisited) = match self.is_slow() {
            true if rows <= MOST_KEPT => (rows.max(FEW_KEPT), originals),
            // Whoever shuffles some of endless rows most likely takes the first.
            true => (FEW_KEPT, originals.start..originals.start + FEW_KEPT),
            false if has_dear_originals && rows <= FEW_KEPT => (FEW_KEPT, originals),
            false => (0, 0..0),
        };
        (self.reading.room, self.reading.revisited) = (room as usize, revisited);
        self
    }

    /// Gives each row a transform that only its id and the `key` decide, such as a seed and an
    /// epoch. The row keeps its split and its symmetry, becomes no excluded board, and has the
    /// columns of its new boards.
    pub fn transformed(mut self, key: &[u64]) -> Self {
        self.disguises.draw_by(key);
        self
    }

    /// Has searches end in an error soon after the flag is set.
    pub fn abandoned_at(mut self, flag: Arc<AtomicBool>) -> Self {
        self.reading.is_abandoned = flag;
        self
    }

    fn with_copies(&self, originals: u64) -> u64 {
        originals.saturating_mul(self.grouping.size())
    }

    /// Row `r` is copy `r % size` of the original row `r / size`, and copy 0 is that row itself.
    fn make_boards(&self, ids: impl IntoIterator<Item = u64>, boards: &mut Made) -> Result<()> {
        boards.renumber(ids, self.grouping);
        // No id is larger than this, and it takes a fraction of the time of a search.
        let bound = boards.ids.iter().fold(0, |bits, id| bits | id);
        let end = self.capacity();
        if bound >= end
            && let Some(&id) = boards.ids.iter().find(|&&id| id >= end)
        {
            let [id, last] = [id, end - 1].map(count::grouped);
            refuse!("there is no row {id}; the last is {last}");
        }
        self.source.make(boards, &self.reading)?;
        self.disguises.apply(boards);
        Ok(())
    }

    /// A slow row can take longer to rate than to make, and its transforms share its rating.
    fn recall_ratings(&self, made: &Made) -> Result<()> {
        let rated = [Column::RATING, Column::DIFFICULTY, Column::TECHNIQUE];
        let is_rated = self.columns.iter().any(|column| rated.contains(column));
        // Traces are made anew, and bring the ratings with them.
        if self.reading.room == 0 || !is_rated || self.columns.contains(&Column::TRACE) {
            return Ok(());
        }
        let originals = Vec::from_iter(made.ids.iter().map(|id| id / self.grouping.size()));
        let all = (self.reading.difficulties).get(&originals, self.reading.room, |lacking| {
            let places = HashMap::<_, _>::from_iter(originals.iter().zip(0..));
            let rate = |original| made.for_rating(places[original]).rate().expect(UNIQUE);
            Ok(lacking.iter().map(rate).collect())
        })?;
        made.difficulties.get_or_init(|| all);
        Ok(())
    }
}
