//! The records of rows that are laid out like an earlier one, for the threads that read ahead.

use std::sync::Arc;

use sudoku_sizes::{Boards, Size};

use super::fast::Fast;
use super::queue::are_small_boards;
use crate::ahead::Load;
use crate::decode::fork::Fork;
use crate::layout::Layout;
use crate::record::{Batch, Options, Record};
use crate::row::{Form, Row};

pub(crate) struct Alike {
    pub(crate) layout: Arc<Layout>,
    pub(crate) options: Options,
}

impl Alike {
    #[inline]
    pub(crate) fn next_record(&self, fork: &mut Fork) -> Option<Record> {
        let fast = fork.lines().zip(Fast::new(&self.layout, &self.options));
        let record = fast.and_then(|(input, fast)| fast.next_record(input, self.options.detail));
        record.or_else(|| self.record(fork.next_alike()?))
    }

    pub(crate) fn add_to(
        &self,
        fork: &mut Fork,
        Puzzles { batch, .. }: &mut Puzzles,
    ) -> Option<()> {
        let before = batch.lines.len();
        if let Some((input, fast)) = fork.lines().zip(Fast::new(&self.layout, &self.options)) {
            fast.fill_batch(input, batch, Puzzles::ROWS);
        }
        if batch.lines.len() > before {
            return Some(());
        }
        let is_typed = fork.rows.is_typed();
        let row = fork.next_alike()?;
        let pushed = is_typed.then(|| self.layout.push_plain(row, batch));
        (pushed.flatten()).or_else(|| self.record(row).map(|it| batch.push_record(&it)))
    }

    /// What a line outside tables is depends on those around it.
    fn record(&self, row: &Row) -> Option<Record> {
        (row.form != Form::Line && row.used() > 0).then_some(())?;
        let record = self.layout.record(row, self.options.detail).ok();
        record.filter(|record| !are_small_boards(&record.puzzle))
    }
}

/// A batch, of which the first puzzles may have been taken.
pub(crate) struct Puzzles {
    batch: Batch,
    taken: usize,
}

impl Puzzles {
    pub(crate) fn take(&mut self, max: usize) -> Batch {
        let Batch { puzzles, lines } = &self.batch;
        if self.taken == 0 && lines.len() <= max {
            return std::mem::take(&mut self.batch);
        }
        let range = self.taken..lines.len().min(self.taken + max);
        let mut some = Boards::with_capacity(puzzles.rules().size(), range.len());
        some.extend(range.clone().map(|at| puzzles.board(at)));
        self.taken = range.end;
        Batch {
            puzzles: some,
            lines: lines[range].to_vec(),
        }
    }
}

impl Load for Puzzles {
    const ROWS: usize = 4096;
    const STRETCH: u64 = 4000;

    fn new(size: Size) -> Self {
        let batch = Batch::with_capacity(size, Self::ROWS);
        Self { batch, taken: 0 }
    }

    fn rows(&self) -> usize {
        self.batch.lines.len() - self.taken
    }

    fn move_down(&mut self, lines: u64) {
        self.batch.lines.iter_mut().for_each(|line| *line += lines);
    }
}
