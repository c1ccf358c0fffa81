//! What an audit is asked to do.

use serde::Serialize;
use sudoku_sizes::{Size, SplitBy};

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub size: Size,
    /// It matters only to puzzles of 4×4 and 6×6.
    pub split_by: SplitBy,
    /// Whether to rate every puzzle.
    pub ratings: bool,
    pub threads: usize,
}

/// What makes two rows equivalent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// A transform turns one puzzle into the other.
    Class,
    /// They have the same solution.
    Solution,
    /// They are the same grid.
    Grid,
    /// Their solutions have the same hash, which no transform changes.
    SolutionClass,
}

impl Settings {
    pub(super) fn rule(&self, has_puzzles: bool) -> Rule {
        match self.split_by {
            _ if !self.size.is_small() => Rule::SolutionClass,
            _ if !has_puzzles => Rule::Grid,
            SplitBy::Class => Rule::Class,
            _ => Rule::Solution,
        }
    }
}
