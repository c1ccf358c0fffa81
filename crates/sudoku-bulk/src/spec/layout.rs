//! The layouts that well-known loaders expect.

use std::fmt;

use clap::ValueEnum;
use sudoku_dataset::Column;

use crate::format::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Layout {
    /// quizzes,solutions with 0 for blanks
    Kaggle,
    /// source,question,answer,rating as in Sudoku-Extreme; the rating is our `guesses`
    Extreme,
    /// The folder of arrays that the HRM and TinyRecursiveModels trainers load
    Hrm,
    /// JSON Lines with `messages`, as tools for fine-tuning language models take them
    Chat,
    /// A folder with a dataset card, for Hugging Face's datasets.load_dataset
    Hf,
}

impl Layout {
    /// The layout's columns, each with its name there.
    pub(crate) fn columns(self) -> impl Iterator<Item = (&'static str, Column)> {
        let columns: &[_] = match self {
            Self::Kaggle => &[("quizzes", Column::PUZZLE), ("solutions", Column::SOLUTION)],
            Self::Hrm => &[("inputs", Column::PUZZLE), ("labels", Column::SOLUTION)],
            Self::Chat => &[("user", Column::PROMPT), ("assistant", Column::COMPLETION)],
            Self::Hf => &[],
            Self::Extreme => &[
                ("source", Column::SOURCE),
                ("question", Column::PUZZLE),
                ("answer", Column::SOLUTION),
                ("rating", Column::GUESSES),
            ],
        };
        columns.iter().copied()
    }

    pub(crate) fn fixes_columns(self) -> bool {
        self != Self::Hf
    }

    pub(crate) fn usual_format(layout: Option<Self>) -> Format {
        match layout {
            Some(Self::Chat) => Format::JSONL,
            Some(Self::Hf) => Format::PARQUET,
            _ => Format::CSV,
        }
    }

    /// The blank marks that its loaders read, the usual one first.
    pub(crate) fn blanks(self) -> &'static [u8] {
        match self {
            Self::Kaggle => b"0",
            Self::Extreme | Self::Hrm => b".0",
            Self::Chat | Self::Hf => b".0_*-x",
        }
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
