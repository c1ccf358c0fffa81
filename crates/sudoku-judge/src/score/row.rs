//! Rows to score, and their puzzles as a batch.

use std::{iter, mem};

use anyhow::{Result, anyhow, ensure};
use sudoku_dataset::{Column, Described};
use sudoku_read::{Cells, FieldValue};
use sudoku_sizes::{Boards, Engine, Size, Unsolved};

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
    /// Its other samples, each of which is a row of the report too.
    pub further: Vec<FieldValue>,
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
            further: Vec::new(),
            label: String::new(),
        }
    }

    /// Every sample.
    pub fn answers(&self) -> impl Iterator<Item = &FieldValue> {
        iter::once(&self.answer).chain(&self.further)
    }

    pub(super) fn set_answers(&mut self, mut answers: Vec<FieldValue>) {
        self.answer = answers.remove(0);
        self.further = answers;
    }

    /// Replaces each list of samples with its items.
    pub fn split_samples(&mut self, size: Size) -> Result<()> {
        let split = |answer: &FieldValue| {
            let samples = answer.samples(&self.puzzle, size);
            samples.map_err(|why| anyhow!("an answer can't be read as a board: {why}"))
        };
        let first = split(&self.answer)?;
        if first.is_none() && self.further.is_empty() {
            return Ok(());
        }
        let mut all = first.unwrap_or_else(|| vec![self.answer.clone()]);
        for answer in mem::take(&mut self.further) {
            all.extend(split(&answer)?.unwrap_or_else(|| vec![answer]));
        }
        self.set_answers(all);
        Ok(())
    }
}

/// `first` is the first row's number, from 0.
pub(super) fn puzzles(rows: &[Row], first: u64, size: Size) -> Result<Boards> {
    let mut puzzles = Boards::with_capacity(size, rows.len());
    for (number, row) in (first + 1..).zip(rows) {
        ensure!(
            puzzles.rules().fit(&row.puzzle),
            "can't score row {number}: the puzzle is no {size} board"
        );
        puzzles.push(&row.puzzle);
    }
    Ok(puzzles)
}

/// Labels the rows with one of our columns.
pub(super) fn label(
    rows: &mut [Row],
    first: u64,
    puzzles: &Boards,
    column: Column,
    engine: &mut Engine,
) -> Result<()> {
    let described = Described::new(puzzles, first, &[column], engine)?;
    for (at, row) in rows.iter_mut().enumerate() {
        row.label = match described.get(0, at) {
            Ok((values, place)) => values.text(place),
            Err(Unsolved::GaveUp) => GAVE_UP.to_owned(),
            Err(_) => NOT_UNIQUE.to_owned(),
        };
    }
    Ok(())
}
