//! The streams of sudoku-sizes.

use sudoku_sizes::{Boards, Stream};

use super::{Order, Reading, Source, Supply};
use crate::error::Result;
use crate::made::Made;

/// As many rows as stay in a fast cache until their columns are used.
const BATCH_ROWS: u64 = 256;

#[derive(Debug)]
pub(super) struct Other {
    order: Order,
    stream: Stream,
}

impl Other {
    pub(super) fn new(order: Order) -> Result<Self> {
        let request = order.request.as_ref();
        let stream = Stream::new(&order.rules, request, &order.within, order.seed)?;
        Ok(Self { order, stream })
    }
}

impl Source for Other {
    fn supply(&self) -> Supply {
        let job_rows = self.stream.batch_rows() as u64;
        Supply {
            rows: self.stream.rows(),
            is_exhaustive: self.stream.is_exhaustive(),
            has_families: false,
            has_short_traces: self.stream.has_short_traces(),
            job_rows,
            batch_rows: job_rows.min(BATCH_ROWS),
        }
    }

    fn make(&self, rows: &mut Made, reading: &Reading) -> Result<()> {
        let new = || Boards::with_capacity(self.order.rules.clone(), rows.ids.len());
        (rows.solutions, rows.puzzles) = (new(), self.order.request.is_some().then(new));
        for (number, ids) in rows.grouping.runs(&rows.ids) {
            let original = reading.row(number, || self.stream.get(number))?;
            for id in ids {
                let copy = (id - number * rows.grouping.size()) as u32;
                let row = self.stream.copy(number, &original, copy);
                rows.solutions.push(row.solution.cells());
                if let Some(puzzles) = &mut rows.puzzles {
                    puzzles.push(row.puzzle.cells());
                }
            }
        }
        Ok(())
    }
}
