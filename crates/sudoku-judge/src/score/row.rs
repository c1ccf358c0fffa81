//! Rows to score, and the judging of many at once.

use anyhow::{Context, Result};
use sudoku_core::solver::{Outcome, Solver};
use sudoku_core::{Grid, Puzzle};
use sudoku_dataset::{Column, Rows, Values};
use sudoku_read::{Cells, FieldValue, Shape};

use super::notation::Notation;
use super::verdict::{Verdict, classic};

/// The label of a puzzle that our columns can't describe.
const NOT_UNIQUE: &str = "no single solution";

/// A puzzle and what a model made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The dataset's id for it.
    pub id: Option<String>,
    /// The puzzle, with 0 for a blank.
    pub puzzle: Cells,
    /// The stored solution, unchecked.
    pub solution: Option<Cells>,
    /// What the model said, which may be anything.
    pub answer: FieldValue,
    /// Its value in the column that the score is broken down by.
    pub label: String,
}

impl Row {
    /// A row with neither id, stored solution nor label.
    pub fn new(puzzle: Cells, answer: FieldValue) -> Self {
        Self {
            id: None,
            puzzle,
            solution: None,
            answer,
            label: String::new(),
        }
    }
}

fn solve_all(solver: &mut dyn Solver, puzzles: &[Puzzle]) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    solver.solve_batch(puzzles, &mut outcomes);
    Ok(outcomes.into_iter().collect::<Result<_, _>>()?)
}

/// What `verdict` says of each row, with the puzzles that need it solved together. `first` is the
/// first row's number, from 0.
pub(super) fn judge(
    rows: &[Row],
    first: u64,
    shape: Shape,
    notation: Notation,
    solver: &mut dyn Solver,
) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::with_capacity(rows.len());
    let (mut puzzles, mut waiting) = (Vec::new(), Vec::new());
    for (at, row) in rows.iter().enumerate() {
        let answer = notation.cells(&row.answer, shape);
        let (verdict, to_solve) =
            Verdict::without_solving(shape, &row.puzzle, &answer, row.solution.as_deref())
                .with_context(|| format!("can't score row {}", first + at as u64 + 1))?;
        verdicts.push(verdict);
        if let Some(puzzle) = to_solve {
            puzzles.push(puzzle);
            waiting.push((at, answer));
        }
    }
    let solved = puzzles.iter().zip(solve_all(solver, &puzzles)?);
    for ((at, answer), (puzzle, outcome)) in waiting.into_iter().zip(solved) {
        verdicts[at].compare_with_solved(puzzle, &answer, outcome);
    }
    Ok(verdicts)
}

/// Labels the rows with one of our columns.
pub(super) fn label(
    rows: &mut [Row],
    first: u64,
    shape: Shape,
    column: Column,
    solver: &mut dyn Solver,
) -> Result<()> {
    // Every puzzle has clues, whatever its size and solutions.
    if column == Column::CLUES {
        for row in rows {
            row.label = (row.puzzle.iter().filter(|&&cell| cell != 0).count()).to_string();
        }
        return Ok(());
    }
    let puzzles = rows.iter().map(|row| classic(shape, &row.puzzle));
    let puzzles: Vec<_> = puzzles.collect::<Result<_>>()?;
    let mut boards: Vec<(u64, Puzzle, Grid)> = Vec::new();
    for (at, outcome) in solve_all(solver, &puzzles)?.into_iter().enumerate() {
        match outcome.unique() {
            Some(grid) => boards.push((first + at as u64, puzzles[at], grid)),
            None => rows[at].label = NOT_UNIQUE.to_owned(),
        }
    }
    let described = Rows::describe(&boards, &[column]);
    let values = described.columns()[0];
    for (at, (id, ..)) in boards.iter().enumerate() {
        rows[(id - first) as usize].label = match values {
            Values::Integers(numbers) => numbers[at].to_string(),
            Values::Tenths(tenths) => {
                tenths[at].map_or_else(String::new, |n| format!("{}.{}", n / 10, n % 10))
            }
            Values::Boards(boards) => boards.get(at).iter().map(u8::to_string).collect(),
            Values::Texts(texts) => texts[at].clone(),
        };
    }
    Ok(())
}
