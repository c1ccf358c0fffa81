//! The streams of variants, whose every row has marks of its own.

use sudoku_sizes::{Boards, VariantStream};

use super::{Order, Reading, Source, Supply};
use crate::error::Result;
use crate::made::Made;

#[derive(Debug)]
pub(super) struct Variants {
    order: Order,
    stream: VariantStream,
}

impl Variants {
    pub(super) fn new(order: Order) -> Result<Self> {
        let request = order.request.clone().unwrap_or_default();
        let stream = VariantStream::new(&order.rules, &request, &order.within, order.seed)?;
        Ok(Self { order, stream })
    }
}

impl Source for Variants {
    fn supply(&self) -> Supply {
        let rows = self.stream.batch_rows() as u64;
        Supply {
            rows: self.stream.rows(),
            is_exhaustive: false,
            has_families: false,
            has_short_traces: false,
            job_rows: rows,
            batch_rows: rows,
        }
    }

    fn make(&self, rows: &mut Made, reading: &Reading) -> Result<()> {
        let [mut solutions, mut puzzles] = [(); 2].map(|()| Boards::new(self.order.rules.size()));
        for (number, ids) in rows.grouping.runs(&rows.ids) {
            let make = |_: &[u64]| Ok(vec![self.stream.get(number)?]);
            let original = reading
                .variants
                .get(&[number], reading.room, make)?
                .remove(0);
            for id in ids {
                let row =
                    (self.stream).copy(&original, (id - number * rows.grouping.size()) as u32);
                solutions.push_board(row.solution());
                puzzles.push_board(row.puzzle());
            }
        }
        (rows.solutions, rows.puzzles) = (solutions, Some(puzzles));
        Ok(())
    }
}
