//! Rows to score, and the judging of many at once.

use anyhow::{Context, Result};
use sudoku_dataset::{Column, Rows, Values};
use sudoku_read::{Cells, FieldValue, Shape};
use sudoku_sizes::Board;
use sudoku_sizes::any::{AnyBoard, Solution, Solver, Unsolved};

use super::notation::Notation;
use super::verdict::Verdict;

/// The labels of puzzles that our columns can't describe.
const NOT_UNIQUE: &str = "no single solution";
const GAVE_UP: &str = "gave-up";

/// A puzzle and what a model made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The dataset's id for it.
    pub id: Option<String>,
    /// What it shares with its transforms.
    pub group: Option<String>,
    /// What it shares with its relatives.
    pub family: Option<String>,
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
    /// A row with nothing but these.
    pub fn new(puzzle: Cells, answer: FieldValue) -> Self {
        Self {
            id: None,
            group: None,
            family: None,
            puzzle,
            solution: None,
            answer,
            label: String::new(),
        }
    }
}

fn solve_all<B: AnyBoard>(solver: &mut Solver, puzzles: &[B]) -> Vec<Solution<B>> {
    let mut solutions = Vec::new();
    B::solve_all(puzzles, solver, &mut solutions);
    solutions
}

/// What `verdict` says of each row, with the puzzles that need it solved together. `first` is the
/// first row's number, from 0.
pub(super) fn judge<B: AnyBoard>(
    rows: &[Row],
    first: u64,
    shape: Shape,
    notation: Notation,
    solver: &mut Solver,
) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::with_capacity(rows.len());
    let (mut puzzles, mut waiting) = (Vec::new(), Vec::new());
    for (at, row) in rows.iter().enumerate() {
        let answer = notation.cells(&row.answer, shape);
        let (verdict, needs_solving) =
            Verdict::without_solving(shape, &row.puzzle, &answer, row.solution.as_deref())
                .with_context(|| format!("can't score row {}", first + at as u64 + 1))?;
        verdicts.push(verdict);
        if needs_solving {
            puzzles.push(B::from_cells(&row.puzzle));
            waiting.push((at, answer));
        }
    }
    let solved = puzzles.iter().zip(solve_all(solver, &puzzles));
    for ((at, answer), (puzzle, outcome)) in waiting.into_iter().zip(solved) {
        verdicts[at].compare_with_solved(puzzle, &answer, outcome);
    }
    Ok(verdicts)
}

/// Labels the rows with one of our columns.
pub(super) fn label<B: AnyBoard>(
    rows: &mut [Row],
    first: u64,
    shape: Shape,
    column: Column,
    solver: &mut Solver,
) -> Result<()> {
    // Every puzzle has clues, whatever its size and solutions.
    if column == Column::CLUES {
        for row in rows {
            row.label = (row.puzzle.iter().filter(|&&cell| cell != 0).count()).to_string();
        }
        return Ok(());
    }
    column.check_size(shape.size())?;
    let puzzles = Vec::from_iter(rows.iter().map(|row| B::from_cells(&row.puzzle)));
    let mut boards: Vec<(u64, B, B)> = Vec::new();
    for (at, solution) in solve_all(solver, &puzzles).into_iter().enumerate() {
        match solution {
            Ok(grid) if !column.gives_up_on(&puzzles[at].into()) => {
                boards.push((first + at as u64, puzzles[at], grid.into()));
            }
            Ok(_) | Err(Unsolved::GaveUp) => rows[at].label = GAVE_UP.to_owned(),
            Err(_) => rows[at].label = NOT_UNIQUE.to_owned(),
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
            Values::Boards(boards) => (boards.get(at).iter())
                .map(|&cell| char::from(Board::symbol(cell, b'0')))
                .collect(),
            Values::Texts(texts) => texts[at].clone(),
            _ => unreachable!("sudoku-dataset has a new kind of values"),
        };
    }
    Ok(())
}
