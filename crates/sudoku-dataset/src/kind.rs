use crate::error::{Result, refuse};

/// What a dataset's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Distinct solved grids.
    Grids,
    /// Distinct puzzles, each with one solution. From 9×9 up, no other row has that solution.
    Puzzles,
}

impl Kind {
    /// The one with this [name](Self::name).
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "grids" => Ok(Self::Grids),
            "puzzles" => Ok(Self::Puzzles),
            _ => refuse!("{name:?} is neither grids nor puzzles"),
        }
    }

    /// The `sudoku-bulk` command that writes such rows.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grids => "grids",
            Self::Puzzles => "puzzles",
        }
    }
}
