//! The order in which blocks are made. A file is hashed by one thread, so several files take turns.

use std::iter;
use std::ops::Range;

/// The rows of a task that are still to be handed out.
pub(super) struct Turn {
    task: usize,
    first: u64,
    left: Range<u64>,
    block_rows: u64,
}

impl Turn {
    pub(super) fn new(task: usize, left: Range<u64>, block_rows: u64) -> Self {
        Self {
            task,
            first: left.start,
            left,
            block_rows,
        }
    }

    fn share_done(&self) -> f64 {
        (self.left.start - self.first) as f64 / (self.left.end - self.first) as f64
    }

    fn next_block(&mut self) -> (usize, Range<u64>) {
        let start = self.left.start;
        self.left.start += self.block_rows.min(self.left.end - start);
        (self.task, start..self.left.start)
    }
}

/// Each block with its task. Tasks go in groups of `at_once`, within which the one that is furthest
/// behind comes next, so that a small split eases the hashing of a large one throughout.
pub(super) fn blocks(
    mut turns: impl Iterator<Item = Turn>,
    at_once: usize,
) -> impl Iterator<Item = (usize, Range<u64>)> {
    let mut group: Vec<Turn> = Vec::new();
    iter::from_fn(move || {
        loop {
            let unfinished = group.iter_mut().filter(|turn| !turn.left.is_empty());
            if let Some(turn) = unfinished.min_by(|a, b| a.share_done().total_cmp(&b.share_done()))
            {
                return Some(turn.next_block());
            }
            group = turns.by_ref().take(at_once).collect();
            group.first()?;
        }
    })
}

#[test]
fn tasks_of_a_group_advance_alike() {
    let order = |at_once| {
        let rows = [0..8, 0..0, 4..7, 0..2].into_iter().enumerate();
        let turns = rows.map(|(task, rows)| Turn::new(task, rows, 2));
        Vec::from_iter(blocks(turns, at_once))
    };
    let [a, b, c, d] = [0..2, 2..4, 4..6, 6..8].map(|rows| (0, rows));
    let (e, f, g) = ((2, 4..6), (2, 6..7), (3, 0..2));
    assert!(order(1).iter().eq([&a, &b, &c, &d, &e, &f, &g]));
    assert!(order(3).iter().eq([&a, &e, &b, &c, &f, &d, &g]));
}
