use crate::column::Column;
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
    /// The `sudoku-bulk` command that writes such rows.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grids => "grids",
            Self::Puzzles => "puzzles",
        }
    }

    /// All columns that such rows can have at 9×9. Other sizes lack `rank` and what rests on ratings.
    pub fn columns(self) -> &'static [Column] {
        use Column as C;
        match self {
            Self::Grids => &[C::ID, C::GRID, C::RANK, C::CELLS, C::CLASS, C::GROUP],
            Self::Puzzles => &[
                C::ID,
                C::PUZZLE,
                C::SOLUTION,
                C::CLUES,
                C::GUESSES,
                C::DEPTH,
                C::RATING,
                C::DIFFICULTY,
                C::TECHNIQUE,
                C::TRACE,
                C::STEPS,
                C::SEARCH_TRACE,
                C::PROMPT,
                C::COMPLETION,
                C::PUZZLE_CELLS,
                C::CELLS,
                C::RANK,
                C::CLASS,
                C::GROUP,
                C::FAMILY,
            ],
        }
    }

    /// Those that a new recipe has.
    pub(crate) fn usual_columns(self) -> &'static [Column] {
        match self {
            Self::Grids => &[Column::ID, Column::GRID],
            Self::Puzzles => &[Column::ID, Column::PUZZLE, Column::SOLUTION, Column::CLUES],
        }
    }

    /// The columns in a list of names such as `id,puzzle,rating`.
    #[doc(hidden)]
    pub fn parse_columns(self, list: &str) -> Result<Vec<Column>> {
        let mut chosen = Vec::new();
        for name in list.split(',').map(str::trim) {
            let is_named = |column: &&Column| column.name().eq_ignore_ascii_case(name);
            match self.columns().iter().find(is_named) {
                Some(column) if chosen.contains(column) => refuse!("{name:?} is named twice"),
                Some(&column) => chosen.push(column),
                None => {
                    let offered = Column::names(self.columns());
                    refuse!("there is no column {name:?}; the columns are {offered}")
                }
            }
        }
        Ok(chosen)
    }
}
