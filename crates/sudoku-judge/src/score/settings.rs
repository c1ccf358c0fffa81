//! The choices of whoever asks for a score.

use sudoku_sizes::Size;

use super::notation::Notation;

/// How to score. The default is 9×9 on one thread.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The size of the boards.
    pub size: Size,
    /// If absent, the first rows decide it.
    pub notation: Option<Notation>,
    /// The name of tags that hold thoughts, besides the usual ones.
    pub reasoning_tag: Option<String>,
    /// What to break the score down by: the rows' labels, or if the first has none, our column.
    pub by: Option<String>,
    /// The values of k for pass@k. With any, each puzzle's samples also vote.
    pub k: Vec<u32>,
    /// Whether to keep what a comparison with another model needs.
    pub is_compared: bool,
    /// Whether the caller wants only the verdicts as they come, and may be given no rows with them.
    pub drops_rows: bool,
    /// The number of workers, on which the report doesn't depend.
    pub threads: usize,
}
