//! The boards of some rows, from which all their columns follow.

use std::sync::{Arc, OnceLock};

use sudoku_core::Puzzle;
use sudoku_core::rating::{Difficulty, Trace};
use sudoku_sizes::Boards;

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
        self.among_splits(id / self.size())
    }

    /// Cuts `ids` wherever the original row changes, and gives each run with that row's number.
    pub(crate) fn runs(self, mut ids: &[u64]) -> impl Iterator<Item = (u64, &[u64])> {
        std::iter::from_fn(move || {
            let original = ids.first()? / self.size();
            let is_copy = |id: &&u64| id.wrapping_sub(original * self.size()) < self.size();
            let length = ids.iter().take_while(is_copy).count();
            Some((original, ids.split_off(..length)?))
        })
    }

    /// Turns a number within the split into one that no other split has.
    pub(crate) fn among_splits(self, number: u64) -> u64 {
        number * (self.other_splits + 1) + self.place
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Made {
    pub(crate) ids: Vec<u64>,
    pub(crate) grouping: Grouping,
    /// Each row's family within its split; empty if each original row is one of its own.
    pub(crate) families: Vec<u64>,
    pub(crate) solutions: Boards,
    /// A grid is its own puzzle.
    pub(crate) puzzles: Option<Boards>,
    pub(crate) chat: Arc<Chat>,
    /// Several columns share one solving of each puzzle.
    traces: OnceLock<Vec<Trace>>,
    pub(crate) difficulties: OnceLock<Vec<Difficulty>>,
}

impl Made {
    /// Starts over with other rows, whose boards are still to be made.
    pub(crate) fn renumber(&mut self, ids: impl IntoIterator<Item = u64>, grouping: Grouping) {
        self.families.clear();
        self.ids.clear();
        self.ids.extend(ids);
        (self.grouping, self.traces, self.difficulties) =
            (grouping, OnceLock::new(), OnceLock::new());
    }

    pub(crate) fn puzzles(&self) -> &Boards {
        self.puzzles.as_ref().unwrap_or(&self.solutions)
    }

    pub(crate) fn for_rating(&self, row: usize) -> Puzzle {
        (self.puzzles().board(row).for_rating()).expect("the column was checked against the rules")
    }

    pub(crate) fn traces(&self) -> &[Trace] {
        let trace = |row| self.for_rating(row).trace().expect(UNIQUE);
        self.traces
            .get_or_init(|| (0..self.ids.len()).map(trace).collect())
    }

    pub(crate) fn difficulties(&self) -> &[Difficulty] {
        self.difficulties.get_or_init(|| {
            if let Some(traces) = self.traces.get() {
                return traces.iter().map(|trace| trace.difficulty).collect();
            }
            // Transforms share their difficulty, so the first of a group answers for the rest.
            let mut all = Vec::new();
            for (_, group) in self.grouping.runs(&self.ids) {
                let difficulty = self.for_rating(all.len()).rate().expect(UNIQUE);
                all.resize(all.len() + group.len(), difficulty);
            }
            all
        })
    }
}
