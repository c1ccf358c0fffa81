use sudoku_sizes::{Boards, Engine, Unsolved};

use crate::column::Column;
use crate::error::Result;
use crate::rows::Rows;
use crate::values::Values;

/// Our columns for anyone's puzzles, of which some may have no single solution.
#[derive(Debug)]
pub struct Described {
    /// The columns that every puzzle has, and those that only the solved ones have.
    rows: [Rows; 2],
    /// For each column, which of the two has it, and where.
    columns: Vec<(usize, usize)>,
    /// Each puzzle's place among the solved ones. It is empty if no column needs solutions.
    places: Vec<Result<usize, Unsolved>>,
}

impl Described {
    /// The puzzles' ids count from `first_id`. One on which a column gives up counts as unsolved.
    ///
    /// # Errors
    ///
    /// If their rules lack a column.
    pub fn new(
        puzzles: &Boards,
        first_id: u64,
        columns: &[Column],
        engine: &mut Engine,
    ) -> Result<Self> {
        let (mut lists, mut found) = ([Vec::new(), Vec::new()], Vec::new());
        for &column in columns {
            column.check(puzzles.rules())?;
            let list = usize::from(column.needs_solution());
            found.push((list, lists[list].len()));
            lists[list].push(column);
        }
        let none = || Boards::new(puzzles.rules().clone());
        let (mut solved, mut solutions) = (none(), none());
        let (mut ids, mut places) = (Vec::new(), Vec::new());
        if !lists[1].is_empty() {
            let answers = puzzles.boards().zip(engine.solve(puzzles).iter());
            for (id, (puzzle, solution)) in (first_id..).zip(answers) {
                places.push(solution.and_then(|solution| {
                    if columns.iter().any(|column| column.gives_up_on(puzzle)) {
                        return Err(Unsolved::GaveUp);
                    }
                    ids.push(id);
                    solved.extend([puzzle]);
                    solutions.extend([solution]);
                    Ok(ids.len() - 1)
                }));
            }
        }
        let all = (first_id..).take(puzzles.len()).collect();
        Ok(Self {
            rows: [
                Rows::of(all, puzzles.clone(), none(), &lists[0]),
                Rows::of(ids, solved, solutions, &lists[1]),
            ],
            columns: found,
            places,
        })
    }

    /// The values of the column at an index, and a puzzle's place in them, or else why it has none.
    pub fn get(&self, column: usize, puzzle: usize) -> Result<(Values<'_>, usize), Unsolved> {
        match self.columns[column] {
            (0, index) => Ok((self.rows[0].column(index), puzzle)),
            (_, index) => Ok((self.rows[1].column(index), self.places[puzzle]?)),
        }
    }
}
