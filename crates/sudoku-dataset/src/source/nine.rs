//! The streams and the search of sudoku-core.

use std::ops::Range;

use sudoku_core::{Augmentation, Grid, Method, Puzzle, PuzzleStream, Stream, Symmetry};

use super::families::Families;
use super::{Order, Reading, Source, Supply};
use crate::error::{Result, refuse};
use crate::made::Made;

/// As many grids as stay in a near cache until their columns are used.
const BATCH_GRIDS: u64 = 512;
/// As many as hide the waits for memory while they are made.
const FEWEST_GRIDS: u64 = 32;
/// About as many draws for a split as take ten milliseconds.
const JOB_DRAWS: u64 = 50_000;

#[derive(Debug)]
pub(super) struct Nine {
    order: Order,
    grids: Stream,
    puzzles: Option<PuzzleStream>,
    families: Families,
}

fn grids_of(order: &Order) -> Result<Stream> {
    let whole = Stream::new(order.method, order.seed);
    match order.is_split {
        true => whole.within(order.within.keys.clone()),
        false => Ok(whole),
    }
}

fn admits(order: &Order, grid: &Grid) -> bool {
    order.within.excluded.is_empty() || !order.within.excludes(grid.class_hash())
}

/// The families that some original rows of an order belong to.
pub(crate) fn families_of(order: &Order, rows: &Range<u64>) -> Option<Range<u64>> {
    /// The families of a list take turns, so the first and last rows needn't have the outermost.
    const TURNS: usize = 256;
    let stream = PuzzleStream::new(grids_of(order).ok()?, order.request.as_ref()?).ok()?;
    let families = rows.clone().map(|row| stream.family(row));
    Some(families.clone().take(TURNS).min()?..families.rev().take(TURNS).max()? + 1)
}

impl Source for Nine {
    fn supply(&self) -> Supply {
        let (order, keys) = (&self.order, &self.order.within.keys);
        let draws = Grid::CLASS_HASHES.div_ceil(keys.end - keys.start);
        let by_draws = match order.is_split {
            true => JOB_DRAWS / draws,
            false => u64::MAX,
        };
        let (job_rows, batch_rows) = match &self.puzzles {
            Some(stream) if stream.has_families() => (stream.family_rows(), stream.family_rows()),
            Some(stream) => {
                let rows = stream.batch_rows() as u64;
                (rows.min(by_draws), rows)
            }
            None => {
                let rows = BATCH_GRIDS / order.grouping.size();
                (by_draws, rows.max(FEWEST_GRIDS))
            }
        };
        Supply {
            rows: match self.puzzles.is_none() && order.within.excluded.is_empty() {
                true => self.grids.rows(),
                false => self.grids.rows().min(Stream::FILTERED_ROWS),
            },
            is_exhaustive: false,
            has_families: self.searched().is_some(),
            has_short_traces: true,
            job_rows,
            batch_rows,
        }
    }

    fn make(&self, rows: &mut Made, reading: &Reading) -> Result<()> {
        let size = rows.grouping.size();
        if let Some(stream) = self.searched() {
            rows.families = Vec::from_iter(rows.ids.iter().map(|id| stream.family(id / size)));
        }
        let (mut grids, mut puzzles) = (rows.solutions.take_grids(), Vec::new());
        if size == 1 {
            self.make_originals(&rows.ids, &mut grids, &mut puzzles, reading)?;
        } else {
            let (numbers, runs): (Vec<_>, Vec<_>) = rows.grouping.runs(&rows.ids).unzip();
            // An earlier grid spares `make_originals` the search for a placeholder.
            let (mut originals, mut carved) = (Vec::from_iter(grids.pop()), Vec::new());
            self.make_originals(&numbers, &mut originals, &mut carved, reading)?;
            grids.clear();
            puzzles.reserve(carved.len().min(1) * rows.ids.len());
            let request = self.order.request.as_ref();
            let symmetry = request.map_or(Symmetry::None, |request| request.clue_symmetry());
            let mut copies = Vec::new();
            for (index, (number, ids)) in numbers.into_iter().zip(runs).enumerate() {
                copies.clear();
                copies.extend(ids.iter().map(|id| (id - number * size) as u32));
                let (grid, seed) = (&originals[index], self.grids.seed());
                Augmentation::new((*grid).into(), symmetry, seed, number).extend(
                    &copies,
                    (grid, &mut grids),
                    carved.get(index).zip(Some(&mut puzzles)),
                );
            }
        }
        rows.solutions = grids.into();
        rows.puzzles = self.puzzles.is_some().then(|| puzzles.into());
        Ok(())
    }
}

impl Nine {
    pub(super) fn new(order: Order) -> Result<Self> {
        let grids = grids_of(&order)?;
        if order.method == Method::Shuffle && !admits(&order, &grids.get(0)?) {
            refuse!("all grids of the shuffle method are of one class, which is excluded");
        }
        let puzzles = |request| PuzzleStream::new(grids, request);
        Ok(Self {
            puzzles: order.request.as_ref().map(puzzles).transpose()?,
            families: Families::default(),
            grids,
            order,
        })
    }

    /// The puzzles, if they come in families.
    fn searched(&self) -> Option<&PuzzleStream> {
        self.puzzles.as_ref().filter(|stream| stream.has_families())
    }

    fn make_originals(
        &self,
        numbers: &[u64],
        grids: &mut Vec<Grid>,
        puzzles: &mut Vec<Puzzle>,
        reading: &Reading,
    ) -> Result<()> {
        if let Some(stream) = &self.puzzles {
            let admits = |grid: &Grid| admits(&self.order, grid);
            let carved = self.families.rows(stream, numbers, &admits, reading)?;
            (*puzzles, *grids) = carved.iter().map(|row| (row.puzzle, row.solution)).unzip();
            return Ok(());
        }
        // Any grid will do as a placeholder, and the first takes microseconds to find.
        let placeholder = grids.first().copied().unwrap_or_else(Grid::first);
        grids.resize(numbers.len(), placeholder);
        self.fill_grids(numbers, grids)?;
        if self.order.within.excluded.is_empty() {
            return Ok(());
        }
        for (&number, grid) in numbers.iter().zip(grids) {
            let mut attempt = 0;
            while !admits(&self.order, grid) {
                attempt += 1;
                *grid = self.grids.candidate(number, attempt)?;
            }
        }
        Ok(())
    }

    fn fill_grids(&self, numbers: &[u64], grids: &mut [Grid]) -> Result<()> {
        let first = *numbers.first().unwrap_or(&0);
        let strays =
            (numbers.iter().zip(0..)).map(|(number, nth)| number.wrapping_sub(nth) ^ first);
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
