use super::BoardRef;
use crate::{Board, Rules};

/// A puzzle and its solution, with the rules that both keep.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuledRow {
    rules: Rules,
    puzzle: Board,
    solution: Board,
}

impl RuledRow {
    /// It panics unless both boards have the size of the rules.
    pub fn new(rules: Rules, puzzle: Board, solution: Board) -> Self {
        assert_eq!([puzzle.size(), solution.size()], [rules.size(); 2]);
        Self {
            rules,
            puzzle,
            solution,
        }
    }

    /// The clues.
    pub fn puzzle(&self) -> BoardRef<'_> {
        BoardRef::new(&self.rules, self.puzzle.cells())
    }

    /// The solved grid.
    pub fn solution(&self) -> BoardRef<'_> {
        BoardRef::new(&self.rules, self.solution.cells())
    }
}
