//! The boards of some rows, from which all their columns follow.

use std::sync::{Arc, OnceLock};

use sudoku_core::rating::{Difficulty, Trace};
use sudoku_core::{Grid, Puzzle};

use crate::chat::Chat;

pub(crate) const UNIQUE: &str = "a row's puzzle has one solution";

/// How rows fall into groups: an original row and its transforms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grouping {
    pub(crate) transforms: u32,
    /// The split's place among all by name, and the number of the others.
    pub(crate) place: u64,
    pub(crate) other_splits: u64,
}

impl Grouping {
    pub(crate) fn size(self) -> u64 {
        u64::from(self.transforms) + 1
    }

    /// The number that a row shares with its transforms and with no other row of any split.
    pub(crate) fn group(self, id: u64) -> u64 {
        id / self.size() * (self.other_splits + 1) + self.place
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Boards {
    pub(crate) ids: Vec<u64>,
    pub(crate) grouping: Grouping,
    pub(crate) grids: Vec<Grid>,
    /// Empty in a dataset of grids.
    pub(crate) puzzles: Vec<Puzzle>,
    pub(crate) chat: Arc<Chat>,
    /// Several columns share one solving of each puzzle.
    traces: OnceLock<Vec<Trace>>,
    difficulties: OnceLock<Vec<Difficulty>>,
}

impl Boards {
    /// Starts over with other rows, whose boards are still to be made.
    pub(crate) fn renumber(&mut self, ids: impl IntoIterator<Item = u64>, grouping: Grouping) {
        self.ids.clear();
        self.ids.extend(ids);
        (self.grouping, self.traces, self.difficulties) =
            (grouping, OnceLock::new(), OnceLock::new());
    }

    pub(crate) fn traces(&self) -> &[Trace] {
        let trace = |puzzle: &Puzzle| puzzle.trace().expect(UNIQUE);
        self.traces
            .get_or_init(|| self.puzzles.iter().map(trace).collect())
    }

    pub(crate) fn difficulties(&self) -> &[Difficulty] {
        self.difficulties.get_or_init(|| {
            if let Some(traces) = self.traces.get() {
                return traces.iter().map(|trace| trace.difficulty).collect();
            }
            // Transforms share their difficulty, so the first of a group answers for the rest.
            let (mut all, size) = (Vec::new(), self.grouping.size());
            for group in self.ids.chunk_by(|a, b| a / size == b / size) {
                let difficulty = self.puzzles[all.len()].rate().expect(UNIQUE);
                all.resize(all.len() + group.len(), difficulty);
            }
            all
        })
    }
}
