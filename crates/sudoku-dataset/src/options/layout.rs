use crate::column::Column;

/// The columns and files that a well-known loader expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`about` says it")]
#[non_exhaustive]
pub enum Layout {
    Kaggle,
    Extreme,
    Hrm,
    Chat,
    Hf,
}

impl Layout {
    pub(super) const ALL: [Self; 5] =
        [Self::Kaggle, Self::Extreme, Self::Hrm, Self::Chat, Self::Hf];

    pub(super) fn name(self) -> &'static str {
        ["kaggle", "extreme", "hrm", "chat", "hf"][self as usize]
    }

    pub(super) fn about(self) -> &'static str {
        [
            "quizzes,solutions with 0 for blanks",
            "source,question,answer,rating as in Sudoku-Extreme; the rating is our `guesses`",
            "The folder of arrays that the HRM and TinyRecursiveModels trainers load",
            "JSON Lines with `messages`, as tools for fine-tuning language models take them",
            "A folder with a dataset card, for Hugging Face's datasets.load_dataset",
        ][self as usize]
    }

    /// The layout's columns, each with its name there.
    pub fn columns(self) -> impl Iterator<Item = (&'static str, Column)> {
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

    /// Whether it has columns of its own.
    pub fn fixes_columns(self) -> bool {
        self != Self::Hf
    }

    /// The blank marks that its loaders read, the usual one first.
    pub fn blanks(self) -> &'static [char] {
        match self {
            Self::Kaggle => &['0'],
            Self::Extreme | Self::Hrm => &['.', '0'],
            Self::Chat | Self::Hf => &['.', '0', '_', '*', '-', 'x'],
        }
    }
}
