//! Rows to score.

use anyhow::{Result, anyhow};
use smallvec::SmallVec;
use sudoku_dataset::{Column, Described};
use sudoku_read::{Cells, FieldValue};
use sudoku_sizes::{BoardRef, Boards, Engine, Rules, Size, Unsolved};

use crate::keys;
use crate::thoughts::with_usual_tags;

/// A puzzle and what a model made of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Its place in the dataset, from 1.
    pub number: u64,
    /// The dataset's id for it.
    pub id: Option<String>,
    /// What it shares with its transforms.
    pub group: Option<String>,
    /// What it shares with its relatives.
    pub family: Option<String>,
    /// Its value in the column that the score is broken down by.
    pub label: Option<String>,
    /// The puzzle, with 0 for a blank. It must be of the size that is scored.
    pub puzzle: Cells,
    /// The puzzle's rules with its marks, unless it is classic.
    pub rules: Option<Rules>,
    /// The stored solution, unchecked.
    pub solution: Option<Cells>,
    /// The model's samples, which may be anything. Each is a row of the report.
    pub answers: SmallVec<[FieldValue; 1]>,
}

impl Row {
    /// Its own rules, or else the classic ones.
    #[inline]
    pub(super) fn rules_or<'a>(&'a self, classic: &'a Rules) -> &'a Rules {
        self.rules.as_ref().unwrap_or(classic)
    }

    /// The puzzle with its marks, unless it is classic.
    #[inline]
    pub(super) fn variant(&self) -> Option<BoardRef<'_>> {
        Some(BoardRef::new(self.rules.as_ref()?, &self.puzzle))
    }

    /// What it shares only with rows that have the same cells and marks.
    pub(super) fn puzzle_hash(&self) -> u64 {
        (self.variant()).map_or_else(|| keys::hash(&self.puzzle[..]), keys::board_hash)
    }

    /// Adds the puzzle, with any marks, to a batch.
    #[inline]
    pub(super) fn add_to(&self, puzzles: &mut Boards) {
        match self.variant() {
            Some(puzzle) => puzzles.push_board(puzzle),
            None => puzzles.push(&self.puzzle),
        }
    }

    /// Makes the tags of this name, if there is one, the usual ones for thoughts.
    pub fn rename_thoughts(&mut self, reasoning_tag: Option<&str>) {
        for answer in &mut self.answers {
            if let (FieldValue::Text(text), Some(_)) = (answer, reasoning_tag) {
                *text = with_usual_tags(text, reasoning_tag);
            }
        }
    }

    /// Replaces each list of samples with its items.
    pub fn split_samples(&mut self, size: Size) -> Result<()> {
        let unreadable = |why| anyhow!("an answer can't be read as a board: {why}");
        for at in (0..self.answers.len()).rev() {
            let samples = self.answers[at].samples(&self.puzzle, size);
            if let Some(samples) = samples.map_err(unreadable)? {
                self.answers.remove(at);
                self.answers.insert_many(at, samples);
            }
        }
        Ok(())
    }

    /// Each sample of these rows, with its row and its place there.
    pub fn samples(rows: &[Self]) -> impl Iterator<Item = (&Self, usize, &FieldValue)> {
        (rows.iter()).flat_map(|row| (0..).zip(&row.answers).map(move |(at, it)| (row, at, it)))
    }
}

/// Labels the rows with one of our columns.
pub(super) fn label(rows: &mut [Row], size: Size, by: Column, engine: &mut Engine) -> Result<()> {
    let mut puzzles = Boards::with_capacity(size, rows.len());
    rows.iter().for_each(|row| row.add_to(&mut puzzles));
    let described = Described::new(&puzzles, rows[0].number - 1, &[by], engine)?;
    for (at, row) in rows.iter_mut().enumerate() {
        row.label = Some(match described.get(0, at) {
            Ok((values, place)) => values.text(place),
            Err(Unsolved::GaveUp) => "gave-up".to_owned(),
            Err(_) => "no single solution".to_owned(),
        });
    }
    Ok(())
}
