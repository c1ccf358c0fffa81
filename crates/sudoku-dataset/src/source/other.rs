//! The streams of sudoku-sizes.

use sudoku_sizes::{Boards, Rules, Stream};

use super::{Order, Reading, Source};
use crate::error::Result;
use crate::made::Made;

/// As many rows as stay in a fast cache until their columns are used.
const BATCH_ROWS: u64 = 256;

#[derive(Debug)]
pub(super) struct Other {
    rules: Rules,
    stream: Stream,
    has_puzzles: bool,
}

impl Other {
    pub(super) fn new(order: &Order) -> Result<Self> {
        Ok(Self {
            rules: order.rules.clone(),
            stream: Stream::new(
                &order.rules,
                order.request.as_ref(),
                &order.within,
                order.seed,
            )?,
            has_puzzles: order.request.is_some(),
        })
    }
}

impl Source for Other {
    fn rows(&self) -> u64 {
        self.stream.rows()
    }

    fn is_exhaustive(&self) -> bool {
        self.stream.is_exhaustive()
    }

    fn has_short_traces(&self) -> bool {
        self.stream.has_short_traces()
    }

    fn pace(&self, _group_rows: u64) -> [u64; 2] {
        let job = self.stream.batch_rows() as u64;
        [job, job.min(BATCH_ROWS)]
    }

    fn make(&self, rows: &mut Made, _: &Reading) -> Result<()> {
        let new = || Boards::with_capacity(self.rules.clone(), rows.ids.len());
        let (mut solutions, mut puzzles) = (new(), self.has_puzzles.then(new));
        let size = rows.grouping.size();
        for (number, ids) in rows.grouping.runs(&rows.ids) {
            let original = self.stream.get(number)?;
            for id in ids {
                let row = self
                    .stream
                    .copy(number, &original, (id - number * size) as u32);
                solutions.push(row.solution.cells());
                puzzles
                    .iter_mut()
                    .for_each(|all| all.push(row.puzzle.cells()));
            }
        }
        (rows.solutions, rows.puzzles) = (solutions, puzzles);
        Ok(())
    }
}
