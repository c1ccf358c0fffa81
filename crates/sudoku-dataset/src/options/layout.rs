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
    Trl,
    Verl,
    SudokuBench,
}

impl Layout {
    pub(super) const ALL: [Self; 8] = [
        Self::Kaggle,
        Self::Extreme,
        Self::Hrm,
        Self::Chat,
        Self::Hf,
        Self::Trl,
        Self::Verl,
        Self::SudokuBench,
    ];

    /// What `--layout` calls it.
    pub fn name(self) -> &'static str {
        [
            "kaggle",
            "extreme",
            "hrm",
            "chat",
            "hf",
            "trl",
            "verl",
            "sudoku-bench",
        ][self as usize]
    }

    pub(super) fn about(self) -> &'static str {
        [
            "quizzes,solutions with 0 for blanks",
            "source,question,answer,rating as in Sudoku-Extreme; the rating is our `guesses`",
            "The folder of arrays that the HRM and TinyRecursiveModels trainers load",
            "JSON Lines with `messages`, as tools for fine-tuning language models take them",
            "A folder with a dataset card, for Hugging Face's datasets.load_dataset",
            "`prompt` as messages, `puzzle` and `solution`, for reinforcement learning with TRL",
            "Parquet for reinforcement learning with verl, whose ground truth is the puzzle",
            "Parquet with the rules in words and the drawings, for the runner of Sudoku-Bench",
        ][self as usize]
    }

    /// The layout's columns, each with its name there. `a.b` is the member `b` of an object `a`.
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
            Self::Trl => &[
                ("prompt", Column::PROMPT_MESSAGES),
                ("puzzle", Column::PUZZLE),
                ("solution", Column::SOLUTION),
            ],
            Self::SudokuBench => &[
                ("puzzle_id", Column::PUZZLE_ID),
                ("author", Column::SOURCE),
                ("rules", Column::BENCH_RULES),
                ("initial_board", Column::PUZZLE),
                ("solution", Column::SOLUTION),
                ("rows", Column::SIDE),
                ("cols", Column::SIDE),
                ("visual_elements", Column::VISUAL_ELEMENTS),
                ("fpuzzles", Column::FPUZZLES),
            ],
            Self::Verl => &[
                ("data_source", Column::DATA_SOURCE),
                ("prompt", Column::PROMPT_MESSAGES),
                ("ability", Column::ABILITY),
                ("reward_model.style", Column::REWARD_STYLE),
                ("reward_model.ground_truth", Column::PUZZLE),
                ("extra_info.index", Column::ID),
                ("extra_info.puzzle", Column::PUZZLE),
                ("extra_info.solution", Column::SOLUTION),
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
            Self::SudokuBench => &['.'],
            Self::Extreme | Self::Hrm => &['.', '0'],
            Self::Chat | Self::Hf | Self::Trl | Self::Verl => &['.', '0', '_', '*', '-', 'x'],
        }
    }
}
