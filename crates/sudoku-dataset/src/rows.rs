use sudoku_core::{Grid, Puzzle};

use crate::board_slice::BoardSlice;
use crate::boards::Boards;
use crate::column::Column;
use crate::values::{Held, Values};

/// One row's boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// Its number, from 0.
    pub id: u64,
    /// The clues. In a dataset of grids, every cell is one.
    pub puzzle: Puzzle,
    /// The solved grid.
    pub solution: Grid,
}

/// Some rows of a dataset, with the columns that its recipe names.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub(crate) boards: Boards,
    values: Vec<Held>,
}

impl Rows {
    /// The columns of anyone's boards: each an id, a puzzle, and its one solution.
    #[doc(hidden)]
    pub fn describe(boards: &[(u64, Puzzle, Grid)], columns: &[Column]) -> Self {
        let mut rows = Self::default();
        let own = &mut rows.boards;
        (own.ids, own.puzzles, own.grids) = boards.iter().copied().collect();
        rows.compute(columns);
        rows
    }

    /// The rows' boards, in the order asked for.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row> {
        let Boards { ids, grids, .. } = &self.boards;
        (0..ids.len()).map(|index| Row {
            id: ids[index],
            puzzle: (self.boards.puzzles.get(index).copied()).unwrap_or(grids[index].into()),
            solution: grids[index],
        })
    }

    /// The rows' numbers, in the order asked for.
    pub fn ids(&self) -> &[u64] {
        &self.boards.ids
    }

    /// Their clues. In a dataset of grids, every cell is one.
    pub fn puzzles(&self) -> BoardSlice<'_> {
        match &self.boards.puzzles[..] {
            [] => self.solutions(),
            puzzles => puzzles.into(),
        }
    }

    /// Their solved grids.
    pub fn solutions(&self) -> BoardSlice<'_> {
        self.boards.grids[..].into()
    }

    /// The columns, in the recipe's order.
    pub fn columns(&self) -> Vec<Values<'_>> {
        let columns = self.values.iter().map(|held| match held {
            Held::Ids => Values::Integers(self.ids()),
            Held::Grids => Values::Boards(self.solutions()),
            Held::Puzzles => Values::Boards(self.puzzles()),
            Held::Integers(numbers) => Values::Integers(numbers),
            Held::Tenths(numbers) => Values::Tenths(numbers),
            Held::Texts(texts) => Values::Texts(texts),
        });
        columns.collect()
    }

    /// Works out the columns from the boards.
    pub(crate) fn compute(&mut self, columns: &[Column]) {
        if columns.contains(&Column::TRACE) {
            // Traces hold the ratings too, which then needn't be found again.
            self.boards.traces();
        }
        let mut old = std::mem::take(&mut self.values).into_iter();
        let values = |column: &Column| column.values(&self.boards, old.next());
        self.values = columns.iter().map(values).collect();
    }
}
