use sudoku_sizes::Boards;

use crate::chat::Chat;
use crate::column::Column;
use crate::made::Made;
use crate::values::{Held, Values};

/// Some rows of a dataset, with the columns that its recipe names.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub(crate) made: Made,
    values: Vec<Held>,
}

impl Rows {
    /// The columns of anyone's puzzles, each with an id and its one solution.
    ///
    /// # Panics
    ///
    /// If their rules [lack](Column::check) a column, or one [gives up on](Column::gives_up_on) a
    /// puzzle. Only a column that [needs a solution](Column::needs_solution) looks at those.
    pub fn of(ids: Vec<u64>, puzzles: Boards, solutions: Boards, columns: &[Column]) -> Self {
        let mut rows = Self::default();
        rows.made.chat = Chat::default().at(puzzles.rules()).into();
        (rows.made.ids, rows.made.puzzles, rows.made.solutions) = (ids, Some(puzzles), solutions);
        rows.compute(columns);
        rows
    }

    /// The rows' numbers, in the order asked for.
    pub fn ids(&self) -> &[u64] {
        &self.made.ids
    }

    /// Their clues. In a dataset of grids, every cell is one.
    pub fn puzzles(&self) -> &Boards {
        self.made.puzzles()
    }

    /// Their solved grids.
    pub fn solutions(&self) -> &Boards {
        &self.made.solutions
    }

    /// The columns, in the recipe's order.
    pub fn columns(&self) -> Vec<Values<'_>> {
        Vec::from_iter((0..self.values.len()).map(|index| self.column(index)))
    }

    pub(crate) fn column(&self, index: usize) -> Values<'_> {
        match &self.values[index] {
            Held::Ids => Values::Integers(self.ids()),
            Held::Grids => Values::Boards(self.solutions()),
            Held::Puzzles => Values::Boards(self.puzzles()),
            Held::Integers(numbers) => Values::Integers(numbers),
            Held::Tenths(numbers) => Values::Tenths(numbers),
            Held::Texts(texts) => Values::Texts(texts),
            Held::Messages(roles, texts) => Values::Messages(roles, texts),
        }
    }

    /// Works out the columns from the boards.
    pub(crate) fn compute(&mut self, columns: &[Column]) {
        if columns.contains(&Column::TRACE) {
            // Traces hold the ratings too, which then needn't be found again.
            self.made.traces();
        }
        let mut old = std::mem::take(&mut self.values).into_iter();
        let values = |column: &Column| column.values(&self.made, old.next());
        self.values = columns.iter().map(values).collect();
    }
}
