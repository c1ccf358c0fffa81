//! Makes the boards of 9×9 rows.

use sudoku_core::{Augmentation, Grid, Puzzle, PuzzleStream, Stream, Symmetry};

use crate::boards::Boards;
use crate::error::Result;
use crate::exclusion::Exclusion;
use crate::families::Families;

/// As many grids as stay in a near cache until their columns are used.
const BATCH_GRIDS: u64 = 512;
/// As many as hide the waits for memory while they are made.
const FEWEST_GRIDS: u64 = 32;
/// About as many draws for a split as take ten milliseconds.
const JOB_DRAWS: u64 = 50_000;

#[derive(Clone, Debug)]
pub(crate) struct Classic {
    pub(crate) grids: Stream,
    pub(crate) puzzles: Option<PuzzleStream>,
    pub(crate) families: Families,
    pub(crate) symmetry: Symmetry,
    pub(crate) exclude: Exclusion,
    /// How many grids are drawn to find one of the split; 0 without splits.
    pub(crate) draws: u64,
}

impl Classic {
    /// The original rows of a job, and of a batch, if each becomes `group_rows` rows.
    pub(crate) fn pace(&self, group_rows: u64) -> [u64; 2] {
        if let Some(stream) = self.searched() {
            return [stream.family_rows(); 2];
        }
        let carved = self
            .puzzles
            .as_ref()
            .map(|stream| stream.batch_rows() as u64);
        let by_draws = JOB_DRAWS.checked_div(self.draws).unwrap_or(u64::MAX);
        [
            carved.unwrap_or(u64::MAX).min(by_draws),
            carved.unwrap_or((BATCH_GRIDS / group_rows).max(FEWEST_GRIDS)),
        ]
    }

    /// The puzzles, if they come in families.
    pub(crate) fn searched(&self) -> Option<&PuzzleStream> {
        self.puzzles.as_ref().filter(|stream| stream.has_families())
    }

    pub(crate) fn make_boards(&self, boards: &mut Boards) -> Result<()> {
        let size = boards.grouping.size();
        if let Some(stream) = self.searched() {
            let families = boards.ids.iter().map(|id| stream.family(id / size));
            boards.families.extend(families);
        }
        if size == 1 {
            return self.make_originals(&boards.ids, &mut boards.grids, &mut boards.puzzles);
        }
        let (originals, runs): (Vec<_>, Vec<_>) = boards.grouping.runs(&boards.ids).unzip();
        // An earlier grid spares `make_originals` the search for a placeholder.
        let (mut grids, mut puzzles) = (Vec::from_iter(boards.grids.pop()), Vec::new());
        self.make_originals(&originals, &mut grids, &mut puzzles)?;
        boards.grids.clear();
        boards.puzzles.clear();
        let mut copies = Vec::new();
        for (index, (original, ids)) in originals.into_iter().zip(runs).enumerate() {
            copies.clear();
            copies.extend(ids.iter().map(|id| (id - original * size) as u32));
            let (grid, seed) = (&grids[index], self.grids.seed());
            Augmentation::new((*grid).into(), self.symmetry, seed, original).extend(
                &copies,
                (grid, &mut boards.grids),
                puzzles.get(index).zip(Some(&mut boards.puzzles)),
            );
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
            let admits = |grid: &Grid| self.exclude.admits(grid);
            let carved = self.families.rows(stream, numbers, &admits)?;
            (*puzzles, *grids) = carved.iter().map(|row| (row.puzzle, row.solution)).unzip();
            return Ok(());
        }
        // Any grid will do as a placeholder, and the first takes microseconds to find.
        let placeholder = grids.first().copied().unwrap_or_else(Grid::first);
        grids.resize(numbers.len(), placeholder);
        self.fill_grids(numbers, grids)?;
        if self.exclude.is_empty() {
            return Ok(());
        }
        for (&number, grid) in numbers.iter().zip(grids) {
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
