//! The boards of some rows, from which all their columns follow.

use std::sync::{Arc, OnceLock};

use sudoku_core::rating::{Difficulty, Trace};
use sudoku_core::{Grid, Puzzle};
use sudoku_sizes::{Board, Size};

use crate::board_slice::BoardSlice;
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
pub(crate) struct Boards {
    pub(crate) ids: Vec<u64>,
    pub(crate) grouping: Grouping,
    /// Each row's family within its split; empty if each original row is one of its own.
    pub(crate) families: Vec<u64>,
    pub(crate) size: Size,
    /// The boards at 9×9. A dataset of grids has no puzzles.
    pub(crate) grids: Vec<Grid>,
    pub(crate) puzzles: Vec<Puzzle>,
    /// The boards at any other size. A grid is its own puzzle.
    pub(crate) other_grids: Vec<Board>,
    pub(crate) other_puzzles: Vec<Board>,
    pub(crate) chat: Arc<Chat>,
    /// Several columns share one solving of each puzzle.
    traces: OnceLock<Vec<Trace>>,
    difficulties: OnceLock<Vec<Difficulty>>,
}

impl Boards {
    /// Starts over with other rows, whose boards are still to be made.
    pub(crate) fn renumber(&mut self, ids: impl IntoIterator<Item = u64>, grouping: Grouping) {
        self.families.clear();
        self.ids.clear();
        self.ids.extend(ids);
        (self.grouping, self.traces, self.difficulties) =
            (grouping, OnceLock::new(), OnceLock::new());
    }

    pub(crate) fn all_solutions(&self) -> BoardSlice<'_> {
        match self.size {
            Size::Nine => self.grids[..].into(),
            _ => self.other_grids[..].into(),
        }
    }

    pub(crate) fn all_puzzles(&self) -> BoardSlice<'_> {
        match self.size {
            Size::Nine if self.puzzles.is_empty() => self.all_solutions(),
            Size::Nine => self.puzzles[..].into(),
            _ => self.other_puzzles[..].into(),
        }
    }

    /// A row's puzzle and its solution.
    pub(crate) fn pair(&self, row: usize) -> [Board; 2] {
        [self.all_puzzles(), self.all_solutions()]
            .map(|all| Board::new(self.size, all.get(row)).expect("rows have their size"))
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
            let mut all = Vec::new();
            for (_, group) in self.grouping.runs(&self.ids) {
                let difficulty = self.puzzles[all.len()].rate().expect(UNIQUE);
                all.resize(all.len() + group.len(), difficulty);
            }
            all
        })
    }
}
