//! A reply's verdict as a reward for reinforcement learning, where every loophole gets found.

use anyhow::{Context, Error, Result};
use sudoku_read::{FieldValue, Record, size_of};
use sudoku_sizes::{Engine, Size};
use sudoku_support::spelling::option;

use super::row::Row;
use super::verdict::Judge;
use crate::thoughts::with_usual_tags;

/// What one reply earns. It depends on no other reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reward {
    /// 1 if the puzzle is solved, and else 0.
    pub solved: f64,
    /// The share of blanks that are filled right, less one for each time that their digit is used
    /// too often. It is 0 if a clue is changed.
    pub blanks: f64,
}

/// How replies are rewarded.
#[derive(Clone, Debug, Default)]
pub struct Rewarder {
    /// If absent, each puzzle shows its own.
    pub size: Option<Size>,
    /// The name of tags that hold thoughts, besides the usual ones.
    pub reasoning_tag: Option<String>,
}

impl Rewarder {
    /// Only a puzzle that can't be read is an error. The stored solution may be anything.
    pub fn reward(
        &self,
        puzzle: &FieldValue,
        solution: &FieldValue,
        reply: &str,
        engine: &mut Engine,
    ) -> Result<Reward> {
        let (size, record) = self.read(puzzle, solution)?;
        let reply = with_usual_tags(reply, self.reasoning_tag.as_deref());
        let row = Row {
            puzzle: record.puzzle,
            rules: record.rules,
            solution: solution.board(size).ok().or(record.solution),
            answers: [FieldValue::Text(reply)].into(),
            ..Row::default()
        };
        let verdict = Judge::for_rewards(size).verdicts(&[row], engine)[0];
        let solved = f64::from(verdict.solved);
        let blanks = match verdict.solved || verdict.changed_clues {
            true => solved,
            false => f64::from(verdict.right_blanks) / f64::from(verdict.blanks.max(1)),
        };
        Ok(Reward { solved, blanks })
    }

    fn read(&self, puzzle: &FieldValue, solution: &FieldValue) -> Result<(Size, Record)> {
        let whole = (self.size).map_or_else(|| puzzle.fpuzzle(), |it| puzzle.fpuzzle_of_size(it));
        if let Some(read) = whole.transpose().map_err(Error::msg)? {
            return Ok((read.rules.size(), Record::of_fpuzzle(read, 0)));
        }
        let size = self.size.or_else(|| size_of(puzzle, solution));
        let size = size.with_context(|| {
            let (shown, size) = (puzzle.text(), option("size"));
            format!(
                "the puzzle {shown:.40} is no board of any size; with {size}, the error says why"
            )
        })?;
        let cells = puzzle.board(size).map_err(Error::msg)?;
        Ok((size, Record::bare(cells, 0)))
    }
}
