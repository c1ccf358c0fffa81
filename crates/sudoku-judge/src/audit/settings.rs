//! What an audit is asked to do.

use serde::Serialize;
use sudoku_read::{Detail, Options};
use sudoku_sizes::{Rules, Size, SplitBy};

use super::families::KEPT;

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub size: Size,
    /// It matters only to puzzles of 4×4 and 6×6.
    pub split_by: SplitBy,
    /// Whether to rate every puzzle.
    pub ratings: bool,
    /// Whether to take no notice of groups and families.
    pub ignore_groups: bool,
    pub threads: usize,
}

/// What makes two rows equivalent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// Either of the next two. Within a file, only the class counts.
    Both,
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
    /// How to read files for this audit.
    pub fn reading(&self, column: Option<String>) -> Options {
        Options {
            column,
            detail: Detail::Solution,
            size: self.size,
            keep: KEPT.map(str::to_owned).into(),
            keep_needs_first: true,
            takes_every_board: false,
        }
    }

    pub(super) fn rules(&self) -> Rules {
        self.size.into()
    }

    pub(super) fn compares_both(&self) -> bool {
        self.rules().has_few_grids() && self.split_by == SplitBy::Both
    }

    pub(super) fn rule(&self, has_puzzles: bool) -> Rule {
        match self.split_by {
            _ if !self.rules().has_few_grids() => Rule::SolutionClass,
            _ if !has_puzzles => Rule::Grid,
            SplitBy::Class => Rule::Class,
            SplitBy::Solution => Rule::Solution,
            _ => Rule::Both,
        }
    }
}
