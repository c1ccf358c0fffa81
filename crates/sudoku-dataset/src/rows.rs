use sudoku_core::{Grid, Puzzle};
use sudoku_sizes::{Board, Size};

use crate::board_slice::BoardSlice;
use crate::boards::Boards;
use crate::chat::Chat;
use crate::column::Column;
use crate::error::{Result, refuse};
use crate::values::{Held, Values};

/// One row's boards, at 9×9.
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
    /// The columns of anyone's boards of one size: each an id, a puzzle, and its one solution. No
    /// column may [give up on](Column::gives_up_on) a puzzle.
    #[doc(hidden)]
    pub fn describe(
        boards: &[(u64, impl Into<Board> + Copy, impl Into<Board> + Copy)],
        columns: &[Column],
    ) -> Self {
        let mut rows = Self::default();
        let own = &mut rows.boards;
        for &(id, puzzle, solution) in boards {
            let (puzzle, solution): (Board, Board) = (puzzle.into(), solution.into());
            own.size = puzzle.size();
            own.ids.push(id);
            if let Some((puzzle, solution)) = puzzle.to_puzzle().zip(solution.to_puzzle()) {
                own.puzzles.push(puzzle);
                own.grids
                    .push(solution.try_into().expect("a solution is a grid"));
            } else {
                own.other_puzzles.push(puzzle);
                own.other_grids.push(solution);
            }
        }
        own.chat = Chat::default().at(own.size).into();
        rows.compute(columns);
        rows
    }

    /// Each row's id, puzzle and solution, at any size.
    #[doc(hidden)]
    pub fn boards(&self) -> impl ExactSizeIterator<Item = (u64, Board, Board)> {
        self.ids().iter().enumerate().map(|(row, &id)| {
            let [puzzle, solution] = self.boards.pair(row);
            (id, puzzle, solution)
        })
    }

    /// The rows' boards in the types of 9×9, in the order asked for.
    ///
    /// # Errors
    ///
    /// At any other size. [`puzzles`](Self::puzzles) and [`solutions`](Self::solutions) serve all.
    pub fn try_iter(&self) -> Result<impl ExactSizeIterator<Item = Row>> {
        if self.boards.size != Size::Nine {
            let size = self.boards.size;
            refuse!("a Row is 9×9; for {size}, ask `rows` for their `puzzles` and `solutions`");
        }
        let Boards { ids, grids, .. } = &self.boards;
        Ok((0..ids.len()).map(|index| Row {
            id: ids[index],
            puzzle: (self.boards.puzzles.get(index).copied()).unwrap_or(grids[index].into()),
            solution: grids[index],
        }))
    }

    /// The rows' numbers, in the order asked for.
    pub fn ids(&self) -> &[u64] {
        &self.boards.ids
    }

    /// Their clues. In a dataset of grids, every cell is one.
    pub fn puzzles(&self) -> BoardSlice<'_> {
        self.boards.all_puzzles()
    }

    /// Their solved grids.
    pub fn solutions(&self) -> BoardSlice<'_> {
        self.boards.all_solutions()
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
