//! The layouts of well-known datasets.

use std::fmt;

use clap::ValueEnum;
use sudoku_dataset::Column;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Layout {
    /// quizzes,solutions with 0 for blanks
    Kaggle,
    /// source,question,answer,rating as in Sudoku-Extreme; the rating is our `guesses`
    Extreme,
    /// The folder of arrays that the HRM and TinyRecursiveModels trainers load
    Hrm,
}

impl Layout {
    /// The layout's columns, each with its name there.
    pub(crate) fn columns(self) -> impl Iterator<Item = (&'static str, Column)> {
        let columns: &[_] = match self {
            Self::Kaggle => &[("quizzes", Column::PUZZLE), ("solutions", Column::SOLUTION)],
            Self::Hrm => &[("inputs", Column::PUZZLE), ("labels", Column::SOLUTION)],
            Self::Extreme => &[
                ("source", Column::SOURCE),
                ("question", Column::PUZZLE),
                ("answer", Column::SOLUTION),
                ("rating", Column::GUESSES),
            ],
        };
        columns.iter().copied()
    }

    /// The blank marks that its loaders read, the usual one first.
    pub(crate) fn blanks(self) -> &'static [u8] {
        if self == Self::Kaggle { b"0" } else { b".0" }
    }

    pub(crate) fn usual_blank(layout: Option<Self>) -> u8 {
        layout.map_or(b'.', |layout| layout.blanks()[0])
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
